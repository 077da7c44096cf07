import { expect, test } from "./app.js";
import { copied, GAME } from "./transfer.js";

const NAME = "Sander van Okker";

/** A referee with Sander in the party, and a player who has taken him from the table's link. */
async function table(app, another) {
  await app.roll(GAME, NAME);
  const sheet = app.page.url();
  await app.fill("Add an item", "Rations (5)");
  await app.gather();
  await app.open("table/party");
  await app.tap("Send the table");
  const player = await another();
  await player.page.goto(await copied(app, "Copy link"));
  await player.page.getByLabel(`Take ${NAME}`).check();
  await player.expectAccessible();
  await player.tap("Join");
  for (const phone of [app, player]) await phone.page.goto(sheet);
  return player;
}

async function send(from, to) {
  await from.tap("Share");
  await to.page.goto(await copied(from, "Copy link"));
  await from.tap(/^Back to/);
  await to.tap("Merge");
}

test("both phones' changes survive, and Undo after a reload takes back only mine", async ({
  app,
  another,
}) => {
  const player = await table(app, another);
  await player.tap(/^Spend .*Rations/, /^Lower HP/);
  await app.tap(/^Lower HP/, /^Lower HP/);
  await send(player, app);
  await send(app, player);
  for (const phone of [app, player]) {
    await expect(phone.field(/^HP/)).toHaveValue("3");
    await expect(phone.main.locator(".dot.full")).toHaveCount(4);
  }
  await player.reload();
  await player.tap(/^Undo: .*HP 6 to 5/);
  await expect(player.field(/^HP/)).toHaveValue("4");
  await app.open("table/log");
  await expect(app.main).toContainText(`${NAME}, merged: HP 4/6 to 3/6; Rations 5 left to 4 left.`);
});

test("a value typed on both phones asks about that alone", async ({ app, another }) => {
  const player = await table(app, another);
  await app.fill(/^HP/, 1);
  await player.fill(/^HP/, 2);
  await send(player, app);
  await expect(app.main).toContainText("Two phones changed this at once");
  await app.expectAccessible();
  await app.tap("Keep 2/6");
  await expect(app.field(/^HP/)).toHaveValue("2");
  await expect(app.main).not.toContainText("Two phones");
});

test("a player who has joined rolls into the campaign from the list of games", async ({
  app,
  another,
}) => {
  const player = await table(app, another);
  await player.open("games");
  await player.tap(/^City of the Damned/);
  const name = await player.title.textContent();
  await player.tap("Show the referee");
  await app.page.goto(await copied(player, "Copy link"));
  await app.tap("Keep this character");
  await app.open("table/party");
  await expect(app.main).toContainText(name);
});
