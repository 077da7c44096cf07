// Playwright drives only its own build of Firefox, so Puppeteer drives the one that people have.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { onPath, phone, TAP_GAP } from "../chromium.js";
import { serve } from "../server.js";

const executablePath = onPath("firefox") ?? onPath("firefox-esr");
test.skip(!executablePath && !process.env.CI, "Neither firefox nor firefox-esr is on the PATH.");

test("Firefox rolls, plays, reloads and carries on with no signal", async () => {
  test.slow();
  expect(executablePath, "CI must have Firefox").toBeDefined();
  const host = await serve();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: phone.viewport,
    // With no HTTP cache, only the service worker can answer once the host has gone.
    extraPrefsFirefox: { "browser.cache.disk.enable": false, "browser.cache.memory.enable": false },
  });
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    const tap = (selector) => sleep(TAP_GAP).then(() => page.locator(selector).click());
    const read = (selector, property = "textContent") =>
      page.$eval(selector, (element, name) => element[name], property).catch(() => undefined);
    const hp = () => read("input[aria-label^='HP of']", "value").then(Number);

    // It needs the rest of the app. Firefox would report a fetch that a reload cut short.
    const visitDice = async () => {
      await tap("nav a[href='#/dice']");
      await expect.poll(() => read("main h1")).toBe("Dice");
      await page.goBack();
    };

    await page.goto(host.url);
    await tap(".game .about");
    await tap(".scores button.stat");
    await expect.poll(() => read("[role=status]")).toMatch(/STR save/);
    const [name, rolled] = [await read("main h1"), await hp()];
    await tap("[aria-label^='Lower HP']");
    const hurt = rolled - 1;
    await expect.poll(hp).toBe(hurt);

    await page.waitForSelector("html[data-offline=ready]");
    await visitDice();
    await page.reload();
    await expect.poll(hp).toBe(hurt);
    await visitDice();

    host.close();
    await page.reload();
    await expect.poll(() => read("main h1")).toBe(name);
    await tap("[aria-label^='Raise HP']");
    await expect.poll(hp).toBe(rolled);
    await visitDice();
    expect(
      await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    ).toBeLessThanOrEqual(0);
    // Firefox asks for the Home Screen's icon too, which is not kept for offline use.
    expect(faults.filter((fault) => !fault.includes("icon-180.png"))).toEqual([]);
  } finally {
    host.close();
    await browser.close();
  }
});
