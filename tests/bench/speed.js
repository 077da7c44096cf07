// Start-up and taps with the CPU slowed four times, and memory over a long evening.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions, phone, TAP_GAP } from "../chromium.js";
import { startRelay } from "../relay.js";
import { report } from "../report.js";
import { serve } from "../server.js";

/** @typedef {import("@playwright/test").Page} Page */

const RUNS = 15;
const root = fileURLToPath(new URL("../..", import.meta.url));
const browser = await chromium.launch(launchOptions);
const site = await serve();

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/**
 * A new profile, with the page cached by its worker.
 * @param {string} url
 */
async function visit(url) {
  const page = await (await browser.newContext(phone)).newPage();
  await page.addInitScript(() => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const started = new Promise((done) => {
      const watcher = new MutationObserver(() => {
        if (!document.querySelector("main button")) return;
        watcher.disconnect();
        painted().then(() => done(performance.now()));
      });
      watcher.observe(document, { childList: true, subtree: true });
    });
    Object.assign(window, { painted, started });
  });
  await page.goto(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

/**
 * @template T
 * @param {Page} page
 * @param {() => Promise<T>} measure
 */
async function slowed(page, measure) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const figure = await measure();
  // Throttling keeps a core busy, which would slow the next page to be measured.
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await session.detach();
  return figure;
}

/**
 * From the start of an offline reload to the first paint with a button in it. The pages take
 * turns, so that a busy moment on the machine slows them alike.
 * @param {Page[]} pages
 */
async function startUps(pages) {
  const times = pages.map(() => /** @type {number[]} */ ([]));
  for (let run = 0; run < RUNS; run++) {
    for (const [place, page] of pages.entries()) {
      await page.context().setOffline(true);
      times[place].push(
        await slowed(page, () => page.reload().then(() => page.evaluate("started"))),
      );
      await page.waitForTimeout(200);
    }
  }
  return times.map(median);
}

/**
 * From a click to the paint after it, for each of these buttons. They are tapped in turn.
 * @param {Page} page
 * @param {string[]} selectors
 */
async function tapTimes(page, selectors) {
  const taps = `(async () => {
    const selectors = ${JSON.stringify(selectors)};
    const times = selectors.map(() => []);
    for (let run = 0; run < ${RUNS}; run++) {
      for (const [place, selector] of selectors.entries()) {
        await new Promise((done) => setTimeout(done, ${TAP_GAP}));
        await painted();
        const start = performance.now();
        document.querySelector(selector).click();
        await painted();
        times[place].push(performance.now() - start);
      }
    }
    return times;
  })()`;
  /** @type {number[][]} */
  const times = await slowed(page, () => page.evaluate(taps));
  return times.map(median);
}

/**
 * The slowest of them.
 * @param {Page} page
 * @param {string[]} selectors
 */
const tapTime = async (page, selectors) => Math.max(...(await tapTimes(page, selectors)));

/**
 * By script, so that a quick run of taps is not taken for a double tap.
 * @param {Page} page
 * @param {string} name
 */
const tapOn = (page, name) => page.getByRole("button", { name }).first().dispatchEvent("click");

/**
 * Copies the one character until there are `count`, in its campaign if it has one.
 * @param {Page} page
 * @param {number} count
 */
function multiply(page, count) {
  return page.evaluate((count) => {
    /** @param {string} key */
    const read = (key) => JSON.parse(localStorage[`hackpack:${key}`] ?? "null");
    const record = read(`sheet:${localStorage["hackpack:local:sheet"]}`);
    const { sheet } = record.body;
    const campaign = read(`campaign:${sheet.campaign}`);
    for (let copy = 1; copy < count; copy++) {
      Object.assign(sheet, { id: `copy${copy}`, name: `Copy ${copy}` });
      localStorage[`hackpack:sheet:${sheet.id}`] = JSON.stringify(record);
      campaign?.body.campaign.members.push(sheet.id);
    }
    if (!campaign) return;
    const line = "Copy 1: Sword · 4 damage · damage d6 = 5 · d6 5 − Armour 1 = 4: HP 6 to 2.";
    const log = { id: sheet.campaign, lines: Array(1400).fill([line, ""]) };
    localStorage[`hackpack:log:${log.id}`] = JSON.stringify({ v: 1, body: { log } });
    localStorage[`hackpack:campaign:${log.id}`] = JSON.stringify(campaign);
  }, count);
}

const SANDER = `${site.url}#/new/city-of-the-damned/Sander van Okker`;
const HURT_AND_HEAL = ["[aria-label^='Lower HP']", "[aria-label^='Raise HP']"];

/** @param {number} count */
async function withCharacters(count) {
  const page = await visit(SANDER);
  await multiply(page, count);
  return page;
}

/** The one-button page, cached by a worker. It has the release profile, but is not optimised further. */
async function emptyPage() {
  const folder = mkdtempSync(path.join(tmpdir(), "hackpack-"));
  const target = "wasm32-unknown-unknown";
  /** @param {string[]} words */
  const run = (...[program, ...words]) => execFileSync(program, words, { cwd: root });
  run("cargo", "build", "-q", "--release", "--example", "empty", "--target", target);
  const built = `target/${target}/release/examples/empty.wasm`;
  run("wasm-bindgen", "--target", "web", "--out-dir", folder, built);
  /** @type {Record<string, string>} */
  const written = {
    "index.html": `<!doctype html><script type="module">import start from "./empty.js";
      navigator.serviceWorker.register("worker.js"); start();</script>`,
    "worker.js": `oninstall = (event) => event.waitUntil(caches.open("empty")
        .then((cache) => cache.addAll(["./", "empty.js", "empty_bg.wasm"])));
      onactivate = () => clients.claim();
      onfetch = (event) => event.respondWith(caches.match(event.request));`,
  };
  const empty = await serve(async (name) =>
    name in written ? Buffer.from(written[name]) : readFileSync(path.join(folder, name)),
  );
  const page = await visit(empty.url);
  empty.close();
  rmSync(folder, { recursive: true });
  return page;
}

/** The referee's phone at a live table. */
async function bigFight() {
  const [page, relay] = [await visit(SANDER), await startRelay()];
  await tapOn(page, "Start a company");
  await page.getByRole("button", { name: "Start a company" }).waitFor({ state: "detached" });
  await multiply(page, 200);
  await page.goto(`${site.url}#/table/setup`);
  await page.reload();
  await tapOn(page, "Go live");
  await page.getByLabel("Relay address").fill(relay.address);
  await tapOn(page, "Connect");
  await page.locator(".signal.live").waitFor();
  await page.goto(`${site.url}#/table`);
  await tapOn(page, "Add foes");
  await page.getByLabel("Find a foe").fill("30 ghouls: STR 8, 900HP, claws (d6)");
  for (const name of ["Add as typed", "Attacker: Sander", "Target: Ghoul 1"])
    await tapOn(page, name);
  const among = "at a live table of 200 characters, 30 foes and a full log";
  report(`An attack ${among}`, await tapTime(page, [".dock .primary"]), "ms", 100);
  report(`An HP tap ${among}`, await tapTime(page, HURT_AND_HEAL), "ms", 100);
  const tabs = await page.locator(".tabs > *").allTextContents();
  const selectors = tabs.map((_, place) => `.tabs > :nth-child(${place + 1})`);
  await page.locator(selectors[1]).dispatchEvent("click");
  for (const [place, time] of (await tapTimes(page, selectors)).entries())
    report(`Opening the ${tabs[place]} tab ${among}`, time, "ms", 100);
  await page.context().close();
  await relay.close();
}

async function memory() {
  const page = await visit(SANDER);
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...given) => {
      const made = await instantiate(...given);
      Object.assign(window, { wasm: made.instance.exports });
      return made;
    };
  });
  await page.reload();
  await page.evaluate("started");
  const session = await page.context().newCDPSession(page);
  /** @param {number} count */
  const after = async (count) => {
    await page.evaluate(`(async () => {
      for (let tap = 0; tap < ${count}; tap++) {
        document.querySelector(${JSON.stringify([...HURT_AND_HEAL, ".scores button.stat"])}[tap % 3]).click();
        await new Promise((done) => setTimeout(done));
      }
    })()`);
    await page.evaluate(() => Object.assign(location, { hash: "#/" }));
    for (const name of ["Trim it", "Drop them"]) await tapOn(page, name);
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize } = await session.send("Runtime.getHeapUsage");
    return (usedSize + Number(await page.evaluate("wasm.memory.buffer.byteLength"))) / 1e6;
  };
  // The log is trimmed each time that the app offers it.
  const [early, , , late] = [
    await after(1700),
    await after(1700),
    await after(1700),
    await after(1700),
  ];
  report("Memory after 1,700 actions", early, "MB");
  report("Memory after 5,100 more, against that", late / early, "times", 1.15);
}

async function startAndTap() {
  const pages = [await withCharacters(10), await withCharacters(1000), await emptyPage()];
  const [few, many, empty] = await startUps(pages);
  report("Offline start to a sheet", few, "ms");
  report("Offline start to an empty Leptos page", empty, "ms");
  report("Start against the empty page", few / empty, "times", 1.7);
  report("Start with 1,000 characters against 10", many / few, "times", 2);
  const tap = await tapTime(pages[0], HURT_AND_HEAL);
  const crowded = await tapTime(pages[1], HURT_AND_HEAL);
  report("A tap on a sheet", tap, "ms");
  report("A tap with 1,000 characters against 10", crowded / tap, "times", 2);
  for (const page of pages) await page.context().close();
}

try {
  await bigFight();
  await startAndTap();
  await memory();
} finally {
  await browser.close();
  site.close();
}
