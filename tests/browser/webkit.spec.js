import { writeFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { readBuilt, serve } from "../server.js";
import { hasWebKit, WebKit } from "../webkit.js";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright requires the pattern
  newPhone: async ({}, use) => {
    const phones = [];
    await use(async (url) => {
      const phone = new WebKit();
      phones.push(phone);
      await phone.launch();
      await phone.goto(url);
      return phone;
    });
    for (const phone of phones) await phone.close();
  },
});
test.skip(!hasWebKit && !process.env.CI, "WebKitWebDriver and Xvfb are not both on the PATH.");

const button = (name) =>
  `//button[normalize-space()="${name}" or @aria-label="${name}"][not(ancestor::*[@hidden])]`;
const stepper = (name) => `//button[starts-with(@aria-label, "${name}")]`;
const title = (phone) => expect.poll(() => phone.read("main h1"));
const readHp = async (phone) =>
  parseInt(await phone.read("input[aria-label^='HP of']", "value"), 10);
const hp = (phone) => expect.poll(() => readHp(phone));

/** WebDriver can reach neither the clipboard nor a download, so the page notes what it hands over. */
function noteWhatLeaves() {
  const writeText = navigator.clipboard.writeText.bind(navigator.clipboard);
  navigator.clipboard.writeText = async (text) => {
    await writeText(text);
    window.copied = text;
  };
  const createObjectURL = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    blob.text().then((text) => Object.assign(window, { saved: text }));
    return createObjectURL(blob);
  };
  // A real download would wait on a dialog.
  HTMLAnchorElement.prototype.click = () => {};
}

async function leaving(phone, name, kind) {
  await phone.evaluate(noteWhatLeaves);
  await phone.tap(button(name));
  const read = () => phone.evaluate((key) => window[key], kind);
  await expect.poll(read).toBeTruthy();
  return read();
}

test("WebKit rolls, plays, shares by link, backs up, restores and reloads with no signal", async ({
  newPhone,
}, testInfo) => {
  test.slow();
  expect(hasWebKit, "CI must have WebKitWebDriver and Xvfb").toBe(true);
  // With no HTTP cache, only the service worker can answer once the host has gone.
  const host = await serve(readBuilt, { caching: "no-store" });
  try {
    const player = await newPhone(host.url);
    await player.tap('//*[contains(@class, "game")]//*[contains(@class, "about")]');
    await player.tap('//*[@class="scores"]//button[contains(@class, "stat")]');
    await expect.poll(() => player.read("[role=status]")).toMatch(/STR save/);
    const [name, rolled] = [await player.read("main h1"), await readHp(player)];
    await player.tap(stepper("Lower HP"));
    await hp(player).toBe(rolled - 1);
    await player.tap(button("Share"));

    const friend = await newPhone(await leaving(player, "Copy link", "copied"));
    await title(friend).toBe(name);
    await friend.tap(button("Keep this character"));
    await hp(friend).toBe(rolled - 1);
    const sheet = await friend.evaluate(() => location.href);
    await friend.goto(`${host.url}#/backup`);
    const backup = testInfo.outputPath("backup.json");
    await writeFile(backup, await leaving(friend, "Save a backup", "saved"));

    const spare = await newPhone(`${host.url}#/backup`);
    await spare.chooseFile('//label[contains(., "Restore a backup")]//input', backup);
    await spare.tap(button("Restore"));
    await spare.goto(sheet);
    await hp(spare).toBe(rolled - 1);

    await expect
      .poll(() => spare.evaluate(() => document.documentElement.dataset.offline))
      .toBe("ready");
    host.close();
    await spare.reload();
    await title(spare).toBe(name);
    await spare.tap(stepper("Raise HP"));
    await hp(spare).toBe(rolled);
    const overflow = await spare.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect(overflow).toBeLessThanOrEqual(0);
  } finally {
    host.close();
  }
});
