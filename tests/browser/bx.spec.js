import { expect, test } from "./app.js";

/** Sets fields on the Edit page of the open sheet. */
async function edit(app, values) {
  await app.tap("Edit");
  for (const [label, value] of Object.entries(values)) await app.fill(label, value);
  await app.tap("Done");
}

async function answer(app, value) {
  const field = app.dialog.getByRole("textbox");
  await field.fill(String(value));
  await field.press("Enter");
}

async function join(app, way, values) {
  await app.open("table/party");
  await app.main.getByText("Other ways to roll").click();
  await app.tap(way, "Open their sheet");
  await edit(app, values);
}

async function addFoes(app, first, second) {
  await app.open("table");
  await app.addFoes(first);
  await app.addFoes(second);
}

test("a fighter falls, bleeds and is saved while a cleric's skeletons count down", async ({
  app,
}) => {
  await app.useRealDice();
  await app.campaign("B/X Advanced House Rules");
  await join(app, "Fighter", { Name: "Algora", "Max HP": 4 });
  await join(app, "Cleric", { Name: "Gog", Level: 2, Alignment: "Chaotic" });
  await addFoes(app, "2 skeletons: HD 1, AC 7, HP 4, undead", "Wolf: HD 2+2, AC 7, bite d6");

  await app.tap("Attacker: Gog", "Target: Skeleton 1", "All 2 undead");
  await app.faces(3, 4);
  await expect(app.result).toContainText("Commanded for 2 turns");

  await app.tap("Attacker: Wolf", "Target: Algora", /^Bite/);
  await app.faces(20, 4);
  await expect(app.result).toContainText("Algora: HP 4 to 0, dying");
  await app.tap("Next round", "Next round");
  await expect(app.result).toContainText("Algora: HP 0 to -1, dying");
  await app.reload();
  await app.tap("Next round", "Aid Algora");
  await expect(app.result).toContainText("Algora stops bleeding at HP -2");
  await app.tap("Next round");
  await expect(app.result).not.toContainText("Algora");
  await app.expectAccessible();

  await app.tap("A turn passes");
  await expect(app.main.getByText("Commanded", { exact: true })).toHaveCount(2);
  await app.tap("A turn passes");
  await app.faces(6);
  await expect(app.result).toContainText("Skeleton 1 flees. Skeleton 2 flees.");

  await app.tap(/^Algora/, "Heal");
  await answer(app, 4);
  await app.faces(4);
  await expect(app.result).toContainText("HP -2 to 2. A coma for 4 turns, then 7 days' rest.");
  await expect(app.button("Coma: remove")).toBeVisible();
});

test("a magic-user shops, meets a language, gains a level and casts", async ({ app }) => {
  await app.useRealDice();
  await app.roll("bx-house-rules", "Magic-User");
  await app.expectAccessible();
  await edit(app, { INT: 16, gp: 12, "spells 2": "Shield" });
  await app.tap("Shop", "Buy Crowbar for 10 gp");
  await expect(app.result).toContainText("gp 12 to 2");
  await app.page.goBack();

  await app.main.getByText("Meet a language").click();
  await app.fill("Language met", "Ogre");
  await app.faces(3);
  await expect(app.main).toContainText("Common, Ogre");

  await app.tap("Add XP");
  await expect(app.field("Your number")).toBeFocused();
  await answer(app, 2300);
  await app.tap("Level up");
  await app.faces(4);
  await expect(app.result).toContainText("Level 2");

  await app.tap("Cast Shield");
  await expect(app.result).toContainText("Shielded: 2 turns");
  await expect(app.button("Cast Shield")).toBeHidden();
  await app.tap("Choose spells");
  await expect(app.main).toContainText("1 of 2 prepared");
});

test("an assassin is made as a custom class, and kills only a person", async ({ app }) => {
  await app.useRealDice();
  await app.campaign("B/X Advanced House Rules");
  await app.main.getByText("Other ways to roll").click();
  await app.tap("Custom class");
  await answer(app, "Assassin");
  await app.tap("Thief");
  await answer(app, 3);
  await answer(app, 4);
  await app.tap("Open their sheet");
  await expect(app.page.getByText(/Assassin 3/).first()).toBeVisible();
  await edit(app, { Name: "Vesper" });
  await addFoes(app, "Troll: HD 6+3, humanoid", "Ogre: HD 4+1, HP 30, humanoid");
  await app.tap("Attacker: Vesper", "Target: Troll", "Assassinate");
  await expect(app.page.getByText(/^Only humans/)).toBeVisible();
  await app.tap("Target: Troll", "Target: Ogre", /^(Short sword|Dagger)/);
  await app.faces(20, 9);
  await expect(app.result).toContainText("Ogre is dead");
});

test("a spell from the sheet finds its target, the dead are warned, and the XP waits", async ({
  app,
}) => {
  await app.useRealDice();
  await app.campaign("B/X Advanced House Rules");
  await join(app, "Magic-User", { Name: "Ilse" });
  await addFoes(app, "2 orcs: HD 1, HP 3, XP 10, club d6");
  await app.fill("Add a timer", "Torch 1 hour");
  await expect(app.result).toContainText("Torch: 1 hour, counted as 6 turns.");

  await app.tap(/^Ilse/, "Choose spells");
  await app.fill("Prepare a spell of your own", "Magic Missile");
  await app.tap(/^Back/, "Cast Magic Missile");
  await app.dialog.getByRole("button", { name: "Orc 2" }).click();
  await expect(app.dialog).toContainText("Ilse: roll d6+1");
  await app.faces(6);
  await expect(app.result.locator(".verdict")).toContainText("Orc 2 is dead");

  await app.place("Table");
  await app.tap("Attacker: Orc 2", "Target: Ilse", /^Club/);
  await expect(app.dialog).toContainText("Orc 2 is dead. Go ahead anyway?");
  await app.tap("No", "End the fight", "Close the result");
  await app.reload();
  await app.expectAccessible();
  await app.tap("Share 10 XP");
  await answer(app, 10);
  await expect(app.result).toContainText("Ilse: 10 at");
  await expect(app.button("Share 10 XP")).toBeHidden();
});

test("typed loot is read, corrected and used, and AC is set by hand", async ({ app }) => {
  await app.useRealDice();
  await app.roll("bx-house-rules", "Magic-User");
  await edit(app, { DEX: 10, STR: 10 });
  for (const line of ["Longsword +1", "Elven chain mail", "Potion of healing"]) {
    await app.fill("Add an item", line);
  }
  await expect(app.button("Attack with Longsword +1")).toContainText("+1, d8+1");
  await expect(app.button(/^AC/)).toContainText("9 [10]");
  await app.tap("Plays as Chainmail?");
  await app.reload();
  await expect(app.button(/^AC/)).toContainText("5 [14]");

  await app.tap(/^AC/);
  await answer(app, 2);
  await expect(app.button(/^AC/)).toContainText(/2 \[17\].*set by hand/);
  await app.expectAccessible();
  await app.tap(/^AC/, "Let the rules work it out");
  await expect(app.button(/^AC/)).toContainText("5 [14]");

  await app.tap("Use: Potion of healing", "Someone else");
  await app.faces(4);
  await expect(app.result).toContainText("They regain 5 HP");
  await expect(app.button("Use: Potion of healing")).toBeHidden();
});

test("a cleric holds an orc until the spell runs out", async ({ app }) => {
  await app.useRealDice();
  await app.campaign("B/X Advanced House Rules");
  await join(app, "Cleric", { Name: "Gog", Level: 4 });
  await app.tap("Choose spells", "Prepare Hold Person");
  await addFoes(app, "Orc: HD 1, HP 4, humanoid", "Wolf: HD 2, HP 9");
  await app.tap("Attacker: Gog", "Target: Orc");
  await app.page.getByText("Spells, damage and modifier").click();
  await app.tap(/^Hold One Person/);
  await app.faces(17);
  await expect(app.result).toContainText("Orc: Paralysed");
  await app.tap("A day passes");
  await app.faces(6);
  await expect(app.result).toContainText("No longer Paralysed");
});
