// Reading an adventure is linear: ten times the places takes about ten times as long. Runs natively,
// through the `adventure` example; the time that the program takes for two places is subtracted.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bestTime, builtExample } from "../report.js";

const SIZES = [50, 200];
const WORST_RATIO = 15;
const ROUNDS = 25;

/** @param {number} n */
const twoDigits = (n) => String(n + 1).padStart(2, "0");
/** @param {number} n */
const square = (n) => ({ x: (n % 50) * 4, y: Math.floor(n / 50) * 4 });

/** @type {Record<string, (places: number[]) => string>} */
const FORMATS = {
  Markdown: (places) =>
    places
      .map(
        (n) =>
          `## ${n + 1}. Cell\n\n> A *damp* cell.\n\nA hidden hatch leads to ${(n >> 1) + 1}.\n\n` +
          "### d4 Finds\n\n1-2. A rusted key\n3-4. [[2d6]] coins\n\n" +
          `**Exits:** ${((n + 1) % places.length) + 1} (north door)\n`,
      )
      .join("\n"),
  hexes: (places) =>
    places.map((n) => `${twoDigits(Math.floor(n / 25))}${twoDigits(n % 25)} forest`).join("\n"),
  dungeon: (places) =>
    JSON.stringify({
      rects: places.map((n) => ({ ...square(n), w: 3, h: 3 })),
      doors: places.map((n) => ({ x: square(n).x + 3, y: square(n).y, dir: { x: 1, y: 0 } })),
      notes: places.map((n) => ({ ref: `${n + 1}`, text: "A rusted key.", pos: square(n) })),
    }),
};

const program = builtExample("adventure");
const folder = mkdtempSync(join(tmpdir(), "hackpack-adventure-"));

/**
 * The best time, in milliseconds, to read so many places.
 * @param {(places: number[]) => string} write
 * @param {number} count
 * @returns {number}
 */
function time(write, count) {
  const file = join(folder, "adventure.txt");
  writeFileSync(file, write(Array.from({ length: count }, (_, index) => index)));
  const json = execFileSync(program, [file], { encoding: "utf8", maxBuffer: 1e8 });
  const { places } = JSON.parse(json);
  if (places.length !== count) throw new Error(`${places.length} places, not ${count}`);
  return bestTime(program, file, ROUNDS);
}

for (const [name, write] of Object.entries(FORMATS)) {
  const startUp = time(write, 2);
  for (const size of SIZES) {
    const [few, many] = [size, size * 10].map((count) => time(write, count) - startUp);
    const ratio = many / few;
    console.log(
      `${name.padEnd(8)} ${size} places ${few.toFixed(1)} ms, ${size * 10} ${many.toFixed(1)} ms: ` +
        `${ratio.toFixed(1)} times as long (at most ${WORST_RATIO})`,
    );
    if (ratio > WORST_RATIO) process.exitCode = 1;
  }
}
rmSync(folder, { recursive: true });
