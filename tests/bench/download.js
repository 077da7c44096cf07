// What a newcomer fetches before their first sheet, and in all, with brotli and with gzip.
import { brotliCompressSync, gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions, phone } from "../chromium.js";
import { report } from "../report.js";
import { readBuilt, serve } from "../server.js";

/** A game on the engine, and the largest of those with code of their own. */
const GAMES = ["city-of-the-damned", "bx-house-rules"];

/** @type {Map<string, Uint8Array>} */
const fetched = new Map();
const site = await serve(async (name) => {
  const bytes = await readBuilt(name);
  fetched.set(name, bytes);
  return bytes;
});
const browser = await chromium.launch(launchOptions);

/**
 * @param {string} what
 * @param {number} [budget]
 */
function weigh(what, budget) {
  const files = [...fetched].map(([name, bytes]) => ({
    name: name.startsWith("pictures/") ? "pictures" : name.replace(/-\w{12}\./, "."),
    brotli: brotliCompressSync(bytes).length / 1000,
    gzip: gzipSync(bytes).length / 1000,
  }));
  /** @type {(some: typeof files, packing: "brotli" | "gzip") => number} */
  const sum = (some, packing) => some.reduce((total, file) => total + file[packing], 0);
  report(`${what}, in ${files.length} files, with brotli`, sum(files, "brotli"), "KB", budget);
  report("The same with gzip", sum(files, "gzip"), "KB");
  for (const name of new Set(files.map(({ name }) => name))) {
    const named = files.filter((file) => file.name === name);
    report(`  ${name}`, sum(named, "brotli"), "KB");
  }
}

/**
 * With the page's timers stopped, nothing is fetched that the page has not had to wait for.
 * @param {string} route
 */
async function firstSight(route) {
  fetched.clear();
  const page = await browser.newPage(phone);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto(`${site.url}#/${route}`);
  await page.locator("main h1").waitFor();
  await page.waitForLoadState("networkidle");
  return page;
}

try {
  await firstSight("");
  weigh("The first screen");
  for (const game of GAMES) {
    await firstSight(`new/${game}`);
    weigh(`A first sheet of ${game}`, 400);
  }
  const page = await firstSight("");
  await page.clock.resume();
  await page.locator("html[data-offline=ready]").waitFor();
  weigh("Everything, once ready offline", 1000);
} finally {
  await browser.close();
  site.close();
}
