// Walks that between them reach every screen. Each calls `see` wherever there is one to look at.
import { expect } from "./app.js";
import { chooseBackup, copied, downloaded, GAME } from "./transfer.js";

/** Each game's id, and the tools that open from its sheet. */
export const GAMES = {
  "city-of-the-damned": [],
  "outlaw-merchant-2e": ["weapon", "armour"],
  "outlaw-merchant-1e": ["armoury"],
  "dungeon-core": [],
  "black-sword-hack": ["shop"],
  "roll-under-hack": ["shop"],
  "bx-house-rules": ["shop", "spells"],
  hyperborea: ["gazetteer"],
  cairn: ["shop"],
  knave: ["shop"],
  mausritter: ["shop"],
  "24xx": ["shop"],
};

async function visit(app, see, ...routes) {
  for (const route of routes) {
    await app.open(route);
    await expect(app.title).not.toHaveText("Not here");
    await see(route);
  }
}

const play = (game) => async (app, see) => {
  await app.roll(game, game === "bx-house-rules" ? "Elf" : "");
  const id = app.page.url().split("/").at(-1);
  await see("sheet");
  await visit(app, see, ...GAMES[game].map((tool) => `tool/${game}/${tool}/${id}`), `edit/${id}`);
  await app.tap("Done");
  await app.gather();
  await app.open("table/party");
  await see("party");
  await app.tap(/sheet and stash$/);
  await see("group");
  await app.place("Table");
  await app.tap("Add foes");
  await app.main.locator(".bestiary button").first().click();
  await app.tap(/^Target/);
  await app.main
    .getByRole("button", { name: /^Attacker/ })
    .last()
    .click();
  await see("fight");
  await app.main.locator(".fighters .about").first().click();
  await see("foe");
  await visit(app, see, `copy/${game}`);
  await app.fill("Gear", "Rusty sword, shield, 3 torches");
  await see("copied gear");
};

async function table(app, see) {
  await visit(app, see, "games", "copy", "campaigns");
  await app.roll(GAME, "Sander van Okker");
  const id = app.page.url().split("/").at(-1);
  await visit(app, see, `portrait/${id}`);
  await app.open(`sheet/${id}`);
  await app.gather();
  await app.open("table");
  await app.fill("Add a timer", "Torch 6 turns");
  await app.tap("Add foes");
  await see("adding foes");
  await visit(app, see, "table/log", "table/rules", "table/setup", `spares/${GAME}`);
  await visit(app, see, "characters", "tool/travellers-tales/journeys");
  await app.tap(/^2 masts/, /^City/);
  await see("ship");
}

async function dialogs(app, see) {
  await app.useRealDice();
  await app.roll(GAME, "Sander van Okker");
  await app.tap(/^STR/);
  await see("a real die");
  await app.faces(20);
  await see("a result");
  await app.tap("Rule");
  await see("a rule");
  await app.tap("Close", "Take damage");
  await see("damage");
  await app.tap(/^Ancestral sword/);
  await see("an item's menu");
  await app.tap("Change the wording");
  await see("some words");
}

async function library(app, see) {
  await visit(app, see, "library", `rules/${GAME}`, "credits", "hacks", "hacks/guide");
  await visit(app, see, "hacks/new/post", "dice", "odds/2d6", "tables/add");
  await app.fill("Paste or type here", "Marsh weather (d6)\n1-2 Rain for [[d4]] hours\n4-6 Fog");
  await see("a pasted table");
  await app.tap("Save");
  await see("a table");
  await app.tap("Edit");
  await see("a table's text");
  await visit(app, see, "tables");
  await app.open("hacks");
  await app.tap(/^2d6 bands/);
  await see("a hack's text");
  await app.tap("Roll a character");
  await see("sheet");
  await app.open("nowhere");
  await see("not here");
}

async function exploring(app, see) {
  await visit(app, see, "adventures", "adventures/region", "adventures/ruin");
  await app.tap("Run it", /^Start at/, /^Go to 2/);
  await see("explore");
  await visit(app, see, "map", "table/log", "adventures/ruin");
  await app.tap("Copy and edit");
  await see("an adventure's editor");
}

async function sharing(app, see) {
  await app.roll(GAME, "Sander van Okker");
  const sheet = app.page.url();
  await app.tap("Share");
  await see("share");
  const link = await copied(app, "Copy link");
  await visit(app, see, "paste", "backup");
  const backup = await downloaded(app, /^Save a backup/);
  await app.page.goto(sheet);
  await app.tap(/^Lower HP/, "Share");
  const later = await copied(app, "Copy link");
  await chooseBackup(app, backup);
  await see("a restore");
  await app.page.goto(sheet);
  await app.tap("Edit", /^Delete/);
  await visit(app, see, "bin");
  await app.page.goto(link);
  await see("a new character");
  await app.tap("Keep this character");
  await app.page.goto(later);
  await see("a changed character");
}

export const TOURS = {
  ...Object.fromEntries(Object.keys(GAMES).map((game) => [game, play(game)])),
  "the table": table,
  "the dialogs": dialogs,
  "the library": library,
  "an adventure": exploring,
  "links and backups": sharing,
};
