// A printed sheet can be played from paper.
import { expect, test } from "./app.js";

/** Each game, and the ways to roll it that give different sheets. */
const GAMES = {
  "city-of-the-damned": ["", "Lackey"],
  "outlaw-merchant-2e": ["", "", ""],
  "outlaw-merchant-1e": ["", "", ""],
  "dungeon-core": ["Warrior", "Rogue"],
  "black-sword-hack": ["", "", ""],
  "roll-under-hack": ["Warrior", "Cleric", "Conjurer"],
  "bx-house-rules": ["Fighter", "Magic-user", "Thief", "Elf"],
  hyperborea: ["", "", "", ""],
  cairn: ["", ""],
  knave: ["", ""],
  mausritter: ["", ""],
  "24xx": ["", "", ""],
};

/** Runs in the page: remembers what the screen tells a player, be it on a button or in a row. */
function readScreen() {
  const telling = ".row .words > span, .stat span, .dial input, .button .note, .traits span";
  const chanceAlone = /^[<>]?\d+%/;
  window.told = [...document.querySelectorAll(`main .body :is(${telling})`)].filter(
    (element) =>
      element.checkVisibility() &&
      !element.closest(".screen-only, .draft") &&
      !chanceAlone.test(element.textContent),
  );
  // A fold is not printed, so any die in one must be somewhere else too.
  const folds = [...document.querySelectorAll("main details span")];
  window.folded = folds.flatMap((span) => span.textContent.match(/\b\d*d\d+\b/g) ?? []);
  return window.told.length;
}

/** Runs in the page: what `readScreen` saw and paper lacks. */
function unprinted() {
  const printed = [...document.querySelectorAll("main span")].filter((span) =>
    span.checkVisibility(),
  );
  const paper = printed.map((span) => span.textContent).join(" ");
  const hidden = window.told.filter((element) => !element.checkVisibility());
  return [
    ...hidden.map((element) => element.ariaLabel ?? element.textContent),
    ...window.folded.filter((die) => !paper.includes(die)),
  ];
}

async function pageCount(app, format) {
  const pdf = await app.page.pdf({ format });
  return pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;
}

for (const [game, ways] of Object.entries(GAMES)) {
  test(`${game}: paper holds what the screen does, on one page`, async ({ app, page }) => {
    for (const way of ways) {
      await page.emulateMedia({ media: null });
      const name = await app.roll(game, way);
      expect(await page.evaluate(readScreen)).toBeGreaterThan(10);
      await page.emulateMedia({ media: "print" });
      expect.soft(await page.evaluate(unprinted), name).toEqual([]);
      expect.soft(await pageCount(app, "Letter"), name).toBe(1);
    }
  });

  test(`${game}: spares outlast a reload, and start on the first page`, async ({ app, page }) => {
    await app.open(`spares/${game}`);
    const spares = page.locator(".spare");
    await expect(spares).toHaveCount(6);
    const rolled = await spares.allTextContents();
    await app.reload();
    await expect(spares).toHaveText(rolled);
    await page.emulateMedia({ media: "print" });
    await expect(app.title).toBeHidden();
    // Three stand side by side, and none is taller than a page.
    expect(await pageCount(app, "Letter")).toBeLessThanOrEqual(2);
  });
}

test("a Rogue has room on paper for the Mission, which is not printed", async ({ app, page }) => {
  await app.roll("dungeon-core", "Rogue");
  const room = app.main.locator(".write-in");
  await expect(room).toBeHidden();
  await page.emulateMedia({ media: "print" });
  await expect(room).toHaveText("Mission (secret)");
  expect((await room.boundingBox()).height).toBeGreaterThan(60);
  await expect(app.main.locator(".secret")).toBeHidden();
});
