import { expect, test } from "./app.js";

test("an adventurer faces a Formless Spawn", async ({ app }) => {
  await app.useRealDice();
  await app.campaign("Hyperborea");
  await app.main.getByText("Other ways to roll").click();
  await app.tap("Ralibar Vooz");
  await app.open("table");
  await app.tap("Add foes", /^Formless Spawn/);
  await expect(app.field("Might of Formless Spawn")).toHaveValue(/^([5-9]|10)$/);
  await app.fill("Might of Formless Spawn", 7);

  await app.tap(/^Roll fear/);
  await app.faces(1);
  await app.tap("Spend 1 Might and stand");
  await expect(app.field("Might of Ralibar Vooz")).toHaveValue("9");

  await app.tap("Attacker: Ralibar Vooz", "Target: Formless Spawn", "Fitting trait");
  await app.fill("Effort", 2);
  await expect(app.button(/^Bronze broadsword/)).toContainText("72%");
  await app.expectAccessible();
  await app.tap(/^Bronze broadsword/);
  await app.faces(4, 5);
  await expect(app.result).toContainText("Formless Spawn: Might 7 to 5.");
  await expect(app.field("Effort")).toHaveValue("0");

  await app.tap("Attacker: Formless Spawn", "Target: Ralibar Vooz", /^Attack\s*\d/);
  await app.faces(3, 3);
  await expect(app.result).toContainText("Ralibar Vooz: Might 7 to 6.");

  await app.reload();
  await app.tap("Next round");
  await app.faces(1);
  await app.tap("Flee");
  await expect(app.result).toContainText("Ralibar Vooz flees.");
});

test("a sorcerer casts, rests, reads the map and goes mad", async ({ app }) => {
  await app.useRealDice();
  await app.roll("hyperborea", "Sorcerer");
  await expect(app.main.locator(".prose .strong")).toHaveCount(3);
  await app.expectAccessible();
  await app.tap(/^Levitate with a companion/, "Rest");
  await app.faces(1);
  await expect(app.result).toContainText("Might 8 to 9.");

  await app.tap("Gazetteer");
  await app.expectAccessible();
  await app.tap("Oggon-Zhai");
  await expect(app.dialog).toContainText("black temple");
  await app.page.keyboard.press("Escape");
  await expect(app.dialog).toBeHidden();
  await app.tap(/^Madness/);
  await app.faces(4, 4);
  await expect(app.result).toContainText("Goes mad");
});
