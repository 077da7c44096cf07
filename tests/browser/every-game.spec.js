// What must hold on every game's pages: they fit, they print and they can be read aloud.
import { expect, test } from "./app.js";

const GAMES = [
  "city-of-the-damned",
  "outlaw-merchant-2e",
  "outlaw-merchant-1e",
  "dungeon-core",
  "black-sword-hack",
  "roll-under-hack",
  "bx-house-rules",
  "hyperborea",
];

async function expectToFit(app) {
  const overflow = () => document.documentElement.scrollWidth - innerWidth;
  expect(await app.page.evaluate(overflow), app.page.url()).toBe(0);
}

async function pages(app, format) {
  const pdf = await app.page.pdf({ format });
  return pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;
}

/** Checks the page at 320 px, and again with its text doubled. */
async function check(app) {
  const textSize = (size) => document.documentElement.style.setProperty("font-size", size);
  await expectToFit(app);
  await app.expectAccessible();
  await app.page.evaluate(textSize, "200%");
  await expectToFit(app);
  await app.page.evaluate(textSize, "");
}

test.use({ viewport: { width: 320, height: 640 } });

for (const [place, game] of GAMES.entries()) {
  test(`${game} fits a small phone and prints on one page`, async ({ app }) => {
    await app.page.emulateMedia({ colorScheme: place % 2 ? "dark" : "light" });
    await app.roll(game);
    await check(app);
    expect([await pages(app, "A4"), await pages(app, "Letter")]).toEqual([1, 1]);
    await app.tap(/^Start a/);
    await check(app);
    await app.place("Table");
    await app.tap("Add foes");
    await app.main.locator(".bestiary button").first().click();
    await app.tap(/^Target/);
    await app.page
      .getByRole("button", { name: /^Attacker/ })
      .last()
      .click();
    await check(app);
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`the other pages fit a small phone in the ${colorScheme} theme`, async ({ app }) => {
    test.slow();
    await app.page.emulateMedia({ colorScheme });
    await app.roll(GAMES[0]);
    await app.tap(/^Start a/, "Edit");
    await check(app);
    const table = ["table/party", "table/log", "table/rules", "table/setup", "campaigns"];
    for (const route of [...table, "games", "characters", "library", "credits", "bin"]) {
      await app.open(route);
      await check(app);
    }
  });
}

test("the longest new sheet, a B/X thief's, prints on one page", async ({ app }) => {
  await app.roll("bx-house-rules", "Thief");
  expect([await pages(app, "A4"), await pages(app, "Letter")]).toEqual([1, 1]);
});

test("twenty spares print on a few pages", async ({ app }) => {
  await app.open(`spares/${GAMES[0]}`);
  await app.fill("How many", 20);
  await app.tap("Roll");
  await expect(app.page.getByRole("button", { name: /^Keep / })).toHaveCount(20);
  expect(await pages(app, "A4")).toBeLessThanOrEqual(4);
});
