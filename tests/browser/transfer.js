// What the sharing, storage and offline journeys have in common.
import { readFile } from "node:fs/promises";
import { expect } from "./app.js";

export const GAME = "city-of-the-damned";
export const AWKWARD = "<b>Þóra O’Neil 龍🎲";

/** Rolls a character, renames it and returns to its sheet. */
export async function rollNamed(app, name) {
  await app.roll(GAME);
  await app.tap("Edit");
  await app.fill("Name", name);
  await app.tap("Done");
  await expect(app.title).toHaveText(name);
}

/** Taps a button that copies, and gives what it copied. */
export async function copied(app, button) {
  await app.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.tap(button);
  await expect(app.result).toContainText("copied");
  return app.page.evaluate(() => navigator.clipboard.readText());
}

/** Taps a button that saves a file, and gives the file's text. */
export async function downloaded(app, button) {
  const download = app.page.waitForEvent("download");
  await app.tap(button);
  return readFile(await (await download).path(), "utf8");
}

export async function chooseBackup(app, text) {
  await app.open("backup");
  const file = { name: "backup.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await app.page.getByLabel("Restore a backup").setInputFiles(file);
  await expect(app.title).toHaveText("Restore a backup");
}

/** Every stored record by its key, without the phone's own settings and pens. */
export function records(app) {
  return app.page.evaluate(() =>
    Object.fromEntries(
      Object.entries(localStorage)
        .filter(([key]) => !key.includes(":local:"))
        .map(([key, text]) => [key, text.replace(/"pen":"\w+",?/, "")]),
    ),
  );
}
