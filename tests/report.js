// How the benchmarks print a figure.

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
