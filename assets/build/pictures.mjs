// Writes a small file for each picture that the app lists, and their notice.
import fs from "node:fs";
import { load } from "./packages.mjs";

const LIST = new URL("../../src/rules/pictures/pictures.txt", import.meta.url);
const NOTICE = new URL("../pictures-licence.txt", import.meta.url);
/** The originals are 512 wide, to three decimals. Whole numbers on this grid look the same. */
const GRID = 256;
/** What each of a command's numbers is: along x, along y, a radius, or to be left alone. */
const NUMBERS = /** @type {Record<string, string>} */ ({
  m: "xy",
  l: "xy",
  t: "xy",
  h: "x",
  v: "y",
  q: "xyxy",
  s: "xyxy",
  c: "xyxyxy",
  a: "rr---xy",
  z: "",
});

/**
 * Each command of a path, with one set of numbers.
 * @param {string} path
 * @returns {Generator<[string, number[]]>}
 */
function* commands(path) {
  for (const [, letter, rest] of path.matchAll(/([a-z])([^a-z]*)/gi)) {
    const numbers = (rest.match(/-?(\d*\.\d+|\d+)/g) ?? []).map(Number);
    const count = NUMBERS[letter.toLowerCase()].length;
    if (count ? numbers.length % count : numbers.length)
      throw new Error(`Unread: ${letter}${rest}`);
    yield [letter, numbers.splice(0, count)];
    // A move's further points are lines.
    while (numbers.length) yield [{ m: "l", M: "L" }[letter] ?? letter, numbers.splice(0, count)];
  }
}

/**
 * Rounds each point where it stands, so that errors do not add up along the path.
 * @param {string} path
 * @param {number} scale
 */
function coarsen(path, scale) {
  const round = (/** @type {number} */ number) => Math.round(number * scale);
  let [pen, start, last, written] = [{ x: 0, y: 0 }, { x: 0, y: 0 }, "", ""];
  for (const [letter, numbers] of commands(path)) {
    const relative = letter.toLowerCase();
    const to = { ...pen };
    const rounded = numbers.map((number, place) => {
      const axis = NUMBERS[relative][place];
      // Rounded up, a circle's radius would flatten its two halves; a short one is stretched to fit.
      if (axis === "r") return Math.max(1, Math.floor(number * scale));
      if (axis !== "x" && axis !== "y") return Math.round(number);
      to[axis] = letter === relative ? pen[axis] + number : number;
      return round(to[axis]) - round(pen[axis]);
    });
    if (relative === "m") start = to;
    pen = relative === "z" ? start : to;
    written += (relative === last && relative !== "m" ? " " : relative) + rounded.join(" ");
    last = relative;
  }
  return written.replaceAll(" -", "-");
}

export function addPictures() {
  const { icons, width } = load("@iconify-json/game-icons/icons.json");
  fs.mkdirSync("pictures", { recursive: true });
  for (const [name] of fs.readFileSync(LIST, "utf8").matchAll(/^[\w-]+(?=:)/gm)) {
    const path = icons[name]?.body.match(/ d="([^"]+)"/)?.[1];
    if (!path) throw new Error(`Game Icons has no picture called ${name}`);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" id="p" viewBox="0 0 ${GRID} ${GRID}">`;
    const shape = `<path d="${coarsen(path, GRID / width)}"/>`;
    fs.writeFileSync(`pictures/${name}.svg`, `${svg}${shape}</svg>`);
  }
  fs.copyFileSync(NOTICE, "pictures-licence.txt");
}
