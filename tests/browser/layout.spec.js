// Where things stand on a 360 by 740 phone, and on a laptop.
import { expect, test } from "./app.js";
import { GAMES } from "./tour.js";

/** The names of those controls that a thumb cannot reach without scrolling. */
const outOfReach = (controls) =>
  controls.evaluateAll((all) =>
    all
      .filter((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        const isAt = (down) => control.contains(document.elementFromPoint(x + width / 2, y + down));
        return !(isAt(4) && isAt(height - 4));
      })
      .map((control) => control.ariaLabel ?? control.textContent),
  );

/** Touches a control where it is. A click would first scroll to it. */
async function touch(app, control) {
  const { x, y, width, height } = await control.boundingBox();
  await app.page.touchscreen.tap(x + width / 2, y + height / 2);
}

async function expectPanels(app) {
  const panels = app.main.locator(".body > *");
  for (const [place, name] of ["health", "scores", "attacks"].entries())
    await expect(panels.nth(place)).toHaveClass(name);
  await expect(app.button(/^Portrait of/)).toBeInViewport({ ratio: 1 });
  expect((await panels.first().boundingBox()).y).toBeLessThan(180);
  const needed = app.main
    .locator(".health button, .scores .stat:visible")
    .or(app.main.locator(".attacks :is(.primary, .stat)").first());
  expect(await needed.count()).toBeGreaterThan(3);
  expect(await outOfReach(needed)).toEqual([]);
  await app.fill("Add an item", "Rope");
  await expect(
    app.main.locator(".cards .row", { hasText: "Rope" }).last().locator(".art"),
  ).toBeVisible();
}

for (const game of Object.keys(GAMES)) {
  test(`${game}: health, scores and attacks are on the first screen`, async ({ app }) => {
    await app.roll(game);
    await expectPanels(app);
  });
}

test("a hack's sheet is laid out as a game's is", async ({ app }) => {
  await app.open("hacks");
  await app.tap(/^Roll under a score/, "Roll a character");
  await expect(app.button("Edit")).toBeVisible();
  await expectPanels(app);
});

/** Four characters against six of the game's second foe. */
async function fight(app, game) {
  await app.roll(game);
  await app.gather();
  await app.open("table/party");
  await app.tap(/^Roll a new/, /^Roll a new/, /^Roll a new/);
  await app.open("table");
  await app.tap("Add foes");
  await app.fill("How many", 6);
  await app.main.locator(".bestiary button").nth(1).click();
  await app.tap("Close the result");
  await app.page.evaluate(() => scrollTo(0, 0));
}

for (const game of ["city-of-the-damned", "bx-house-rules", "black-sword-hack", "cairn"]) {
  test(`${game}: ten fighters stay in reach through a blow`, async ({ app, page }) => {
    await fight(app, game);
    const marks = app.main.getByRole("button", { name: /^(Attacker|Target): / });
    await expect(marks).toHaveCount(20);
    expect(await outOfReach(marks.or(app.button("Next round")))).toEqual([]);
    await touch(app, marks.nth(1));
    await expect(marks.nth(1)).toHaveAttribute("aria-pressed", "true");
    expect(await outOfReach(marks)).toEqual([]);
    await touch(app, marks.nth(18));
    const blow = page.locator(".dock .primary").first();
    await touch(app, blow);
    await expect(app.result).toBeVisible();
    const undo = app.result.getByRole("button", { name: "Undo" });
    await expect.poll(() => outOfReach(marks.or(undo).or(blow))).toEqual([]);
  });
}

test("every target in a fighter's row is 44 px", async ({ app }) => {
  await fight(app, "bx-house-rules");
  const targets = app.main.locator(".fighters .row").first().locator("button, .value");
  await expect(targets).toHaveCount(6);
  for (const target of await targets.all()) {
    const { width, height } = await target.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  }
});

test("a laptop has the map, the place and the fight side by side", async ({ app, page }) => {
  await app.open("adventures/ruin");
  await app.tap("Run it", /^Start at/, "Party", /^Roll a new/, "Fight");
  await app.addFoes("Ogre: STR 17, 30HP");
  const map = page.locator(".map");
  await expect(map).toHaveCount(0);

  await page.setViewportSize({ width: 1280, height: 720 });
  const columns = [map, app.button(/^Go to 2/), app.button("Target: Ogre")];
  await expect(map).toBeInViewport();
  const [left, middle, right] = await Promise.all(columns.map((one) => one.boundingBox()));
  expect(left.x + left.width).toBeLessThan(middle.x);
  expect(middle.x + middle.width).toBeLessThan(right.x);
  await app.tap(/^Go to 2/, "Target: Ogre");
  await page
    .getByRole("button", { name: /^Attacker/ })
    .last()
    .click();
  await page.locator(".dock .primary").first().click();
  await expect(app.result).toContainText("Ogre");
  await expect(app.main.getByRole("heading", { name: /^2 / })).toBeInViewport();
  expect(await outOfReach(app.main.getByRole("button", { name: /^Target/ }))).toEqual([]);

  await page.setViewportSize({ width: 360, height: 740 });
  await expect(map).toHaveCount(0);
});

test("a long page is painted from its top, and is then whole", async ({ app, page }) => {
  await app.campaign("Cairn");
  await app.tap("Fight");
  await app.addFoes("30 rats: 2 HP, bite (d4)");
  await app.tap("Log");
  const atFirst = await app.button("Fight").evaluate(async (tab) => {
    tab.click();
    await new Promise(requestAnimationFrame);
    const rows = [...document.querySelectorAll(".fighters .row")];
    return { count: rows.length, bottom: rows.at(-1).getBoundingClientRect().bottom };
  });
  expect(atFirst.count).toBeLessThan(15);
  expect(atFirst.bottom).toBeGreaterThan((await page.locator("nav").boundingBox()).y);
  await expect(page.locator(".fighters .row")).toHaveCount(30);
});

test("a torch burns down, at the table and on its bearer's sheet", async ({ app, page }) => {
  await app.roll("bx-house-rules", "Fighter");
  const sheet = page.url();
  await app.gather();
  await app.open("table/explore");
  await app.tap(/^Light Torches/);
  const flame = async () => (await page.locator(".torch .flame").boundingBox()).x;
  const lit = await flame();
  await app.tap("A turn passes", "A turn passes");
  await expect(page.getByRole("img", { name: "Burning for 4 turns" })).toBeVisible();
  expect(await flame()).toBeLessThan(lit - 40);
  await page.goto(sheet);
  await expect(app.button("Edit")).toBeVisible();
  await expect(page.getByRole("img", { name: "Burning for 4 turns" })).toBeVisible();
});

test("a character with no campaign lights a torch from its row", async ({ app, page }) => {
  await app.roll("bx-house-rules", "Fighter");
  await app.tap(/^Light: Torches/);
  await expect(app.result).toContainText("5 left");
  await app.reload();
  await expect(page.getByRole("img", { name: "Burning for 6 turns" })).toBeVisible();
});

test("hit points can be typed below 0", async ({ app }) => {
  const hp = app.field(`HP of ${await app.roll("bx-house-rules", "Fighter")}`);
  await expect(hp).toHaveAttribute("inputmode", "numeric");
  await app.fill(/^HP of/, 0);
  // A numeric keypad may have no minus.
  await expect(hp).not.toHaveAttribute("inputmode");
  await app.fill(/^HP of/, -3);
  await expect(hp).toHaveValue("-3");
});

test("Undo stays in sight under a long result", async ({ app }) => {
  await fight(app, "city-of-the-damned");
  for (const mark of await app.main
    .locator(".fighters")
    .first()
    .getByLabel(/^Attacker/)
    .all())
    await mark.click();
  await app.main
    .getByLabel(/^Target/)
    .last()
    .click();
  await app.page.locator(".dock .primary").first().click();
  await app.page.setViewportSize({ width: 360, height: 400 });
  expect(
    await app.result.evaluate((tray) => tray.scrollHeight - tray.clientHeight),
  ).toBeGreaterThan(0);
  expect(await outOfReach(app.result.getByRole("button", { name: "Undo" }))).toEqual([]);
});

test("a random table of three columns breaks no word", async ({ app, page }) => {
  await app.open("tables/add");
  const rows = "| 1 | Necromancer | Suspicious | Candlesticks |\n| 2 | Rats | Hungry | None |";
  await app.fill("Paste or type here", `| d2 | Who | Mood | Loot |\n|---|---|---|---|\n${rows}`);
  await app.tap("Save");
  const lines = await page.getByRole("cell", { name: "Candlesticks" }).evaluate((cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
  });
  expect(lines).toBe(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("a phone on its side keeps every control clear of its notch", async ({ app, page }) => {
  const [width, notch] = [844, 47];
  await page.setViewportSize({ width, height: 390 });
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setSafeAreaInsetsOverride", {
    insets: { left: notch, right: notch },
  });
  await app.roll("cairn");
  await app.tap(/^STR/);
  const edges = await page
    .locator("a:visible, button:visible")
    .evaluateAll((all) =>
      all.map((one) => one.getBoundingClientRect()).flatMap(({ left, right }) => [left, right]),
    );
  expect(Math.min(...edges)).toBeGreaterThanOrEqual(notch);
  expect(Math.max(...edges)).toBeLessThanOrEqual(width - notch);
});
