import { expect, test } from "./app.js";
import { copied, downloaded, GAME } from "./transfer.js";

test("make a mercenary, fight, undo and reload", async ({ app }) => {
  await app.open();
  await app.tap(/^City of the Damned/);
  await expect(app.button("Edit")).toBeVisible();
  const [name, hp] = [await app.title.textContent(), app.field(/\bHP\b/)];
  await app.fill(/\bHP\b/, 9);
  await app.fill("Add an item", "Cudgel (d6)");
  await app.tap("Attack with Cudgel");
  await expect(app.result).toContainText(name);
  await app.tap(/^Lower HP/);
  await expect(hp).toHaveValue("8");
  await app.tap("Undo");
  await expect(hp).toHaveValue("9");
  await app.field("Notes").pressSequentially("Owes the ferr");
  await app.reload();
  await expect(app.title).toHaveText(name);
  await expect(hp).toHaveValue("9");
  await expect(app.field("Notes")).toHaveValue("Owes the ferr");
});

test("a number that is refused is wiped from its row in a fight", async ({ app }) => {
  await app.campaign("City of the Damned");
  await app.tap("Fight");
  await app.addFoes("Ogre: STR 17, 9HP");
  await app.fill("HP of Ogre", "lots");
  await expect(app.result).toContainText("lots");
  await expect(app.field("HP of Ogre")).toHaveValue("9");
  await app.tap("Lower HP of Ogre");
  await expect(app.field("HP of Ogre")).toHaveValue("8");
});

test("a referee runs a whole evening", async ({ app, another }) => {
  await app.useRealDice();
  await app.campaign("City of the Damned");
  await app.tap("Setup");
  await app.fill("Campaign name", "Ash Wednesday");
  await app.fill("Referee's notes", "The Bailiff is the comet");
  await app.page.getByRole("switch", { name: /^A buckler adds/ }).check();
  await app.tap("Invite players");

  const player = await another();
  await player.page.goto(await copied(app, "Copy link"));
  await player.tap(/^Join and roll/);
  await player.tap("Edit");
  await player.fill("Name", "Greta");
  await player.fill("Max HP", 6);
  await player.fill("Add an item", "Maul (d12)");
  await player.tap("Done", "Share");
  expect(await player.page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Bailiff");
  await app.page.goto(await copied(player, "Copy link"));
  await app.tap("Keep this character");

  await app.place("Table");
  await expect(app.title).toHaveText("Ash Wednesday");
  await app.addFoes("6 ghouls: STR 8, 3HP, thick hide (Armour 1), claws (d6)");
  await expect(app.page.getByRole("button", { name: /^Target: Ghoul/ })).toHaveCount(6);
  await app.tap("Attacker: Greta", "Target: Ghoul 2");
  await expect(app.button(/^Maul/)).toContainText(/\d+% to drop/);
  await app.expectAccessible();

  // The reload falls between the damage and the save.
  await app.tap(/^Maul/);
  await app.faces(7);
  await expect(app.dialog).toContainText("d20");
  await app.reload();
  await app.faces(15);
  await expect(app.result).toContainText("STR 8 to 5");
  await expect(app.field("HP of Ghoul 2")).toHaveValue("0");

  await app.tap("Attacker: Ghoul 1", "Attacker: Ghoul 3", "Target: Greta", /^Gang up/);
  await app.faces(2, 5);
  await expect(app.field("HP of Greta")).not.toHaveValue("6");
  await app.tap("Undo");
  await expect(app.field("HP of Greta")).toHaveValue("6");
  await app.tap("Next round");

  await app.place("Dice");
  await app.place("Table");
  await expect(app.field("Round")).toHaveValue("2");
  await app.tap("End the fight", "Log");
  await app.fill("Add a note", "They fled to the *crater*");
  const log = await downloaded(app, "Save as Markdown");
  for (const line of ["# Ash Wednesday", "6 × Ghoul", "STR 8 to 5", "Undone:", "\\*crater\\*"]) {
    expect(log).toContain(line);
  }
  expect(log).not.toContain("Bailiff");
});

test("the rules are searched as you type, and a table rolls where it is read", async ({ app }) => {
  await app.open(`rules/${GAME}`);
  await app.field("Search the rules").pressSequentially("BLUNDER");
  await app.tap(/^Weapon/, "Roll Weapon");
  await expect(app.dialog.locator(".result")).toContainText(/\(d[68]/);
  await app.expectAccessible();
  await app.page.keyboard.press("Escape");
  await expect(app.dialog).toBeHidden();
});

test("the screen is kept awake once asked", async ({ app }) => {
  await app.page.addInitScript(() => {
    window.locks = [];
    navigator.wakeLock.request = async (kind) => {
      window.locks.push(kind);
      return { release: () => window.locks.pop() };
    };
  });
  await app.open("library");
  const awake = app.page.getByRole("switch", { name: "Keep the screen awake" });
  await awake.check();
  await expect.poll(() => app.page.evaluate(() => window.locks)).toEqual(["screen"]);
  await awake.uncheck();
  await expect.poll(() => app.page.evaluate(() => window.locks)).toEqual([]);
});
