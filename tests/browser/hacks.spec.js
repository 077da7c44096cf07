import { readFile } from "node:fs/promises";
import { expect, test } from "./app.js";

const HACK = `# Moth Hunters

Lamps out.

## Game
- Core roll: 2d6 + score vs 8
- Damage: Wax

## Character
- Name: Ida
- Hush: 2
- Gear: Net (d6); Candles (Ud6)

## Tracks
- Wax: 4 + Hush
`;

async function write(app, text) {
  await app.open("hacks");
  await app.tap("Start from nothing");
  await app.fill("The hack", text);
}

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("a blank editor becomes a game that a second profile plays offline", async ({
    app,
    another,
  }) => {
    await write(app, HACK.replace("Net (d6)", "[[Nets]]"));
    await expect(app.main).toContainText("Line 12: There is no table called “Nets”");
    await app.fill("The hack", HACK);
    await app.reload();
    await expect(app.field("The hack")).toHaveValue(HACK);
    await app.tap("Sample");
    await expect(app.main.getByText("Ida", { exact: true })).toBeVisible();
    await expect(app.field("The hack")).toBeHidden();
    await app.expectAccessible();
    await app.tap("Share");
    const [download] = await Promise.all([
      app.page.waitForEvent("download"),
      app.tap("Save as a file"),
    ]);
    const buffer = await readFile(await download.path());

    const player = await another();
    await player.useRealDice();
    await player.open("hacks");
    await player.page.waitForFunction(() => navigator.serviceWorker.controller);
    await player.page.context().setOffline(true);
    await player.reload();
    await player.page
      .locator("input[type=file]")
      .setInputFiles({ name: download.suggestedFilename(), mimeType: "text/markdown", buffer });
    await expect(player.main).toContainText("Lamps out.");
    await player.tap("Keep this hack", "Roll a character: Moth Hunters");
    await expect(player.title).toHaveText("Ida");
    await player.tap(/^Hush/);
    await player.faces(2, 4);
    await expect(player.result).toContainText("2d6 + 2 vs 8: 8.");
    await player.expectAccessible();
  });
});

test("a laptop shows the sample beside the text, and keeps up with typing", async ({ app }) => {
  await app.page.setViewportSize({ width: 1280, height: 800 });
  await write(app, HACK);
  await app.field("The hack").press("Control+End");
  await app.page.keyboard.type("- Dust: 1 of 3");
  await expect(app.field("The hack")).toHaveValue(`${HACK}- Dust: 1 of 3`);
  const text = await app.field("The hack").boundingBox();
  const dust = await app.main.locator(".side .card").getByText("Dust").boundingBox();
  expect(dust.x).toBeGreaterThan(text.x + text.width);
});

test("a hosted hack opens by name, and its markup does nothing", async ({ app }) => {
  const markup = "<img src=map.png> ![map](map.png) [tap](javascript:void(0))";
  await app.page.route("**/hacks/moths.md", (route) =>
    route.fulfill({ body: `${HACK}\n## Lore\n${markup} Dust settles.` }),
  );
  await app.open("hacks/moths");
  await app.tap("Keep this hack");
  await app.open("rules/hosted-moths/Lore");
  await expect(app.main).toContainText("Dust settles.");
  await expect(app.main.locator("img, a[href^=javascript]")).toHaveCount(0);
  await app.open("hacks/absent");
  await expect(app.result).toContainText("could not be fetched");
});

test("a hack's sheet prints its tracks, and not its dials", async ({ app }) => {
  await write(app, HACK);
  await app.tap("Roll a character");
  await expect(app.main.getByText("Modifier")).toBeVisible();
  await app.page.emulateMedia({ media: "print" });
  await expect(app.main.getByText("Modifier")).toBeHidden();
  await expect(app.field("Wax of Ida")).toBeVisible();
  await expect(app.field("Wax of Ida")).toHaveValue("6");
});

test("an author's conditions, edges, slots, actions and referee's rolls all play", async ({
  app,
}) => {
  const settings =
    "- Damage: Wax\n- Slots: 2\n- Full pack: Laden\n- Advantage: +1\n- Disadvantage: -1";
  await write(
    app,
    `${HACK.replace("- Damage: Wax", settings)}
## Conditions
- Weary: 1 slot
- Laden: disadvantage on Hush

## Actions
- Toil: Wax - 2; gain Weary

## Referee
- Initiative: d6
`,
  );
  await expect(app.main).toContainText("No problems");
  await app.open("games");
  await app.tap(/^Moth Hunters/);
  await app.tap("Toil");
  await expect(app.result).toContainText("Wax 6 to 4");
  await expect(app.page.locator(".slots > *")).toHaveText(["Net", "CandlesUd6", "Weary"]);
  await app.tap(/^Hush/);
  await expect(app.result).toContainText("2d6 + 2 - 1 vs 8");
  await app.tap("Advantage", /^Hush/);
  await expect(app.result).toContainText("2d6 + 2 vs 8");
  await app.expectAccessible();
  await app.campaign("Moth Hunters");
  await app.tap("Fight", "Initiative");
  await expect(app.result).toContainText(/d6: \d/);
});

const POST = `Weir Folk

Roll 3d6 each for Haul, Balance and Cheek. To do something risky, roll a d20 under one.

You start with a gaff (d6) and 2d6 silver.

Names
Odo
Wren
Mags

Keepsakes (d4)
1-3 A cork hat
4 Goose fat

Old Pike: 6 HP, bite (d8)
`;

test("a pasted post is asked about, outlasts a reload and Back, and plays", async ({ app }) => {
  await app.open("hacks");
  await app.tap(/^Start from a post/);
  await app.fill("Paste the post", POST);
  await app.tap("Read the post");
  await expect(app.main).toContainText("Names, Keepsakes");
  await expect(app.button(/^Roll under.*From the post/)).toHaveAttribute("aria-pressed", "true");
  await app.tap(/^Make it a hack/);
  await expect(app.result).toContainText("Choose how harm works.");
  await app.tap("Close the result", /^Hit points/);
  await app.field("Starts at").pressSequentially("5 + 2");
  await app.field(/^Everyone carries/).press("End");
  await app.page.keyboard.type("; Oar");
  await app.reload();
  await app.page.goBack();
  await app.tap(/^Start from a post/);
  await expect(app.field("Starts at")).toHaveValue("5 + 2");
  await expect(app.main.locator(".card")).toContainText("Oar");
  await app.expectAccessible();
  await app.tap("Make it a hack");
  await expect(app.main).toContainText("No problems");
  await app.tap("Roll a character");
  await expect(app.title).toHaveText(/^(Odo|Wren|Mags)$/);
  await expect(app.field(/^HP of/)).toHaveValue("7");
  await app.tap(/^Cheek/);
  await expect(app.result).toContainText("d20");
});

test("tapping a problem selects its line and brings it into view", async ({ app }) => {
  const lore = "Moths 🦋 gather at the lamp, in a line that is long enough to wrap.\n\n".repeat(40);
  const faulty = "- Sting: 2d6 + Hsuh";
  await write(app, `${HACK}\n## Lore\n${lore}## Rolls\n${faulty}\n\n## More\n${lore}`);
  await app.tap(/^Line 99:/);
  const text = app.field("The hack");
  await expect(text).toBeFocused();
  await expect(text).toBeInViewport({ ratio: 0.9 });
  const { selected, place } = await text.evaluate((area) => ({
    selected: area.value.slice(area.selectionStart, area.selectionEnd),
    // The line is about halfway down the text.
    place: (area.scrollHeight * 0.53 - area.scrollTop) / area.clientHeight,
  }));
  expect(selected).toBe(faulty);
  expect(place).toBeGreaterThan(0);
  expect(place).toBeLessThan(1);
  await app.page.keyboard.insertText("- Sting: 2d6 + Hush");
  await expect(app.main).toContainText("No problems");
});
