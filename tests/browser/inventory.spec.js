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
  "cairn",
  "knave",
  "mausritter",
  "24xx",
];

const PACKRATS = `# Packrats

## Game
- Slots: 4

## Character
- Name: Ida
- STR: 9
- HP: 4
- Gear: Pike (d8, Bulky); Biscuits (3)
`;

const row = (app, name) => app.main.locator(".row", { hasText: name });

for (const game of GAMES) {
  test(`charges are used, ticked and unticked in ${game}`, async ({ app }) => {
    await app.roll(game);
    await app.fill("Add an item", "Orb (5 charges)");
    const full = row(app, "Orb").locator(".dot.full");
    await expect(full).toHaveCount(5);
    await app.tap("Use: Orb");
    await expect(app.result).toContainText("Orb: 4 left");
    await app.tap("Spend Orb: 1 of 5");
    await expect(full).toHaveCount(3);
    await app.tap("Regain Orb: 5 of 5");
    await app.reload();
    await expect(full).toHaveCount(4);
    const { width, height } = await full.first().boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  });
}

test("a B/X adventurer eats, shoots and finds more in the shop", async ({ app }) => {
  await app.roll("bx-house-rules", "Magic-User");
  await expect(row(app, "Rations").locator(".dot.full")).toHaveCount(7);
  await app.tap("Use: Rations");
  await expect(app.result).toContainText("Rations: 6 left");
  await app.expectAccessible();

  await app.fill(/^gp/, 5);
  await app.tap("Shop");
  await app.fill("Search the shop", "arrows");
  await expect(app.main).not.toContainText("Crowbar");
  await app.tap("Buy Arrows for 5 gp", "Back to the sheet", "Use: Arrows");
  await expect(app.field("Left of Arrows")).toHaveValue("19");
});

test.describe("in a hurry", () => {
  test.use({ hurried: true });

  test("every quick tap on a dot counts", async ({ app }) => {
    await app.roll("dungeon-core");
    await app.fill("Add an item", "Figs (3)");
    await app.button("Spend Figs: 1 of 3").click({ clickCount: 3, delay: 40 });
    await expect(row(app, "Figs")).toContainText("Used up");
  });
});

test("a pack's slots show what fills them, and open an item's menu", async ({ app }) => {
  await app.open("hacks");
  await app.tap("Start from nothing");
  await app.fill("The hack", PACKRATS);
  await app.open("games");
  await app.tap(/^Packrats/, "Use: Biscuits");
  const slots = app.main.locator(".slot");
  await expect(slots).toHaveText(["Pike", "Biscuits●●○", "Empty"]);
  await app.expectAccessible();
  await app.tap("Slot: Pike", "Remove");
  await expect(slots).toHaveText(["Biscuits●●○", "Empty", "Empty", "Empty"]);
});
