// Draws docs/screenshot.png from the built site: four phone screens side by side.
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions, phone } from "./chromium.js";
import { serve } from "./server.js";

const site = await serve();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ ...phone, deviceScaleFactor: 1.5 });
/** @type {string[]} */
const screens = [];

/** @param {...string} names */
async function tap(...names) {
  for (const name of names) await page.getByRole("button", { name }).first().dispatchEvent("click");
}

/** @param {"light" | "dark"} colorScheme */
async function capture(colorScheme) {
  await page.emulateMedia({ colorScheme });
  await page.mouse.move(0, 0);
  await page.waitForLoadState("networkidle");
  await page.waitForTimeout(500);
  await page.evaluate(() => document.fonts.ready.then(() => scrollTo(0, 0)));
  screens.push((await page.screenshot()).toString("base64"));
}

await page.goto(site.url);
await page.getByRole("button", { name: "City of the Damned" }).first().waitFor();
await capture("light");

await tap("More ways to start: City", "Sander van Okker", "Attack with");
await capture("dark");

await page.goto(`${site.url}#/campaigns`);
await tap("B/X Advanced House Rules", "Roll a new", "Roll a new", "Roll a new");
await page.goto(`${site.url}#/table`);
for (const foes of ["2 skeletons", "2 goblins", "ogre"]) {
  await tap("Add foes");
  await page.getByLabel("Find a foe").fill(foes);
  await tap("Add as typed");
}
await tap("Target: Ogre");
await page.getByRole("button", { name: "Attacker" }).last().dispatchEvent("click");
await capture("light");

await page.goto(`${site.url}#/campaigns`);
await tap("City of the Damned", "Explore", "The House of Arrears", "Start at");
await capture("dark");

const sheet = await browser.newPage({ viewport: { width: 1510, height: 746 } });
const style = "width:360px;border:3px solid #1d1813;border-radius:18px";
const pictures = screens.map((png) => `<img style="${style}" src="data:image/png;base64,${png}">`);
await sheet.setContent(
  `<body style="margin:0;display:flex;justify-content:space-between">${pictures.join("")}`,
);
const path = fileURLToPath(new URL("../docs/screenshot.png", import.meta.url));
await sheet.screenshot({ path, omitBackground: true });
await browser.close();
site.close();
