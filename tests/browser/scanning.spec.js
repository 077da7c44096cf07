import encodeQR from "qr";
import { filming, longHack, watch } from "../camera.js";
import { App, expect } from "./app.js";
import { test as base, expectOffline } from "./host.js";
import { GAME } from "./transfer.js";

/** `pointedAt(shown)` gives a phone whose camera sees those codes. */
const test = base.extend({
  pointedAt: async ({ baseURL }, use) => {
    const cameras = [];
    await use(async (shown, options) => {
      cameras.push(await filming(shown, { baseURL, serviceWorkers: "allow", ...options }));
      return new App(cameras.at(-1).page);
    });
    for (const camera of cameras) await camera.close();
  },
});

test("a character crosses by camera with no signal, and the camera then stops", async ({
  app,
  host,
  pointedAt,
}) => {
  const name = await app.roll(GAME);
  await app.tap("Share");
  const friend = await pointedAt(await watch(app.page));
  await friend.open("games");
  await expectOffline(friend, "ready");
  await friend.page.waitForFunction(() => navigator.serviceWorker.controller);
  await friend.page.evaluate(() => {
    const start = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      window.stream = await start(wanted);
      return window.stream;
    };
  });
  const fetched = () => performance.getEntriesByType("resource").map(({ name }) => name);
  expect(String(await friend.page.evaluate(fetched))).not.toContain("scanner");
  host.close();
  await friend.tap("Scan a code");
  await expect(friend.title).toHaveText(name);
  await expect.poll(() => friend.page.evaluate(() => window.stream.active)).toBe(false);
  expect(friend.faults).toEqual([]);
});

test("a long hack crosses as a loop of codes, with its progress shown", async ({
  app,
  pointedAt,
}) => {
  await app.open("hacks");
  const file = { name: "mice.md", mimeType: "text/markdown", buffer: Buffer.from(longHack()) };
  await app.page.locator("input[type=file]").setInputFiles(file);
  await app.tap("Keep this hack");
  const key = await app.page.evaluate(() =>
    Object.keys(localStorage).find((key) => /^hackpack:hack:/.test(key)),
  );
  await app.open(`share/hack/${key.split(":")[2]}`);
  await app.expectAccessible();
  const shown = await watch(app.page);
  await app.open("games");

  const friend = await pointedAt(shown);
  await friend.open("scan");
  await expect(friend.main).toContainText(new RegExp(`\\d+ of ${shown.codes.length}`));
  await friend.button("Keep this hack").click({ timeout: 40_000 });
  const text = (key) => JSON.parse(localStorage[key]).body.paper.text;
  expect(await friend.page.evaluate(text, key)).toBe(await app.page.evaluate(text, key));
});

test("a foreign code is refused by name", async ({ pointedAt }) => {
  const modules = encodeQR("https://example.org/menu", "raw", { border: 4 });
  const path = modules.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x + 1} ${y}v1h-1` : "")),
  );
  const friend = await pointedAt({
    codes: [{ side: modules.length, path: path.join("") }],
    milliseconds: 200,
  });
  await friend.open("scan");
  await expect(friend.main).toContainText(
    "not a Hackpack code. It says “https://example.org/menu”",
  );
  await friend.expectAccessible();
});

test("a camera that is refused says what to do", async ({ app }) => {
  await app.page.addInitScript(() => {
    navigator.mediaDevices.getUserMedia = () =>
      Promise.reject(new DOMException("No", "NotAllowedError"));
  });
  await app.open("scan");
  await expect(app.main).toContainText("Allow it in the browser's settings");
  await app.tap("Try again", "Paste a link instead");
  await expect(app.title).toHaveText("Open a link");
});
