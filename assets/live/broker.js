// One connection to an MQTT 3.1.1 broker over a WebSocket.
import packets from "u8-mqtt-packet/esm/codec_bind.js";
import version4 from "u8-mqtt-packet/esm/codec_v4_client.js";

/** Seconds between keep-alives, and for the broker to answer at first. */
const [KEEP_ALIVE, PATIENCE] = [30, 8];
const BAD_LOGIN = [4, 5];

/**
 * @typedef {"address" | "insecure" | "unreachable" | "not-mqtt" | "password" | "refused" | "lost"} Fault
 * @typedef {object} Listener
 * @property {() => void} subscribed
 * @property {(topic: string, payload: Uint8Array<ArrayBuffer>) => void} message
 * @property {(fault: Fault) => void} closed Called once, unless it is `close` that ends it.
 */

export class Broker {
  #codec = packets(4, version4).mqtt_stream();
  /** @type {WebSocket | undefined} */
  #socket;
  /** What it would mean if the connection ended now. @type {Fault} */
  #fault = "unreachable";
  #answered = false;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;

  /**
   * @param {string} address It may hold a user's name and password.
   * @param {string} filter
   * @param {Listener} listener
   */
  constructor(address, filter, listener) {
    /** @param {Fault} fault */
    const fail = (fault) => {
      this.close();
      listener.closed(fault);
    };
    try {
      this.#open(new URL(address), filter, listener, fail);
    } catch (error) {
      const isInsecure = /** @type {Error} */ (error).name === "SecurityError";
      queueMicrotask(() => fail(isInsecure ? "insecure" : "address"));
    }
  }

  /**
   * @param {URL} url
   * @param {string} filter
   * @param {Listener} listener
   * @param {(fault: Fault) => void} fail
   */
  #open(url, filter, listener, fail) {
    const [username, password] = [url.username, url.password].map(decodeURIComponent);
    Object.assign(url, { username: "", password: "" });
    const socket = new WebSocket(url, "mqtt");
    this.#socket = Object.assign(socket, { binaryType: "arraybuffer" });
    /** @param {number} seconds */
    const expectAnswers = (seconds) => {
      clearInterval(this.#timer);
      this.#timer = setInterval(() => {
        if (!this.#answered) return fail(this.#fault);
        this.#answered = false;
        this.#send("pingreq");
      }, seconds * 1000);
    };
    expectAnswers(PATIENCE);
    socket.onclose = () => fail(this.#fault);
    socket.onopen = () => {
      this.#fault = "not-mqtt";
      const client_id = crypto.randomUUID().replaceAll("-", "").slice(0, 22);
      const flags = { clean_start: true };
      this.#send("connect", { client_id, flags, keep_alive: 2 * KEEP_ALIVE, username, password });
    };
    socket.onmessage = ({ data }) => {
      for (const packet of this.#codec.decode(new Uint8Array(data))) {
        this.#answered = true;
        if (packet.type === "publish") listener.message(packet.topic, packet.payload);
        if (packet.type === "connack") {
          const reason = Number(packet.reason);
          if (reason) return fail(BAD_LOGIN.includes(reason) ? "password" : "refused");
          this.#send("subscribe", { pkt_id: 1, topics: [filter] });
        }
        if (packet.type === "suback") {
          if (Number(packet.answers[0]) > 2) return fail("refused");
          this.#fault = "lost";
          expectAnswers(KEEP_ALIVE);
          listener.subscribed();
        }
      }
    };
  }

  /**
   * @param {string} type
   * @param {object} [packet]
   */
  #send(type, packet) {
    const socket = this.#socket;
    if (socket?.readyState === WebSocket.OPEN) socket.send(this.#codec.encode_pkt(type, packet));
  }

  /**
   * @param {string} topic
   * @param {Uint8Array} payload Retaining an empty one clears the topic.
   * @param {boolean} retain
   */
  publish(topic, payload, retain) {
    this.#send("publish", { topic, payload, retain });
  }

  close() {
    clearInterval(this.#timer);
    this.#send("disconnect", {});
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = undefined;
  }
}
