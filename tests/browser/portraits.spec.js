// Portraits, photos, a hack's cover, and a sheet as a picture.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { PNG } from "pngjs";
import { expect, test } from "./app.js";
import { chooseBackup, copied, downloaded, GAME } from "./transfer.js";

/** Random colours, which are about the hardest thing to shrink. */
function noise(width, height) {
  const image = new PNG({ width, height });
  randomBytes(image.data.length).copy(image.data);
  for (let alpha = 3; alpha < image.data.length; alpha += 4) image.data[alpha] = 255;
  return { name: "me.png", mimeType: "image/png", buffer: PNG.sync.write(image) };
}

const drawing = (app) => app.main.locator(".portrait use").first();
const photo = (app) => app.main.locator(".portrait img").first();
const choose = (app, file) => app.page.getByLabel("Use a photo").setInputFiles(file);

/** Rolls Sander, opens his portraits, and gives his id. */
async function sit(app) {
  await app.roll(GAME, "Sander van Okker");
  const id = app.page.url().split("/").at(-1);
  await app.tap("Portrait of Sander van Okker");
  await expect(app.title).toHaveText("Portrait");
  return id;
}

test("a portrait is rerolled, picked, and then marks the roster and the log", async ({ app }) => {
  const id = await sit(app);
  const first = await drawing(app).getAttribute("href");
  await app.tap("Reroll");
  await expect(drawing(app)).not.toHaveAttribute("href", first);
  await app.tap("Owl");
  await expect(app.button("Owl")).toHaveAttribute("aria-pressed", "true");
  await app.expectAccessible();

  const undrawn = (uses) => uses.filter((use) => use.getBBox().width < 8).length;
  await expect.poll(() => app.main.locator(".gallery use").evaluateAll(undrawn)).toBe(0);

  await app.open("characters");
  await app.reload();
  await expect(drawing(app)).toHaveAttribute("href", "pictures/owl.svg#p");
  await app.open(`sheet/${id}`);
  await app.gather();
  await app.open(`sheet/${id}`);
  await app.tap(/^STR/);
  await app.open("table/log");
  await expect(app.main.locator(".log use").first()).toHaveAttribute("href", /owl/);
});

test("a photo is shrunk and backed up, and a link shows the drawing", async ({ app, another }) => {
  const id = await sit(app);
  await choose(app, noise(300, 400));
  await expect(photo(app)).toHaveJSProperty("naturalWidth", 256);
  const address = await photo(app).getAttribute("src");
  expect(address.split(",")[1].length).toBeLessThanOrEqual(20_000);

  await app.open(`sheet/${id}`);
  await app.page.emulateMedia({ media: "print" });
  await expect(photo(app)).toBeVisible();
  await app.page.emulateMedia({ media: "screen" });

  await app.open(`share/sheet/${id}`);
  const link = await copied(app, "Copy link");
  expect(link.length).toBeLessThan(600);
  const friend = await another();
  await friend.page.goto(link);
  await expect(drawing(friend)).toBeVisible();
  await expect(photo(friend)).toHaveCount(0);

  await app.open("backup");
  await chooseBackup(friend, await downloaded(app, "Save a backup"));
  await friend.tap("Restore");
  await expect(photo(friend)).toHaveAttribute("src", address);

  await app.open(`edit/${id}`);
  await app.tap(/^Portrait/, "Remove photo");
  await expect(drawing(app)).toBeVisible();
});

test("the head of a sheet leads to its portrait, and a photo marks it and the fight", async ({
  app,
}) => {
  await app.roll(GAME, "Sander van Okker");
  const sheet = app.page.url();
  await app.tap("Portrait of Sander van Okker");
  await choose(app, noise(30, 40));
  await expect(photo(app)).toBeVisible();
  await app.page.goto(sheet);
  await expect(app.page.locator(".masthead .portrait img")).toBeVisible();
  await app.gather();
  await app.open("table");
  await expect(app.page.locator(".fighters .portrait img")).toBeVisible();
});

test("a file that is no image is refused in words", async ({ app }) => {
  await sit(app);
  await choose(app, { name: "me.jpg", mimeType: "image/jpeg", buffer: Buffer.from("A note") });
  await expect(app.result).toContainText("not a picture that this browser can read");
  await expect(photo(app)).toHaveCount(0);
});

test.describe("with no worker to keep the script", () => {
  test.use({ serviceWorkers: "block" });

  test("a photo that cannot be read yet says why", async ({ app }) => {
    await app.page.route("**/parts/canvas-*", (route) => route.abort());
    await sit(app);
    await choose(app, noise(8, 8));
    await expect(app.result).toContainText("has not arrived");
  });
});

test("a sheet is saved as a picture", async ({ app }) => {
  await app.open(`share/sheet/${await sit(app)}`);
  const [file] = await Promise.all([
    app.page.waitForEvent("download"),
    app.tap("Save as a picture"),
  ]);
  expect(file.suggestedFilename()).toBe("Sander van Okker.png");
  const { width, height, data } = PNG.sync.read(fs.readFileSync(await file.path()));
  expect(width).toBe(1080);
  expect(height).toBeGreaterThan(900);
  const inked = data.filter((red, place) => place % 4 === 0 && red < 64).length;
  expect(inked / (width * height)).toBeGreaterThan(0.03);
  expect(inked / (width * height)).toBeLessThan(0.3);
  await expect(app.result).toContainText("in your downloads");
});

test("a phone hands the picture to its share sheet", async ({ app }) => {
  await app.page.addInitScript(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => {
      window.shared = files.map(({ name, type }) => [name, type]);
    };
  });
  await app.open(`share/sheet/${await sit(app)}`);
  await app.tap("Save as a picture");
  await expect(app.result).toContainText("The picture is sent.");
  expect(await app.page.evaluate("shared")).toEqual([["Sander van Okker.png", "image/png"]]);
});

test("a hack picks its cover", async ({ app }) => {
  await app.open("hacks");
  await app.tap(/^Start from nothing/);
  await app.fill("The hack", "# Bog\n\n## Character\n- STR: 12\n- HP: 3\n");
  await app.tap("Pick a cover", "Frog");
  await expect(app.field("The hack")).toHaveValue(/## Game\n- Cover: frog\n/);
  await app.open("games");
  await expect(app.button(/^Bog/).locator("use")).toHaveAttribute("href", "pictures/frog.svg#p");
});
