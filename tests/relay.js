// A real Mosquitto on loopback, from the committed configuration, and a bare client of it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import packets from "u8-mqtt-packet/esm/codec_bind.js";
import version4 from "u8-mqtt-packet/esm/codec_v4_client.js";
import WebSocket from "ws";
import { onPath } from "./chromium.js";

export const mosquitto = onPath("mosquitto") ?? ["/usr/sbin/mosquitto"].find(fs.existsSync);

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A client that knows no key. `heard` holds all that it has been sent under `filter`. */
export async function bareClient(address, filter, onMessage) {
  const [socket, codec] = [new WebSocket(address, "mqtt"), packets(4, version4).mqtt_stream()];
  const send = (type, packet) => socket.send(codec.encode_pkt(type, packet));
  const client = {
    heard: [],
    publish: (topic, payload, retain = false) => send("publish", { topic, payload, retain }),
    close: () => socket.terminate(),
  };
  await once(socket, "open");
  socket.on("error", () => {});
  await new Promise((subscribed) => {
    socket.on("message", (data) => {
      for (const packet of codec.decode(new Uint8Array(data))) {
        if (packet.type === "connack") send("subscribe", { pkt_id: 1, topics: [filter] });
        if (packet.type === "suback") subscribed();
        if (packet.type === "publish") (onMessage ?? ((one) => client.heard.push(one)))(packet);
      }
    });
    const client_id = `bare${Math.random().toString(36).slice(2)}`;
    send("connect", { client_id, flags: { clean_start: true }, keep_alive: 0 });
  });
  return client;
}

/**
 * @param {object} [options]
 * @param {[string, string]} [options.login] A name and password to demand.
 * @param {boolean} [options.selfSigned] Whether to serve TLS with a certificate that nobody trusts.
 * @param {boolean} [options.large] Whether to pass on messages of any size.
 */
export async function startRelay({ login, selfSigned, large } = {}) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "hackpack-"));
  const [file, port] = [(name) => path.join(folder, name), await freePort()];
  let settings = fs
    .readFileSync(new URL("../relay/mosquitto.conf", import.meta.url), "utf8")
    .replace("18831", String(await freePort()))
    .replace("18832", String(port));
  if (large) settings = settings.replace(/^message_size_limit.*/m, "");
  if (login) {
    execFileSync("mosquitto_passwd", ["-c", "-b", file("passwords"), ...login]);
    settings = settings.replace("allow_anonymous true", `password_file ${file("passwords")}`);
  }
  if (selfSigned) {
    const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1".split(" ");
    execFileSync("openssl", [...request, "-keyout", file("key"), "-out", file("cert")], {
      stdio: "ignore",
    });
    settings += `certfile ${file("cert")}\nkeyfile ${file("key")}\n`;
  }
  fs.writeFileSync(file("mosquitto.conf"), settings);
  // Started by root, it reads them as another user.
  for (const name of ["", ...fs.readdirSync(folder)]) fs.chmodSync(file(name), 0o755);

  const relay = {
    address: `${selfSigned ? "wss" : "ws"}://127.0.0.1:${port}`,
    process: undefined,
    /** It keeps nothing on disk, so it starts empty. */
    async start() {
      relay.process = spawn(mosquitto, ["-c", file("mosquitto.conf")], {
        stdio: ["ignore", "ignore", "pipe"],
      });
      await new Promise((running, failed) => {
        let said = "";
        relay.process.stderr.on("data", (text) => {
          said = said.slice(-500) + text;
          if (said.includes(" running")) running();
        });
        relay.process.on("exit", () => failed(new Error(`Mosquitto stopped: ${said}`)));
      });
    },
    async kill() {
      if (relay.process.kill("SIGKILL")) await once(relay.process, "exit");
    },
    /** What it retains. */
    async kept() {
      const client = await bareClient(relay.address, "#");
      await pause(300);
      client.close();
      return client.heard.filter(({ retain }) => retain);
    },
    async close() {
      await relay.kill();
      fs.rmSync(folder, { recursive: true });
    },
  };
  await relay.start();
  return relay;
}
