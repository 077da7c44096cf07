// A phone whose camera is pointed at another's screen, by Chromium's fake camera.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, phone } from "./chromium.js";

const [WIDTH, HEIGHT, CODE] = [1280, 720, 520];
const [INK, PAPER] = [50, 200];

/** @typedef {{ side: number, path: string }} Code */

/** Thirty kilobytes of a real game's rules, which compress no better than anyone's. */
export function longHack() {
  const book = new URL("../src/games/open/mausritter.md", import.meta.url);
  return readFileSync(book, "utf8").slice(0, 30_000);
}

/**
 * Watches a Share page until its codes come round again.
 * @param {import("@playwright/test").Page} page
 * @returns {Promise<{ codes: Code[], milliseconds: number }>}
 */
export async function watch(page) {
  await page.locator("svg.code").waitFor({ state: "attached" });
  return page.evaluate(async () => {
    const [codes, start] = [/** @type {Code[]} */ ([]), performance.now()];
    for (;;) {
      const svg = /** @type {SVGSVGElement} */ (document.querySelector("svg.code"));
      const path = svg.querySelector("path")?.getAttribute("d") ?? "";
      const isLoop = svg.ariaLabel?.includes("loop");
      if (path === codes[0]?.path && (codes.length > 1 || !isLoop)) break;
      if (path !== codes.at(-1)?.path) codes.push({ side: svg.viewBox.baseVal.width, path });
      await new Promise((then) => setTimeout(then, 10));
    }
    return { codes, milliseconds: (performance.now() - start) / codes.length };
  });
}

/**
 * A grey frame of the code, a little askew and with soft edges.
 * @param {Code} code
 */
function frame({ side, path }) {
  const dark = new Uint8Array(side * side);
  for (const [, x, y, run] of path.matchAll(/M(\d+) (\d+)v1h-(\d+)/g)) {
    const end = Number(y) * side + Number(x);
    dark.fill(1, end - Number(run), end);
  }
  /** @type {(x: number, y: number) => number} */
  const isDark = (x, y) => {
    const [across, down] = [x - WIDTH / 2, y - HEIGHT / 2];
    const column = Math.floor(((across + down * 0.05) / CODE + 0.5) * side);
    const row = Math.floor(((down - across * 0.05) / CODE + 0.5) * side);
    return column >= 0 && column < side ? (dark[row * side + column] ?? 0) : 0;
  };
  const pixels = Buffer.alloc(WIDTH * HEIGHT * 1.5, 128);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const ink = isDark(x, y) + isDark(x + 0.7, y) + isDark(x, y + 0.7) + isDark(x + 0.7, y + 0.7);
      pixels[y * WIDTH + x] = PAPER - ((PAPER - INK) * ink) / 4;
    }
  }
  return Buffer.concat([Buffer.from("FRAME\n"), pixels]);
}

/**
 * A browser whose camera sees these codes over and over, at the pace they were shown.
 * @param {{ codes: Code[], milliseconds: number }} shown
 * @param {import("@playwright/test").BrowserContextOptions} [options]
 */
export async function filming({ codes, milliseconds }, options) {
  const folder = mkdtempSync(path.join(tmpdir(), "hackpack-"));
  const film = path.join(folder, "film.y4m");
  const rate = `F1000:${Math.max(Math.round(milliseconds), 100)}`;
  const head = Buffer.from(`YUV4MPEG2 W${WIDTH} H${HEIGHT} ${rate} Ip A1:1 C420jpeg\n`);
  writeFileSync(film, Buffer.concat([head, ...codes.map(frame)]));
  const fake = ["--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${film}`];
  const args = [...launchOptions.args, ...fake];
  const browser = await chromium.launch({ ...launchOptions, args });
  const context = await browser.newContext({ ...phone, permissions: ["camera"], ...options });
  return {
    page: await context.newPage(),
    async close() {
      await browser.close();
      rmSync(folder, { recursive: true });
    },
  };
}
