// A tap in an adventure of 500 places, all of them seen, with the CPU slowed four times.
import { chromium } from "@playwright/test";
import { launchOptions, phone } from "../chromium.js";
import { report } from "../report.js";
import { serve } from "../server.js";

const [PLACES, ACROSS, TAPS] = [500, 22, 15];

/** @param {number} key */
function place(key) {
  const exits = [key - 1, key + 1, key + ACROSS].filter((to) => to >= 1 && to <= PLACES);
  return `## ${key}. Hall of the ${key}th king

> Water drips on a floor of cracked green tiles.

3 skeletons guard an urn of 2d6 × 10 gp. A loose tile does d6 damage.

Exits: ${exits.join(", ")}
`;
}

const site = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await (await browser.newContext({ ...phone, serviceWorkers: "block" })).newPage();
  /** @param {string} name */
  const tapOn = (name) => page.getByRole("button", { name }).first().dispatchEvent("click");
  const keys = Array.from({ length: PLACES }, (_, place) => place + 1);
  await page.goto(`${site.url}#/campaigns`);
  for (const name of ["B/X Advanced", ...Array(4).fill("Roll a new"), "Explore", "Add your own"])
    await tapOn(name);
  const buffer = Buffer.from(`# The Deep\n\n${keys.map(place).join("\n")}`);
  await page
    .getByLabel("Open a file")
    .setInputFiles({ name: "deep.md", mimeType: "text/markdown", buffer });
  for (const name of ["Run it", "Start at"]) await tapOn(name);
  await page.evaluate((seen) => {
    const key = `hackpack:campaign:${localStorage["hackpack:local:campaign"]}`;
    const { body } = JSON.parse(localStorage[key]);
    body.campaign.expedition.visits[0].seen = seen;
    localStorage[key] = JSON.stringify({ v: 2, body });
  }, keys.map(String));
  await page.reload();
  await page.locator(".map").waitFor();
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  for (const label of ["Go to", "A turn passes"]) {
    const times = await page.evaluate(
      async ({ label, count }) => {
        const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        const times = [];
        for (let tap = 0; tap < count; tap++) {
          await painted();
          const start = performance.now();
          [...document.querySelectorAll(`[aria-label^="${label}"]`)].at(-1).click();
          await painted();
          times.push(performance.now() - start);
        }
        return times.sort((a, b) => a - b);
      },
      { label, count: TAPS },
    );
    report(`“${label}” among 500 places`, times[TAPS >> 1], "ms", 100);
  }
} finally {
  await browser.close();
  site.close();
}
