// Odds against icepool, and rolling against rpg-dice-roller, all in this run. Hackpack runs
// natively, built as the app is (for size); icepool runs in CPython and rpg-dice-roller in Node.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";

const TARGET = 20;
const ICEPOOL = "icepool==2.1.3";
const ROLLER = "@dice-roller/rpg-dice-roller";
const ROLLER_VERSION = "5.5.1";
const ROUNDS = 7;
const ROLLS = 300;

/** Each expression in our notation and in icepool's. */
const ODDS = [
  ["3d6", "3 @ d(6)"],
  ["d4+3", "d(4) + 3"],
  ["d%", "d(100)"],
  ["d66", "d(6) * 10 + d(6)"],
  ["4dF", "4 @ Die([-1, 0, 1])"],
  ["3d6*10", "(3 @ d(6)) * 10"],
  ["d6-d8", "d(6) - d(8)"],
  ["(d4+1)*d6", "(d(4) + 1) * d(6)"],
  ["4d6kh3", "d(6).highest(4, 3)"],
  ["4d6dl1", "d(6).highest(4, 3)"],
  ["2d20kl1+3", "d(20).lowest(2, 1) + 3"],
  ["5+2d20dl1", "d(20).highest(2, 1) + 5"],
  ["{d6,d8,d12}kh1", "highest(d(6), d(8), d(12))"],
  ["2d6ro<=2", "2 @ d(6).reroll([1, 2], depth=1)"],
  ["4d6r1kh3", "d(6).reroll([1], depth='inf').highest(4, 3)"],
  ["6d10>=8", "6 @ (d(10) >= 8)"],
  ["50d10>=8", "50 @ (d(10) >= 8)"],
  ["100d6", "100 @ d(6)"],
  ["10d10kh3", "d(10).highest(10, 3)"],
  ["20d20kh10", "d(20).highest(20, 10)"],
  ["3d6!", "3 @ d(6).explode(depth=14)"],
];
/** Those that rpg-dice-roller reads just as we do. */
const ROLLED = [
  "d20",
  "d%",
  "3d6",
  "4dF",
  "(d4+1)*d6",
  "4d6kh3",
  "2d20kl1+3",
  "2d6ro<=2",
  "3d6!",
  "6d10>=8",
  "{d6,d8,d12}kh1",
  "100d6",
];

const peers = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "hackpack", "peers");

/** @param {string} program @param {string[]} words */
const run = (program, ...words) =>
  execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/** Each side prints a line per expression, with the microseconds that each round took.
 * @param {string} printed */
const medians = (printed) =>
  printed
    .trim()
    .split("\n")
    .map((line) => median(line.trim().split(" ").map(Number)));

/** @param {number[]} times */
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

/** @param {string} job @param {number} calls @param {string[]} dice */
function hackpack(job, calls, dice) {
  const example = ["run", "-q", "--release", "--example", "peers", "--"];
  return medians(run("cargo", ...example, job, `${ROUNDS}`, `${calls}`, ...dice));
}

/** @param {string[]} programs */
function icepool(programs) {
  const python = join(peers, "venv", "bin", "python");
  if (!existsSync(python)) run("python3", "-m", "venv", join(peers, "venv"));
  run(python, "-m", "pip", "install", "-q", "--disable-pip-version-check", ICEPOOL);
  return medians(run(python, join(import.meta.dirname, "peers.py"), `${ROUNDS}`, ...programs));
}

/** @param {string[]} expressions */
function roller(expressions) {
  run("npm", "install", "--silent", "--prefix", peers, `${ROLLER}@${ROLLER_VERSION}`);
  const { DiceRoll } = createRequire(join(peers, "package.json"))(ROLLER);
  return expressions.map((dice) => {
    const round = () => {
      const start = performance.now();
      for (let roll = 0; roll < ROLLS; roll++) {
        if (!Number.isFinite(new DiceRoll(dice).total)) throw new Error(`no total for ${dice}`);
      }
      return ((performance.now() - start) * 1000) / ROLLS;
    };
    return median(Array.from({ length: ROUNDS }, round));
  });
}

/** @param {string} title @param {string[]} dice @param {number[]} ours @param {number[]} theirs */
function report(title, dice, ours, theirs) {
  const ratios = dice.map((_, row) => theirs[row] / ours[row]);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  const least = Math.min(...ratios);
  console.log(`\n${title}\n${"".padEnd(16)}    ours µs  theirs µs      times`);
  dice.forEach((text, row) => {
    const figures = [ours[row], theirs[row], ratios[row]].map((figure) =>
      figure.toFixed(1).padStart(11),
    );
    console.log(text.padEnd(16) + figures.join(""));
  });
  console.log(`geometric mean ${mean.toFixed(1)} times as fast, and ${least.toFixed(1)} at least`);
  if (!(mean >= TARGET && least >= 1)) {
    console.error(`Missed: the target is ${TARGET} times as fast, and slower on none.`);
    process.exitCode = 1;
  }
}

const dice = ODDS.map(([ours]) => ours);
report(
  `Odds with cold caches: Hackpack (native) and ${ICEPOOL} (CPython)`,
  dice,
  hackpack("odds", 1, dice),
  icepool(ODDS.map(([, theirs]) => theirs)),
);
report(
  `Parse and roll: Hackpack (native) and ${ROLLER} ${ROLLER_VERSION} (Node)`,
  ROLLED,
  hackpack("roll", ROLLS, ROLLED),
  roller(ROLLED),
);
