import { expect, test } from "./app.js";

test("the first screen leads to a table, a campaign and a hack", async ({ app, page }) => {
  for (const [way, route] of [
    ["Join a table", /#\/paste$/],
    ["Run a game", /#\/campaigns$/],
    ["Write your own", /#\/hacks$/],
  ]) {
    await app.open("games");
    await app.tap(way);
    await expect(page).toHaveURL(route);
  }
});

test("a game is found as its words are typed", async ({ app, page }) => {
  await app.open();
  await app.field("Find a game").pressSequentially("mice");
  await expect(page.locator(".game")).toHaveText([/^Mausritter/]);
  await app.field("Find a game").fill("chess");
  await expect(page.getByText("No game fits that.")).toBeVisible();
});
