// A release arrives in parts, any of which may be slow or missing.
import fs from "node:fs";
import { dist } from "../server.js";
import { expect, test } from "./app.js";

const REST = "**/parts/split_rest-*";

test("a first sheet is rolled and played while the rest is still on its way", async ({ app }) => {
  const asked = new Promise((then) => app.page.route(REST, then));
  await app.open();
  await app.tap(/^Cairn/);
  await app.tap(/^Lower HP/);
  await expect(app.result).toContainText("HP");

  await app.place("Dice");
  await expect(app.main.getByText("Fetching this part")).toBeVisible();
  await (await asked).continue();
  await expect(app.title).toHaveText("Dice");
});

for (const [fault, answer] of Object.entries({
  "is cut off": (route) => route.abort(),
  "is answered with the host's own page": (route) => route.fulfill({ body: "<!doctype html>" }),
})) {
  test(`a page whose code ${fault} says so, and comes on another try`, async ({ app }) => {
    await app.page.route(REST, answer);
    await app.open("dice");
    await expect(app.title).toHaveText("Not here yet");
    await app.expectAccessible();
    await app.page.unroute(REST);
    await app.tap("Try again");
    await expect(app.title).toHaveText("Dice");
  });

  test(`a game whose book ${fault} says so, and rolls once on another try`, async ({ app }) => {
    await app.page.route("**/parts/knave-*", answer);
    await app.open();
    await app.tap(/^Knave/);
    await expect(app.page.getByRole("alert").first()).toContainText("has not arrived");
    await app.page.unroute("**/parts/knave-*");
    await app.tap("Try again");
    await expect(app.page).toHaveURL(/#\/sheet\//);
    const keys = await app.page.evaluate(() => Object.keys(localStorage));
    expect(keys.filter((key) => key.startsWith("hackpack:sheet:"))).toHaveLength(1);
  });
}

test("all code and every book is named after its bytes, so no two versions can mix", () => {
  const files = fs.readdirSync(dist, { recursive: true });
  const code = files.filter((name) => /\.(wasm|js)$|^parts\/./.test(name));
  expect(code.filter((name) => !/-[0-9a-f]{12}\./.test(name))).toEqual(["worker.js"]);
});
