// A live table on loopback: a tap's way to seven other phones, idling, catching up, and a busy relay.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions, phone } from "../chromium.js";
import { bareClient, startRelay } from "../relay.js";
import { report } from "../report.js";
import { serve } from "../server.js";

/** @typedef {import("@playwright/test").Page} Page */

const [PHONES, TAPS, MISSED] = [8, 60, 1000];
/** An evening, as the taps that change something. */
const EVENING = 600;
/** Tables of five, each with a tap a second for so many seconds. */
const [TABLES, SECONDS] = [200, 15];
const HP = "[aria-label^='HP']";

const [site, relay] = [await serve(), await startRelay()];
const browser = await chromium.launch(launchOptions);

/** @param {number[]} times */
const p95 = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.95)];
/** @type {(page: Page, name: string) => Promise<void>} */
const tapOn = (page, name) => page.getByRole("button", { name }).first().dispatchEvent("click");
/** @param {Page} page */
const isLive = (page) => page.locator(".signal.live").waitFor();

/** Each phone counts the bytes and frames on its socket. */
async function newPhone() {
  const page = await (await browser.newContext({ ...phone, serviceWorkers: "block" })).newPage();
  const traffic = { sent: [], received: 0 };
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => traffic.sent.push(payload.length));
    socket.on("framereceived", ({ payload }) => {
      traffic.received += payload.length;
    });
  });
  return Object.assign(page, { traffic });
}

/** Everyone ends on the first player's sheet. */
async function gather() {
  const phones = [await newPhone()];
  await phones[0].goto(`${site.url}#/campaigns`);
  for (const name of ["City of the Damned", "Setup", "Go live"]) await tapOn(phones[0], name);
  await phones[0].getByLabel("Relay address").fill(relay.address);
  for (const name of ["Connect", "Invite players to it"]) await tapOn(phones[0], name);
  const link = await phones[0].locator("textarea[readonly]").inputValue();
  while (phones.length < PHONES) {
    phones.push(await newPhone());
    await phones.at(-1).goto(link);
    await tapOn(phones.at(-1), "Join and roll");
    await isLive(phones.at(-1));
  }
  await phones[1].locator(HP).first().fill("5000");
  await phones[1].locator(HP).first().press("Enter");
  await pause(1000);
  for (const page of phones) await page.goto(phones[1].url());
  return phones;
}

/**
 * When the page has painted this HP.
 * @type {(page: Page, hp: number) => Promise<number>}
 */
const shows = (page, hp) =>
  page.evaluate(
    async ([selector, hp]) => {
      while (document.querySelector(selector)?.value !== String(hp))
        await new Promise((then) => setTimeout(then, 4));
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      return Date.now();
    },
    [HP, hp],
  );

/** @type {(page: Page, count: number) => Promise<number>} */
const lower = (page, count) =>
  page.evaluate(async (count) => {
    const start = Date.now();
    for (let tap = 0; tap < count; tap++) {
      document.querySelector("[aria-label^='Lower HP']").click();
      await new Promise((then) => setTimeout(then));
    }
    return start;
  }, count);

/** @param {Awaited<ReturnType<typeof gather>>} phones */
async function table(phones) {
  const times = [];
  let hp = 5000;
  for (const { traffic } of phones) Object.assign(traffic, { sent: [], received: 0 });
  for (let tap = 0; tap < TAPS; tap++) {
    hp--;
    const tapper = phones[tap % PHONES];
    const seen = phones.filter((page) => page !== tapper).map((page) => shows(page, hp));
    const start = await lower(tapper, 1);
    times.push(...(await Promise.all(seen)).map((time) => time - start));
    await pause(150);
  }
  report("A tap to another of eight phones, at the 95th percentile", p95(times), "ms", 250);
  const { sent, received } = phones[0].traffic;
  const bytes = sent.reduce((sum, length) => sum + length, received);
  report(`One phone's traffic, scaled to ${EVENING} taps`, (bytes * EVENING) / TAPS / 1000, "KB");

  for (const { traffic } of phones) traffic.sent = [];
  await pause(35_000);
  const idle = phones.flatMap(({ traffic }) => traffic.sent);
  report(
    "Keep-alives from an idle table in 35 s",
    idle.filter((length) => length === 2).length,
    "frames",
  );
  report("Anything else from it", idle.filter((length) => length > 2).length, "frames", 0);

  const [referee, away, ...rest] = phones;
  for (const page of rest) await page.context().close();
  await away.context().setOffline(true);
  await away.locator(".signal.off").waitFor();
  await lower(referee, MISSED);
  await pause(1000);
  const [seen, start] = [shows(away, hp - MISSED), Date.now()];
  await away.context().setOffline(false);
  report("Catching up on 1,000 changes", (await seen) - start, "ms", 1000);
  return received / TAPS;
}

/** @param {number} size The bytes in a real message. */
async function crowd(size) {
  const [times, tables] = [[], []];
  const note = ({ payload }) => times.push(performance.now() - Buffer.from(payload).readDoubleBE());
  for (let room = 0; room < TABLES; room++) {
    const seats = Array.from({ length: 5 }, () =>
      bareClient(relay.address, `hackpack/${room}/#`, note),
    );
    tables.push(await Promise.all(seats));
  }
  const status = (file) => readFileSync(`/proc/${relay.process.pid}/${file}`, "utf8");
  const ticks = () =>
    status("stat")
      .split(" ")
      .slice(13, 15)
      .reduce((sum, one) => sum + Number(one), 0);
  const [before, start] = [ticks(), performance.now()];
  for (let tap = 0; tap < TABLES * SECONDS; tap++) {
    await pause(start + (tap * 1000) / TABLES - performance.now());
    const [payload, room, seat] = [randomBytes(size), tap % TABLES, Math.floor(tap / TABLES) % 5];
    payload.writeDoubleBE(performance.now());
    tables[room][seat].publish(`hackpack/${room}/${seat}/1`, payload, true);
  }
  await pause(500);
  report(
    `Deliveries a second to ${TABLES} tables of five, of ${size} bytes`,
    times.length / SECONDS,
    "messages",
  );
  report("Those lost", TABLES * SECONDS * 5 - times.length, "messages");
  report("Their delay, at the 95th percentile", p95(times), "ms");
  report("The relay's share of a core", (ticks() - before) / SECONDS, "%");
  report("Its memory", Number(/VmRSS:\s+(\d+)/.exec(status("status"))[1]) / 1000, "MB");
  for (const client of tables.flat()) client.close();
}

try {
  const size = Math.round(await table(await gather()));
  await browser.close();
  await crowd(size);
} finally {
  await browser.close();
  await relay.close();
  site.close();
}
