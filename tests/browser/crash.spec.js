import { expect, test } from "./app.js";
import { copied, downloaded, GAME } from "./transfer.js";

const NO_WASM = {
  "the signal drops": (route) => route.abort(),
  "the host fails": (route) => route.fulfill({ status: 503 }),
  "a login page comes instead": (route) => route.fulfill({ contentType: "text/html", body: "<p>" }),
};
for (const [fault, answer] of Object.entries(NO_WASM)) {
  test(`Start again keeps a link if ${fault} before the wasm arrives`, async ({ app, another }) => {
    const name = await app.roll(GAME);
    await app.tap("Share");
    const friend = await another();
    await friend.page.route("**/*.wasm", answer, { times: 1 });
    await friend.page.goto(await copied(app, "Copy link"));
    await friend.tap("Start again");
    await expect(friend.title).toHaveText(name);
  });
}

async function trap(app) {
  await app.page.evaluate(() => reportError(new WebAssembly.RuntimeError("unreachable")));
  await expect.poll(() => app.faults.splice(0)).toHaveLength(1);
}

test("Start again leaves the address at which the app stopped", async ({ app }) => {
  await app.open("dice");
  await trap(app);
  await app.tap("Start again");
  await expect(app.title).toBeVisible();
  expect(app.page.url()).not.toContain("dice");
});

test("the crash page's backup holds the records, the bin and the settings", async ({ app }) => {
  await app.open();
  await trap(app);
  await app.page.evaluate(() => {
    localStorage.clear();
    Object.assign(localStorage, {
      "hackpack:sheet:a": '{"v":1}',
      "hackpack:bin:sheet:b": '{"v":2}',
      "hackpack:bin:sheet:torn": '{"v',
      "hackpack:local:theme": "Dark",
      "hackpack:local:journal-draft": '"Half\na line',
      "hackpack:local:journal": "[]",
      "neighbour:local:theme": "Light",
    });
  });
  const backup = JSON.parse(await downloaded(app, "Save a backup"));
  expect(backup).toEqual({
    format: "hackpack-backup",
    version: 2,
    records: [{ v: 1 }],
    bin: expect.arrayContaining([{ v: 2 }, '{"v']),
    settings: { theme: "Dark", "journal-draft": '"Half\na line' },
  });
  expect(backup.bin).toHaveLength(2);
});
