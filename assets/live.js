// Keeps one table connected to its relay. It is a file of its own, fetched on going live.
import { Broker } from "./live/broker.js";
import { keysOf, seal, unseal } from "./live/seal.mjs";

/** Slots that the relay does not keep: the end of catching up, and the end of the table. */
const [ECHO, END] = ["echo", "0"];
/** Milliseconds before each new try, and for the other phones to fall silent at the end. */
const [RETRIES, HUSH] = [[200, 500, 1000, 2000, 4000, 8000], 500];
/** Milliseconds within which our own echo must come back. */
const ECHO_PATIENCE = 10_000;

/** @param {string[]} parts A slot, or `signal`; who it is from; and its text. */
const tell = (...parts) =>
  dispatchEvent(new CustomEvent("hackpack-relayed", { detail: parts.join("\n") }));

class Table {
  /** @type {Broker | undefined} */
  #broker;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #failures = 0;
  /** Sealing is not instant, and messages must keep their order. */
  #incoming = Promise.resolve();
  #outgoing = Promise.resolve();
  /** Every topic that the relay is known to hold. */
  #topics = new Set();
  /** The newest text for each slot, since an older one that still waits need not go. */
  #latest = new Map();
  #isOver = false;

  /**
   * @param {{ address: string, key: string, phone: string }} order
   * @param {{ key: CryptoKey, room: string }} keys
   */
  constructor({ address, phone }, { key, room }) {
    this.address = address;
    this.phone = phone;
    this.key = key;
    this.home = `hackpack/${room}/`;
    this.#connect();
  }

  /** @param {string[]} parts */
  #tell(...parts) {
    if (!this.#isOver) tell(...parts);
  }

  /** Things have changed, so earlier failures say nothing of the next try. */
  wake() {
    this.#failures = 0;
    this.#connect();
  }

  #connect() {
    if (this.#isOver) return;
    this.#stop();
    // What was retained comes before anything published after subscribing.
    const echo = `${this.home}${crypto.randomUUID()}/${ECHO}`;
    const broker = new Broker(this.address, `${this.home}#`, {
      subscribed: () => {
        this.#queue(broker, () => this.#tell("signal", "", "catching-up"));
        broker.publish(echo, Uint8Array.of(0), false);
        this.#timer = setTimeout(() => this.#retry("refused"), ECHO_PATIENCE);
      },
      message: (topic, payload) => {
        if (topic === echo) clearTimeout(this.#timer);
        if (payload.length && !topic.endsWith(ECHO)) this.#topics.add(topic);
        this.#queue(broker, () => (topic === echo ? this.#caughtUp() : this.#open(topic, payload)));
      },
      closed: (fault) => this.#retry(fault),
    });
    this.#broker = broker;
  }

  /**
   * @param {Broker} broker
   * @param {() => unknown} step Skipped if that connection has been replaced.
   */
  #queue(broker, step) {
    this.#incoming = this.#incoming.then(
      async () => void (broker === this.#broker && (await step())),
    );
  }

  #caughtUp() {
    this.#failures = 0;
    this.#tell("signal", "", "live");
  }

  /**
   * @param {string} topic
   * @param {Uint8Array<ArrayBuffer>} payload
   */
  async #open(topic, payload) {
    const [phone, slot] = topic.slice(this.home.length).split("/");
    const text = await unseal(this.key, topic, payload);
    if (text !== undefined && /^\w+$/.test(phone) && /^\d$/.test(slot))
      this.#tell(slot, phone, text);
  }

  /** @param {import("./live/broker.js").Fault} fault */
  #retry(fault) {
    this.#stop();
    this.#tell("signal", "", navigator.onLine ? fault : "lost");
    const wait = RETRIES[Math.min(this.#failures++, RETRIES.length - 1)];
    if (!this.#isOver) this.#timer = setTimeout(() => this.#connect(), wait);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#broker?.close();
    this.#broker = undefined;
  }

  /**
   * @param {string} slot
   * @param {string} text
   */
  publish(slot, text) {
    const topic = `${this.home}${this.phone}/${slot}`;
    this.#latest.set(slot, text);
    this.#outgoing = this.#outgoing.then(async () => {
      if (this.#latest.get(slot) !== text) return;
      const message = await seal(this.key, topic, text);
      if (message) this.#broker?.publish(topic, message, slot !== END);
      else this.#tell("signal", "", "too-large");
    });
  }

  /** @param {boolean} clearing Whether to empty the relay of this table first. */
  async leave(clearing) {
    this.#isOver = true;
    await this.#outgoing;
    if (clearing) {
      await new Promise((then) => setTimeout(then, HUSH));
      for (const topic of this.#topics) this.#broker?.publish(topic, new Uint8Array(), true);
    }
    this.#stop();
  }
}

/** @type {Table | undefined} */
let table;

/**
 * Carries out one of the app's orders. They must be given one after the other.
 * @param {{ join: { address: string, key: string, phone: string } }
 *   | { publish: [slot: string, text: string] } | { leave: boolean }} order
 */
export async function obey(order) {
  if ("publish" in order) return table?.publish(...order.publish);
  table?.leave("leave" in order && order.leave);
  table = undefined;
  if (!("join" in order)) return;
  if (crypto.subtle) table = new Table(order.join, await keysOf(order.join.key));
  else tell("signal", "", "no-crypto");
}

// A phone that was locked, or has changed networks, may hold a socket that is dead and looks open.
addEventListener("online", () => table?.wake());
addEventListener("offline", () => table?.wake());
document.addEventListener("visibilitychange", () => document.hidden || table?.wake());
