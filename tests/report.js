// What the benchmarks share: building and timing an example, and printing a figure.
import { execFileSync } from "node:child_process";

/**
 * Gives the program's path.
 * @param {string} name
 * @returns {string}
 */
export function builtExample(name) {
  const command = ["build", "-q", "--release", "--example", name, "--message-format=json"];
  const messages = execFileSync("cargo", command, { encoding: "utf8" }).trim().split("\n");
  return messages.map((line) => JSON.parse(line).executable).findLast(Boolean);
}

/**
 * The shortest of so many runs of a program on a file, in milliseconds.
 * @param {string} program
 * @param {string} file
 * @param {number} rounds
 * @returns {number}
 */
export function bestTime(program, file, rounds) {
  const times = Array.from({ length: rounds }, () => {
    const start = performance.now();
    execFileSync(program, [file], { stdio: "ignore" });
    return performance.now() - start;
  });
  return Math.min(...times);
}

/**
 * @param {string} what
 * @param {number} figure
 * @param {string} unit
 * @param {number} [target]
 */
export function report(what, figure, unit, target) {
  const missed = target !== undefined && figure > target;
  const against = target === undefined ? "" : ` (at most ${target}${missed ? ": MISSED" : ""})`;
  console.log(`${what}: ${figure.toFixed(unit === "ms" ? 0 : 2)} ${unit}${against}`);
  if (missed) process.exitCode = 1;
}
