import { App, expect, test } from "./app.js";
import { AWKWARD, chooseBackup, downloaded, GAME, records, rollNamed } from "./transfer.js";

const notSaved = (app) => app.page.getByText("Not saved");

/** Fills the origin's real quota with another site's data, bar `room` characters. */
function fillStorage(app, room = 0) {
  return app.page.evaluate((room) => {
    // These would give up their room.
    for (const key of Object.keys(localStorage)) {
      if (key.includes(":undo:")) localStorage.removeItem(key);
    }
    let filler = "";
    for (let step = 1 << 23; step; step >>= 1) {
      try {
        localStorage.setItem("neighbour", filler + "x".repeat(step));
        filler += "x".repeat(step);
      } catch {}
    }
    localStorage.setItem("neighbour", filler.slice(room));
  }, room);
}

async function ownRecords(app) {
  const { neighbour: _, ...own } = await records(app);
  return own;
}

test("with storage blocked, play and backup go on under a lasting notice", async ({ app }) => {
  await app.page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Site data is blocked", "SecurityError");
      },
    });
  });
  await rollNamed(app, "Fleeting");
  await app.fill("Notes", "Found a key");
  await expect(notSaved(app)).toBeVisible();
  await app.tap("Back up");
  expect(await downloaded(app, "Save a backup")).toContain("Found a key");
  await expect(notSaved(app)).toBeVisible();
});

test("a change that a full storage refused is saved once there is room", async ({ app }) => {
  await app.roll(GAME);
  await fillStorage(app);
  await app.fill("Notes", "A long night");
  await expect(notSaved(app)).toBeVisible();
  await app.page.evaluate(() => localStorage.removeItem("neighbour"));
  await app.field("Notes").pressSequentially("!");
  await expect(notSaved(app)).toBeHidden();
  await app.reload();
  await expect(app.field("Notes")).toHaveValue("A long night!");
});

test("storage filling in the middle of a restore leaves everything as it was", async ({ app }) => {
  await app.roll(GAME);
  const before = await ownRecords(app);
  const record = JSON.parse(Object.values(before)[0]);
  const copies = [...Array(20).keys()].map((n) => ({
    ...record,
    body: { sheet: { ...record.body.sheet, id: `copy-${n}` } },
  }));
  await chooseBackup(
    app,
    JSON.stringify({ format: "hackpack-backup", version: 1, records: copies }),
  );
  await fillStorage(app, JSON.stringify(copies).length >> 1);
  await app.tap("Restore");
  await expect(app.result).toContainText("no room");
  expect(await ownRecords(app)).toEqual(before);

  await app.page.evaluate(() => localStorage.removeItem("neighbour"));
  await app.tap("Restore");
  await expect(app.result).toContainText("Saved 20 characters");
});

test("two tabs editing one character keep each other's changes", async ({ app, context }) => {
  await app.roll(GAME);
  const tab = new App(await context.newPage());
  await tab.page.goto(app.page.url());
  await tab.tap("Edit");
  await app.fill("Notes", "From the first tab");
  await tab.fill("Name", "Second");
  await expect(app.title).toHaveText("Second");
  await tab.tap("Done");
  await expect(tab.field("Notes")).toHaveValue("From the first tab");
  await app.reload();
  await expect(app.title).toHaveText("Second");
  await expect(app.field("Notes")).toHaveValue("From the first tab");
});

test("a newer or damaged record is reported, exportable and left alone", async ({ app }) => {
  const name = await app.roll(GAME);
  const unreadable = {
    "hackpack:sheet:future": '{"v":99,"hero":"From next year"}',
    "hackpack:sheet:torn": '{"v":1,"body":{"she',
  };
  await app.page.evaluate((texts) => Object.assign(localStorage, texts), unreadable);
  await app.open("characters");
  await app.reload();
  await expect(app.main).toContainText(name);
  await expect(app.page.getByText("2 saved records cannot be read")).toBeVisible();
  await app.tap("See why");
  await expect(app.main).toContainText("newer Hackpack");
  await expect(app.main).toContainText("damaged");
  expect(await downloaded(app, "Save as a file: sheet:future")).toContain("From next year");
  expect(await records(app)).toMatchObject(unreadable);
});

test("when the app cannot start, the crash page saves a backup that restores", async ({
  app,
  another,
}) => {
  await rollNamed(app, AWKWARD);
  const saved = await records(app);
  await app.page.evaluate(() => localStorage.setItem("hackpack:sheet:torn", '{"v'));
  await app.page.route("**/*.wasm", (route) => route.fulfill({ body: "not wasm" }));
  await app.page.reload();
  await expect(app.page.getByText("Hackpack has stopped")).toBeVisible();
  await app.expectAccessible();

  const newPhone = await another();
  await chooseBackup(newPhone, await downloaded(app, "Save a backup"));
  await expect(newPhone.main).toContainText("1 record in this file cannot be read");
  await newPhone.tap("Restore");
  expect(await records(newPhone)).toEqual(saved);

  await app.page.unrouteAll();
  await app.tap("Start again");
  await expect(app.title).toHaveText(AWKWARD);
});

test("a trap in the running app brings up the crash page in its place", async ({ app }) => {
  await app.roll(GAME);
  await app.page.evaluate(() => {
    setTimeout(() => {
      throw new WebAssembly.RuntimeError("unreachable");
    });
  });
  await expect(app.page.getByText("Hackpack has stopped")).toBeVisible();
  await expect(app.main).toBeHidden();
  expect(app.faults.splice(0)).toHaveLength(1);
});

test("Safari on an iPhone is told of the seven-day rule", async ({ app }) => {
  await app.open("backup");
  await expect(app.main).not.toContainText("seven days");
  await app.page.addInitScript(() => Object.assign(navigator, { standalone: false }));
  await app.reload();
  await expect(app.main).toContainText("seven days");
});

test("typing in two tabs keeps both drafts through a reload", async ({ app, context }) => {
  await app.open("tables/add");
  const tab = new App(await context.newPage());
  await tab.open("paste");
  await app.fill("Paste or type here", "1 Tar\n2 Rot");
  await tab.field("Paste a link").fill("h");
  for (const phone of [app, tab]) await phone.reload();
  await expect(app.field("Paste or type here")).toHaveValue("1 Tar\n2 Rot");
  await expect(tab.field("Paste a link")).toHaveValue("h");
});

test("a phone's backup goes through its share sheet, and counts once it has gone", async ({
  app,
}) => {
  await app.page.addInitScript(() => {
    const sheet = { cancel: true, files: [] };
    const share = async ({ files }) => {
      if (sheet.cancel) throw new DOMException("Cancelled", "AbortError");
      sheet.files = files;
    };
    Object.assign(navigator, { canShare: () => true, share });
    Object.assign(window, { sheet });
  });
  await rollNamed(app, "Kept");
  await app.open("backup");
  await app.tap("Save a backup");
  await expect(app.result).toContainText("no new backup");
  await expect(app.main).toContainText("No backup yet");
  await app.page.evaluate("sheet.cancel = false");
  await app.tap("Save a backup");
  await expect(app.main).toContainText("Last backup: just now");
  await chooseBackup(app, await app.page.evaluate("sheet.files[0].text()"));
  await expect(app.main).toContainText("already has all of this");
});

test("where the clipboard is refused, the link is shown to be copied by hand", async ({ app }) => {
  await app.page.addInitScript(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("Refused"));
  });
  await app.roll(GAME);
  await app.tap("Share", "Copy link");
  await expect(app.field("Text to copy")).toHaveValue(/#\/c\/1.+z$/);
  await expect(app.result).toHaveCount(0);
});
