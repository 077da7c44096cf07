// A 100 KB hack previews within 100 ms of a keystroke: from the key to the frame that shows it.
import { chromium } from "@playwright/test";
import { launchOptions } from "../chromium.js";
import { serve } from "../server.js";

const [BYTES, BUDGET, KEYSTROKES] = [100_000, 100, 21];

/** A hack of rules, kits and tables that call one another. It ends with the sample's name. */
function bigHack() {
  let text = "# Long Winter\n\n## Tracks\n- Cold: 0 of 6\n\n## Rolls\n- Endure: STR + 2\n";
  for (let part = 0; text.length < BYTES; part++) {
    const rows = Array.from({ length: 20 }, (_, row) => `${row + 1}. Relic ${row} (d6, Bulky)`);
    if (part > 0) rows[0] = `1. [[Finds ${part - 1}]]`;
    text += `\n## Finds ${part} (d20)\n\n${"The snow keeps what it takes. ".repeat(12)}\n\n`;
    text += `${rows.join("\n")}\n\n### Kit ${part}\n- Sled (Bulky)\n- Furs (Armour 1)\n`;
  }
  return `${text}\n## Character\n- STR: 3d6\n- HP: d6\n- Gear: [[Finds 9]]\n- Name: Ann`;
}

const site = await serve();
const browser = await chromium.launch(launchOptions);
/** @type {number[]} */
const times = [];
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(`${site.url}#/hacks`);
  await page.getByRole("button", { name: "Start from nothing" }).click();
  const editor = page.getByRole("textbox", { name: "The hack" });
  // One event, as a paste gives: `fill` would send one for each line.
  await editor.evaluate((area, value) => {
    Object.assign(area, { value }).dispatchEvent(new Event("input", { bubbles: true }));
  }, bigHack());
  await editor.press("Control+End");
  for (let count = 1; count <= KEYSTROKES; count++) {
    const time = await editor.evaluate(
      async (_, name) => {
        const start = performance.now();
        document.execCommand("insertText", false, "a");
        while (!document.querySelector(".side .card")?.textContent?.includes(name)) {
          if (performance.now() - start > 5000) throw new Error(`${name} was never shown`);
          await new Promise(requestAnimationFrame);
        }
        // A task queued now runs once this frame is painted.
        await new Promise((painted) => setTimeout(painted));
        return performance.now() - start;
      },
      `Ann${"a".repeat(count)}`,
    );
    times.push(time);
  }
} finally {
  await browser.close();
  site.close();
}

times.sort((a, b) => a - b);
const [median, slowest] = [times[KEYSTROKES >> 1], times[KEYSTROKES - 1]];
console.log(
  `100 KB hack: median ${median.toFixed(0)} ms from keystroke to preview (at most ${BUDGET}), ` +
    `slowest ${slowest.toFixed(0)} ms`,
);
if (median > BUDGET) process.exitCode = 1;
