// The size of every file that a first visit asks the host for, with brotli and with gzip.
import { brotliCompressSync, gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions, phone } from "../chromium.js";
import { readBuilt, serve } from "../server.js";

const BUDGET = 350_000;

/** @type {Map<string, Uint8Array>} */
const fetched = new Map();
const site = await serve(async (name) => {
  const bytes = await readBuilt(name);
  fetched.set(name, bytes);
  return bytes;
});
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage(phone);
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.waitForLoadState("networkidle");
} finally {
  await browser.close();
  site.close();
}

const files = [...fetched]
  .map(([name, bytes]) => ({
    name,
    raw: bytes.length,
    packed: brotliCompressSync(bytes).length,
    gzip: gzipSync(bytes).length,
  }))
  .sort((a, b) => b.packed - a.packed);
const total = { name: `total (budget ${BUDGET / 1000} KB)`, raw: 0, packed: 0, gzip: 0 };
for (const { raw, packed, gzip } of files) {
  total.raw += raw;
  total.packed += packed;
  total.gzip += gzip;
}

/** @param {number} bytes */
const kilobytes = (bytes) => (bytes / 1000).toFixed(1).padStart(9);
console.log("   raw KB   brotli     gzip");
for (const { name, raw, packed, gzip } of [...files, total]) {
  console.log(`${kilobytes(raw)}${kilobytes(packed)}${kilobytes(gzip)}  ${name}`);
}
if (total.packed > BUDGET) {
  console.error(`A first visit is ${total.packed - BUDGET} bytes over budget.`);
  process.exitCode = 1;
}
