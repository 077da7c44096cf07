import { expect, test } from "./app.js";

const GAME = "city-of-the-damned";

test("a new mercenary's abilities, HP and weapon fit the first screen", async ({ app }) => {
  await app.roll(GAME);
  for (const control of [/^STR/, "Take damage", /^Attack with/]) {
    await expect(app.button(control)).toBeInViewport({ ratio: 1 });
  }
  await app.expectAccessible();
});

test("a mercenary fires, is scarred, falls and is tended", async ({ app }) => {
  await app.useRealDice();
  await app.roll(GAME, "Lord Tobias Marquandt");

  await app.tap("Attack with Ornate blunderbuss");
  await app.faces(4);
  await app.tap("2");
  await app.faces(6);
  await expect(app.result).toContainText("4, 6 damage");
  await expect(app.main).toContainText("Unloaded");

  await app.tap("Take damage", "Take 5 damage");
  await expect(app.result).toContainText("Cracked ribs");
  await app.tap("Take damage", "Take 4 damage");
  await app.faces(10);
  await expect(app.result).toContainText("STR 12 to 9");
  await app.reload();
  await expect(app.main).toContainText("Cannot act until tended");

  await app.tap("Healed: Cracked ribs");
  await app.faces(3, 4);
  await app.tap(/^Tended/);
  await expect(app.field(/\bHP\b/)).toHaveValue("7");
  await expect(app.button("Attack with Ornate blunderbuss")).toBeVisible();
});

test("a typed item works, and conditional Armour asks one question", async ({ app }) => {
  await app.roll(GAME, "Sander van Okker");
  await app.fill("Add an item", "Saint's jawbone (d4, hums)");
  await app.tap("Attack with Saint's jawbone");
  await expect(app.result).toContainText(/[1-4] damage/);
  await app.fill("Add an item", "Pavise (Armour 2 against ranged)");
  await app.tap("Take damage", "Take 5 damage", "Ranged: Armour 2");
  await expect(app.field(/\bHP\b/)).toHaveValue("3");
});

test("a company pays down its debt and hires a Lackey, who is promoted", async ({ app }) => {
  await app.roll(GAME, "Sander van Okker");
  await app.tap("Start a company");
  await expect(app.main).toContainText("50gc");
  await app.tap("Pay off");
  await app.dialog.getByRole("textbox").fill("3gc 7s 5p");
  await app.dialog.getByRole("textbox").press("Enter");
  await expect(app.main).toContainText("46gc 12s 7p");

  await app.tap("Roll a Lackey", "Open their sheet");
  await expect(app.field(/\bHP\b/)).toHaveValue("1");
  await app.tap("Promote to a full character");
  await expect(app.result).toContainText("Promoted");
  await expect(app.main).toContainText("Reikland");
});

test("a Rival is fought as a foe, and outlasts the fight", async ({ app }) => {
  await app.roll(GAME, "Sander van Okker");
  await app.tap("Start a company", "Roll a Rival", "Open their sheet");
  await expect(app.button("Take damage")).toBeVisible();
  const rival = await app.title.textContent();
  await app.open("table/party");
  await expect(app.main).toContainText("Sander van Okker");
  await expect(app.main).toContainText(`Rivals${rival}`);

  await app.open("table");
  await expect(app.button(`Target: ${rival}`)).toBeHidden();
  await app.tap("Rivals join in");
  await expect(app.main.locator(".fighters").first()).toContainText(rival);
  await app.tap("Attacker: Sander van Okker", `Target: ${rival}`, /^Ancestral sword d6/);
  await app.tap("End the fight");
  await expect(app.button(`Target: ${rival}`)).toBeHidden();
  await expect(app.button("Clear the marks")).toBeHidden();
  await app.tap("Rivals join in");
  await expect(app.button(`Target: ${rival}`)).toBeVisible();
});

test("typed loot is read, drunk and corrected, and Armour is set by hand", async ({ app }) => {
  await app.useRealDice();
  await app.roll(GAME, "Sander van Okker");
  await app.field("Add an item").fill("Silver cup (worth d6 gc)");
  await expect(app.main).toContainText("Only a note: worth d6 gc");
  await app.fill("Add an item", "Longbow");
  await expect(app.button("Attack with Longbow")).toBeVisible();
  await app.fill("Add an item", "Gromril breastplate");
  await app.tap("Plays as Heavy armour?");
  await expect(app.main).toContainText("as Heavy armour");

  await app.tap(/^Armour/);
  await app.dialog.getByRole("textbox").fill("2");
  await app.dialog.getByRole("textbox").press("Enter");
  await app.reload();
  await expect(app.button(/^Armour/)).toContainText("set by hand");
  await app.tap("Take damage", "Take 11 damage");
  await app.faces(1);
  await expect(app.result).toContainText("STR 8 to 5");

  await app.fill("Add an item", "Tonic (heals d6 STR)");
  await app.tap("Use: Tonic", "Sander van Okker");
  await app.faces(2);
  await expect(app.result).toContainText("STR 5 to 7");
  await expect(app.button("Refill: Tonic")).toBeVisible();
});
