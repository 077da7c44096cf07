import { expect, test } from "./app.js";

const tableRow = (app, total) =>
  app.main
    .getByRole("row")
    .filter({ has: app.page.getByRole("cell", { name: total, exact: true }) });

test("one tap rolls a die, and the history outlasts a reload", async ({ app }) => {
  await app.open();
  await app.place("Dice");
  await app.tap("d20");
  await expect(app.result.locator(".die.d20")).toHaveCount(1);
  const total = await app.result.locator(".face").textContent();
  await app.reload();
  await expect(app.main.locator(".rolls .strong")).toHaveText([total]);
  await app.expectAccessible();
});

test("the keypad rolls with advantage, and its keys stay put", async ({ app }) => {
  await app.useRealDice();
  await app.open("dice");
  const gap = async () =>
    (await app.button("7").boundingBox()).y - (await app.field("Dice").boundingBox()).y;
  const before = await gap();
  await app.tap("2", "d", "2", "0", /^kh/, "+", "3");
  await expect(app.field("Dice")).toHaveValue("2d20kh+3");
  await expect(app.main).toContainText("Roll (two d20, keep the highest), plus 3.");
  expect(await gap()).toBe(before);
  await app.tap("Roll");
  await app.faces(4, 15);
  await expect(app.result.locator(".verdict > .text")).toHaveText("18");
  await expect(app.result.locator(".dropped .face")).toHaveText("4");
});

test("a mistake is pointed at, and once mended can be kept as a favourite", async ({ app }) => {
  await app.open("dice");
  await app.field("Dice").pressSequentially("2D6 3");
  await expect(app.main).toContainText("Put + - * or / before this.");
  await app.field("Dice").fill("2D6 + 3");
  await app.tap("Save as a favourite");
  await app.fill("Your words", "<b>Þóra’s axe</b>");
  await app.reload();
  await app.tap(/^<b>Þóra’s axe<\/b>/);
  await expect(app.result).toContainText("<b>Þóra’s axe</b>: 2d6+3");
  await expect(app.result.locator(".die.d6")).toHaveCount(2);
});

test("odds are compared, and the address opens the same chart elsewhere", async ({
  app,
  another,
}) => {
  await app.open("dice");
  await app.field("Dice").fill("3d6");
  await app.tap("Odds");
  await expect(tableRow(app, "10").getByRole("cell")).toHaveText([
    "10",
    "12.50%",
    "62.50%",
    "50.00%",
  ]);
  await app.main.getByText("Compare with other dice").click();
  await app.fill("Dice", "(2d6! + 4) / 2");
  await app.tap("At least");
  await app.expectAccessible();

  const friend = await another();
  await friend.page.goto(app.page.url());
  await expect(tableRow(friend, "4").getByRole("cell")).toHaveText(["4", "99.54%", "91.67%"]);
  await expect(friend.main.getByRole("img", { name: /^At least/ })).toBeVisible();
  await expect(friend.main).toContainText("one roll in a billion");
});

test("large pools have odds, and what is too large is refused", async ({ app }) => {
  await app.page.setViewportSize({ width: 320, height: 640 });
  await app.open("odds/at-least/100d6;20d20kh10;50d10>=8;1000d6");
  for (const mean of ["350", "152.54", "15", "3500"])
    await expect(app.main).toContainText(`Mean ${mean}`);
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await app.open("odds/1000d10000");
  await expect(app.main).toContainText("over a second");
});
