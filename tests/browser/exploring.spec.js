import { expect, test } from "./app.js";
import { copied } from "./transfer.js";

const BX = "B/X Advanced House Rules";
const BARROW = `# The <i>Barrow
Check: every 6 turns on Callers

## Callers (d2)
1. 3 skeletons, rattling
2. Three skeletons, singing

## 1. Porch
A passage leads to 2.

## 2. <img src=x onerror=alert(1)> Hall
An urn holds 300 gp.

Exits: 1, 3 (secret)

## 3. Vault
The king lies here.
`;

/** A party of three, each with torches and a week's food, and a counter of taps from now on. */
async function party(app) {
  await app.campaign(BX);
  await app.tap(/^Roll a new/, /^Roll a new/, /^Roll a new/);
  await app.page.evaluate(() => {
    for (const [key, text] of Object.entries(localStorage)) {
      const record = key.startsWith("hackpack:sheet:") && JSON.parse(text);
      if (record?.body?.sheet.is !== "character") continue;
      record.body.sheet.items = [{ line: "Torches (6)" }, { line: "Rations (7 days)" }];
      localStorage[key] = JSON.stringify(record);
    }
  });
  await app.reload();
  await app.page.evaluate(() => addEventListener("click", () => window.taps++, true));
}

async function taps(app, play) {
  await app.page.evaluate(() => Object.assign(window, { taps: 0 }));
  await play();
  return app.page.evaluate(() => window.taps);
}

async function tapOnMap(app, key) {
  const box = await app.page.locator(".map text").getByText(key, { exact: true }).boundingBox();
  await app.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}

async function run(app, text) {
  await app.open("adventures");
  await app.fill("Paste an adventure", text);
  await app.tap("Add it");
  await expect(app.main).toContainText("no problems");
  await app.tap("Run it");
}

const spent = (app, item) =>
  app.page.evaluate((item) => {
    const sheets = Object.entries(localStorage).filter(([key]) =>
      key.startsWith("hackpack:sheet:"),
    );
    const items = sheets.flatMap(([, text]) => JSON.parse(text).body.sheet.items ?? []);
    return items.filter(({ line }) => line.startsWith(item)).map(({ marks }) => marks?.[0][1] ?? 0);
  }, item);

test("an evening of travel, dungeon, fight and loot takes few taps", async ({ app }) => {
  await party(app);
  await app.tap("Explore", /Ready to play tonight/, /^Start at/);
  const travel = await taps(app, async () => {
    for (let day = 0; day < 3; day++) {
      await app.page
        .getByRole("button", { name: /^Go to/ })
        .last()
        .click();
      await app.tap("A day passes");
    }
  });
  await expect(app.page.locator(".clock")).toContainText("Day 4");
  expect(await spent(app, "Rations")).toEqual([3, 3, 3]);

  await run(app, BARROW);
  await app.tap(/^Start at/);
  const turns = await taps(app, () => app.tap(/^Light Torches/, ...Array(6).fill("A turn passes")));
  expect((await spent(app, "Torches")).sort()).toEqual([0, 0, 2]);

  const encounter = await taps(app, () => app.tap("Meet 3 × Skeleton"));
  await expect(app.result).toContainText("reaction");
  await expect(app.field("Round")).toHaveValue("1");
  await expect(app.main).toContainText("Skeleton 3");
  await app.tap("End the fight");

  const loot = await taps(app, () =>
    app.tap("Explore", /^Go to 2/, "Stash 300 gp", "Split it and award XP"),
  );
  await expect(app.result).toContainText("100 gp each");
  await expect(app.result).toContainText(/XP 0 to \d+/);
  expect({ travel, turns, encounter, loot }).toEqual({
    travel: 6,
    turns: 7,
    encounter: 1,
    loot: 4,
  });

  await app.tap("Log");
  const recap = await copied(app, /^Copy a recap/);
  expect(recap).toMatch(/Porch.*\nFoes: 3 × Skeleton \(met\)\.\nLoot: 300 gp\./);
});

test("the map zooms, pans and takes taps, and an adventure's text stays text", async ({ app }) => {
  await app.campaign(BX);
  await run(app, BARROW);
  const map = app.page.getByRole("img", { name: "Map of The <i>Barrow" });
  await expect(map).toHaveAttribute("viewBox");
  await tapOnMap(app, "2");
  await expect(app.main.getByRole("heading", { name: /<img src=x/ })).toBeVisible();
  await expect(app.main.locator("img, i")).toHaveCount(0);

  const view = async () => (await map.getAttribute("viewBox")).split(" ").map(Number);
  const whole = await view();
  await app.tap("Zoom in", "Zoom in");
  const near = await view();
  expect(near[2]).toBeLessThan(whole[2] / 1.5);
  const { x, y } = await map.boundingBox();
  await app.page.mouse.move(x + 150, y + 120);
  await app.page.mouse.down();
  await app.page.mouse.move(x + 60, y + 40, { steps: 4 });
  await app.page.mouse.up();
  expect((await view()).slice(0, 2)).not.toEqual(near.slice(0, 2));
  await expect(app.main.getByRole("heading", { name: /Hall/ })).toBeVisible();

  await app.tap("Players' map");
  await expect(app.page.locator(".map text")).toHaveText(["2"]);
  await expect(app.page.locator(".map .secret")).toHaveCount(0);
});

test("an adventure prints its whole map with its key", async ({ app }) => {
  await app.open("adventures/ruin");
  await app.tap("Zoom in");
  await app.page.emulateMedia({ media: "print" });
  await app.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  const map = app.page.locator(".map svg");
  await expect(map).toHaveAttribute("viewBox", await map.getAttribute("data-bounds"));
  await expect(app.main.getByRole("heading", { name: /^10 / })).toBeVisible();
  await expect(app.button("Zoom in")).toBeHidden();
});
