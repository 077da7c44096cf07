import { expect, test } from "./app.js";

test("a Black Sword wanderer goes from creation to a new level", async ({ app }) => {
  await app.roll("black-sword-hack", "Barbarian");
  await app.expectAccessible();
  await app.useRealDice();
  await app.reload();
  await app.tap(/^INT/);
  await app.faces(20, 1);
  await expect(app.result).toContainText("Doom drops to Ud4");
  await app.tap("Long rest");
  await expect(app.button(/^Doom/)).toContainText("Ud6");

  await app.fill("An adventure survived", "The Salt Queen's Ransom");
  await app.tap("Reach level 2", /^WIS/);
  await app.reload();
  await expect(app.main).toContainText("Level 2 Barbarian");
  await expect(app.main).toContainText("The Salt Queen's Ransom");
});

test("a Roll-Under cleric shops, falls, recovers and gains a level", async ({ app }) => {
  await app.roll("roll-under-hack", "Cleric");
  await app.expectAccessible();
  await expect(app.button("Ud6: Torches")).toBeVisible();
  await app.fill(/^Coins/, 450);
  await app.tap("Shop", "Buy Chain mail for 350", "Buy Large shield for 100");
  await app.page.goBack();
  await app.useRealDice();
  await app.reload();

  await app.tap("Take damage");
  await app.dialog.getByRole("textbox").fill("30");
  await app.page.keyboard.press("Enter");
  await expect(app.result).toContainText("AP 10 to 0");
  await app.tap(/^Out of Action: roll/);
  await app.faces(1, 3);
  await expect(app.result).toContainText("HP 0 to 3");

  await app.tap("Level up");
  await app.faces(5);
  await app.tap("WIS");
  await app.faces(1, 1, 1, 1, 1, 20, 1);
  await app.reload();
  await expect(app.main).toContainText("Level 2 Cleric");
  await expect(app.field(/^Level 1 slots/)).toHaveValue("1");
});

test("the referee fights a foe added by its level", async ({ app }) => {
  await app.campaign("Black Sword Hack");
  await app.tap("Roll a new wanderer");
  await app.open("table/fight");
  await app.main.getByText("Add a foe by Level").click();
  await app.tap("Add a foe of Level 2");
  await app.useRealDice();
  await app.reload();
  await app.tap("Attacker: Foe", /^Target: (?!Foe)/, /^Dodge/);
  await app.faces(19);
  await expect(app.result).toContainText("19 + 1 for a stronger foe = 20");
  await expect(app.result).toContainText("5 HP lost");
});

test("a Roll-Under warrior types in loot, and uses it", async ({ app }) => {
  await app.roll("roll-under-hack", "Warrior");
  await app.useRealDice();
  await app.reload();
  for (const line of ["Gosling", "Flail +1", "plate mail", "Healing potion", "Elven bow"]) {
    await app.fill("Add an item", line);
  }
  await expect(app.button("Attack: Flail +1")).toContainText("STR, d8+1");
  await expect(app.button("Attack: Gosling")).toHaveCount(0);
  await app.tap("Plays as Bow?");
  await app.reload();
  await expect(app.button("Attack: Elven bow")).toContainText("DEX, d8");
  await expect(app.field(/^AP/)).toHaveValue(/^(8|10)$/);

  await app.fill(/^HP/, 1);
  const name = await app.page.getByRole("heading", { level: 1 }).innerText();
  await app.tap("Use: Healing potion");
  await app.dialog.getByRole("button", { name }).click();
  await app.faces(3);
  await expect(app.result).toContainText("HP 1 to 4");
  await expect(app.main).toContainText("Used up");
});
