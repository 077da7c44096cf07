import { expect, test } from "./app.js";

/** Picks a part of the generator from its table, with any further choices. */
async function pick(app, part, ...choices) {
  await app.tap("Edit", `Pick ${part}`, ...choices);
  await app.page.goBack();
}

test("second edition: a psyker bargains for a power and builds a gun", async ({ app }) => {
  await app.useRealDice();
  await app.roll("outlaw-merchant-2e");
  await pick(app, "Background", "Psyker", "Pyromancy");
  await app.fill(/\bHP\b/, 3);
  await app.tap(/^d10/, /^Drawback/);
  await expect(app.button(/^d10/)).toContainText("63%");
  await app.tap("Use Manipulate Flames");
  await app.faces(2);
  await expect(app.result).toContainText("HP 3 to 1");

  await app.tap("Weapon builder", "Boltgun", "+ Blast");
  await expect(app.main).toContainText("add 1 bad keyword");
  await app.tap("− Quirk");
  await app.fill("Quirk 1", "misfires on a 1");
  await app.tap("Rarity increase ×2");
  await expect(app.main).toContainText("Exotic");
  await app.tap("− Rarity increase ×2", "− Rarity increase");
  await expect(app.main).toContainText("Balanced.");
  await app.expectAccessible();
  await app.tap(/^Give it/, "Back to the sheet", "Attack with Boltgun");
  await app.faces(1, 1);
  await expect(app.result).toContainText("Misfire");
});

test("first edition: a psyker shops, and smites until it costs CHA", async ({ app }) => {
  await app.useRealDice();
  await app.roll("outlaw-merchant-1e");
  await pick(app, "Past Life", "Psyker", "Biomancy");
  await app.tap("Attack with Smite");
  await app.faces(5);
  await expect(app.field(/\bHP\b/)).toHaveValue("0");
  await app.tap("Attack with Smite");
  await app.faces(1, 3);
  await app.reload();
  await expect(app.main).toContainText("the next power costs d6 CHA");

  await app.tap("Gain");
  await app.dialog.getByRole("textbox").fill("2,000");
  await app.dialog.getByRole("textbox").press("Enter");
  await app.tap("Armoury");
  await app.fill("Search the armoury", "plasma");
  await expect(app.main).not.toContainText("Lasgun");
  await app.expectAccessible();
  await app.tap(/^Buy Plasma pistol/, "Back to the sheet");
  await app.fill(/\bHP\b/, 6);
  await app.tap("Full power with Plasma pistol");
  await app.faces(8, 3, 1, 1);
  await expect(app.result).toContainText("explodes");
});

test("a Lackey with no Cell stays with a master who is renamed", async ({ app }) => {
  await app.roll("outlaw-merchant-1e");
  await app.main.getByText("Full Rest, Deprived and more").click();
  await app.tap("Roll a Lackey", "Close the result", "Edit");
  await app.fill("Name", "Ulrike Thorn");
  await app.tap("Done", /In their service$/);
  await expect(app.button(/Their master$/)).toContainText("Ulrike Thorn");
  await app.tap(/^Promote/);
  await expect(app.result).toContainText("Gains");
});
