import jsQR from "jsqr";
import { PNG } from "pngjs";
import { expect, test } from "./app.js";
import { AWKWARD, chooseBackup, copied, downloaded, GAME, records, rollNamed } from "./transfer.js";

test("an awkward name stays itself through a link, a backup and a reload", async ({
  app,
  another,
}) => {
  await rollNamed(app, AWKWARD);
  await app.tap("Share");
  await app.fill("Your name", "Ana");
  await app.expectAccessible();
  const text = await copied(app, "Copy as text");
  expect(text).toContain(AWKWARD);

  const friend = await another();
  await friend.page.goto(await copied(app, "Copy link"));
  await expect(friend.title).toHaveText(AWKWARD);
  await expect(friend.main).toContainText("Ana's copy");
  await friend.expectAccessible();
  expect(await records(friend)).toEqual({});
  await friend.tap("Keep this character");
  await friend.reload();
  await expect(friend.title).toHaveText(AWKWARD);
  await friend.tap("Share");
  expect(await copied(friend, "Copy as text")).toBe(text);

  await friend.open("backup");
  await friend.expectAccessible();
  const backup = await downloaded(friend, "Save a backup");
  await friend.tap("I have it");
  await expect(friend.main).toContainText("Last backup: just now");
  const newPhone = await another();
  await chooseBackup(newPhone, backup);
  await newPhone.tap("Restore");
  await newPhone.reload();
  await expect(newPhone.main).toContainText(AWKWARD);
  expect(await records(newPhone)).toEqual(await records(friend));
});

test.describe("on a phone's dense screen", () => {
  test.use({ deviceScaleFactor: 3 });
  for (const colorScheme of ["light", "dark"]) {
    test(`the QR code scans as the link, dark on light, in the ${colorScheme} theme`, async ({
      app,
    }) => {
      await app.page.emulateMedia({ colorScheme });
      await app.roll(GAME);
      await app.tap("Share");
      const picture = app.page.getByLabel("QR code of the link");
      const { data, width, height } = PNG.sync.read(await picture.screenshot());
      const scanned = jsQR(data, width, height, { inversionAttempts: "dontInvert" });
      expect(scanned?.data).toBe(await copied(app, "Copy link"));
    });
  }
});

test("Send link uses the system's share sheet, or else the clipboard", async ({ app }) => {
  const name = await app.roll(GAME);
  await app.tap("Share");
  const url = await copied(app, "Send link");
  await app.page.evaluate(() => {
    navigator.share = async (data) => Object.assign(window, { shared: data });
  });
  await app.tap("Send link");
  expect(await app.page.evaluate(() => window.shared)).toEqual({ title: name, url });
});

test("a pasted link that is cut says so, and a whole one opens", async ({ app, another }) => {
  const name = await app.roll(GAME);
  await app.tap("Share");
  const link = await copied(app, "Copy link");

  const friend = await another();
  await friend.page.goto(link.slice(0, -20));
  await expect(friend.main).toContainText("cut short or altered");
  await friend.tap("Open another");
  await friend.fill("Paste a link", `Here she is: ${link}.`);
  await expect(friend.title).toHaveText(name);
});

test("a player joins by invitation, and their character goes back and forth", async ({
  app,
  another,
}) => {
  await app.roll(GAME);
  await app.gather();
  await app.open("table/party");
  await app.tap("Invite players");
  const player = await another();
  await player.page.goto(await copied(app, "Copy link"));
  await player.page.getByRole("button", { name: /^Join and roll/ }).click();
  await expect(player.page).toHaveURL(/#\/sheet\//);
  const [name, sheet] = [await player.title.textContent(), player.page.url()];

  await player.tap("Share");
  await player.fill("Your name", "Bo");
  await app.page.goto(await copied(player, "Copy link"));
  await app.tap("Keep this character");
  await app.open("table/party");
  await expect(app.main).toContainText(name);
  await expect(app.main).toContainText("Bo's, changed just now");

  await app.page.goto(sheet);
  await app.fill("Notes", "Cursed by the well");
  await app.tap("Share");
  await app.page.getByLabel("Include notes").check();
  await player.page.goto(await copied(app, "Copy link"));
  await expect(player.page.getByRole("row", { name: /^Notes/ })).toContainText(
    "Cursed by the well",
  );
  await player.expectAccessible();
  await player.tap("Merge");
  await expect(player.field("Notes")).toHaveValue("Cursed by the well");
});
