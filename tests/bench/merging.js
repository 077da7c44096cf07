// What merging costs: a new character's link, a long history, and a hack crossing by camera.
import { readFileSync } from "node:fs";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { filming, longHack, watch } from "../camera.js";
import { launchOptions, phone } from "../chromium.js";
import { report } from "../report.js";
import { serve } from "../server.js";

/** @typedef {import("@playwright/test").Page} Page */

const CHANGES = 2000;
/** A phone's changes between one merge and the next. */
const RUN = 20;
const dictionary = readFileSync(new URL("../../src/save/link-1.dictionary", import.meta.url));
const browser = await chromium.launch(launchOptions);
const site = await serve();

const newPhone = async () =>
  (await browser.newContext({ ...phone, serviceWorkers: "block" })).newPage();

/**
 * By script, so that a quick run of taps is not taken for a double tap.
 * @param {Page} page
 * @param {string | RegExp} name
 */
const tapOn = (page, name) => page.getByRole("button", { name }).first().dispatchEvent("click");

/**
 * @param {Page} page
 * @param {string} game
 */
async function roll(page, game) {
  await page.goto(`${site.url}#/new/${game}`);
  await page.waitForURL(/#\/sheet\//);
  return page.url().split("/").at(-1) ?? "";
}

/**
 * @param {Page} page
 * @param {string} id
 */
async function linkTo(page, id) {
  await page.goto(`${site.url}#/share/sheet/${id}`);
  return page.locator("textarea[readonly]").inputValue();
}

/** Each link against the same record in format 1, both packed here so that only the format differs. */
async function newLinks() {
  const [page, lengths] = [await newPhone(), [0, 0]];
  for (const game of ["city-of-the-damned", "bx-house-rules", "dungeon-core", "mausritter"]) {
    for (let character = 0; character < 5; character++) {
      const payload = (await linkTo(page, await roll(page, game))).split("#/c/")[1];
      const digits = payload.replace(/(.{250})-/g, "$1").slice(1, -1);
      const text = String(inflateRawSync(Buffer.from(digits, "base64url"), { dictionary }));
      const old = text.replace('"v":2', '"v":1').replace(/,"history":.*/, "}");
      for (const [place, form] of [old, text].entries())
        lengths[place] += deflateRawSync(form, { dictionary, level: 9 }).length;
    }
  }
  report("A new character's link, against format 1", lengths[1] / lengths[0], "times", 1.15);
}

/**
 * Of every twenty: a number typed, an item added, an item dropped, and steps on any track.
 * @param {{ count: number, seed: number }} run
 */
async function change({ count, seed }) {
  /** @type {(selector: string) => HTMLInputElement} */
  const any = (selector) => {
    const all = document.querySelectorAll(selector);
    seed = (seed * 48271) % 2147483647;
    return /** @type {HTMLInputElement} */ (all[seed % all.length]);
  };
  /** @type {(field: HTMLInputElement, text: string) => Promise<unknown>} */
  const type = (field, text) => {
    field.value = text;
    for (const event of ["input", "change"])
      field.dispatchEvent(new Event(event, { bubbles: true }));
    return drawn();
  };
  const drawn = () => new Promise((then) => setTimeout(then));
  /** @type {(text: string) => HTMLElement} */
  const button = (text) =>
    /** @type {HTMLElement} */ (
      [...document.querySelectorAll("button")].findLast((one) => one.textContent?.startsWith(text))
    );
  for (let made = 0; made < count; made++) {
    if (made === 0) await type(any("main .track:not(.draft) input"), String(seed % 9));
    else if (made === 1) {
      const form = [...document.forms].find((form) => form.textContent?.includes("Add an item"));
      await type(/** @type {HTMLInputElement} */ (form?.querySelector("input")), `Trinket ${seed}`);
      form?.requestSubmit();
    } else if (made === 2) {
      button("Trinket").click();
      await drawn();
      button("Remove").click();
    } else any("main .track:not(.draft) .step").click();
    await drawn();
  }
}

/** @param {string} game */
async function longHistory(game) {
  const phones = await Promise.all([0, 1, 2, 3, 4].map(newPhone));
  const id = await roll(phones[0], game);
  const links = phones.map(() => "");
  links.fill(await linkTo(phones[0], id));
  /** @type {(page: Page, link: string) => Promise<void>} */
  const merge = async (page, link) => {
    await page.goto(link);
    await tapOn(page, /^(Merge|Open it|Keep this character)$/);
  };
  for (let turn = 0; turn < CHANGES / RUN; turn++) {
    const page = phones[turn % 5];
    await merge(page, links[(turn + 3) % 5]);
    await page.evaluate(change, { count: RUN, seed: turn + 1 });
    links[turn % 5] = await linkTo(page, id);
  }
  for (const link of links) await merge(phones[0], link);
  const { history } = JSON.parse(await phones[0].evaluate(`localStorage["hackpack:sheet:${id}"]`));
  const bytes = JSON.stringify(history).length;
  report(`The history after 2,000 changes from five phones, in ${game}`, bytes / 1000, "KB", 2);
  for (const page of phones) await page.context().close();
}

async function crossing() {
  const page = await newPhone();
  const paper = { id: "mice", shelf: "hack", name: "Mice", text: longHack() };
  await page.goto(site.url);
  await page.evaluate(
    (text) => localStorage.setItem("hackpack:hack:mice", text),
    JSON.stringify({ v: 2, body: { paper } }),
  );
  await page.goto(`${site.url}#/share/hack/mice`);
  await page.locator("svg.code").waitFor();
  const shown = await watch(page);
  await page.context().close();
  const camera = await filming(shown);
  await camera.page.goto(`${site.url}#/games`);
  const session = await camera.page.context().newCDPSession(camera.page);
  await camera.page.getByRole("button", { name: "Scan a code" }).waitFor();
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const start = performance.now();
  await tapOn(camera.page, "Scan a code");
  await camera.page.waitForURL(/#\/c\//, { timeout: 120_000 });
  const seconds = (performance.now() - start) / 1000;
  report(`A 30 KB hack by camera, in ${shown.codes.length} codes`, seconds, "s", 15);
  await camera.close();
}

try {
  await newLinks();
  await crossing();
  await longHistory("city-of-the-damned");
  await longHistory("bx-house-rules");
} finally {
  await browser.close();
  site.close();
}
