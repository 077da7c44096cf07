// Importing is linear: ten times the rows takes about ten times as long. Runs natively, through the
// `tables` example; the time that the program takes for a two-row file is subtracted.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bestTime, builtExample } from "../report.js";

const [FEW, MANY] = [2_000, 20_000];
const WORST_RATIO = 15;
const ROUNDS = 15;

/** @type {Record<string, (totals: number[]) => string>} */
const FORMATS = {
  "plain text": (totals) => totals.map((n) => `${n} A rusted key,\nstill warm`).join("\n"),
  Markdown: (totals) =>
    `| Roll | Find |\n|-|-|\n${totals.map((n) => `| ${n} | A *rusted* key |`).join("\n")}`,
  CSV: (totals) => `Roll,Find\n${totals.map((n) => `${n},"A rusted key, warm"`).join("\n")}`,
  Foundry: (totals) =>
    JSON.stringify({ results: totals.map((n) => ({ range: [n, n], text: "A rusted key" })) }),
};

const program = builtExample("tables");
const folder = mkdtempSync(join(tmpdir(), "hackpack-import-"));

/**
 * The best time, in milliseconds, to import so many rows.
 * @param {(totals: number[]) => string} write
 * @param {number} rows
 * @returns {number}
 */
function time(write, rows) {
  const file = join(folder, "table.txt");
  writeFileSync(file, write(Array.from({ length: rows }, (_, index) => index + 1)));
  const [table] = JSON.parse(execFileSync(program, [file], { encoding: "utf8", maxBuffer: 1e8 }));
  if (table.rows.length !== rows) throw new Error(`${table.rows.length} rows, not ${rows}`);
  return bestTime(program, file, ROUNDS);
}

for (const [name, write] of Object.entries(FORMATS)) {
  const startUp = time(write, 2);
  const [few, many] = [FEW, MANY].map((rows) => time(write, rows) - startUp);
  const ratio = many / few;
  console.log(
    `${name.padEnd(10)} ${FEW} rows ${few.toFixed(1)} ms, ${MANY} rows ${many.toFixed(1)} ms: ` +
      `${ratio.toFixed(1)} times as long (at most ${WORST_RATIO})`,
  );
  if (ratio > WORST_RATIO) process.exitCode = 1;
}
rmSync(folder, { recursive: true });
