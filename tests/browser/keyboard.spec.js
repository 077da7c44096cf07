import { expect, test } from "./app.js";

/** Runs in the page: whether what has the focus is ringed, and clear of the bars and the tray. */
function isInSight(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
  return control.contains(onTop) && getComputedStyle(control).outlineStyle !== "none";
}

/** Tabs to a control, backwards if it comes before the focus, and presses Enter. */
async function press(app, name, role = "button", typed = "") {
  const { keyboard } = app.page;
  const control = (await app.reach()).getByRole(role, { name, exact: true }).first();
  const handle = await control.elementHandle();
  const nextKey = (wanted) => {
    const place = document.activeElement.compareDocumentPosition(wanted);
    return place && (place & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab");
  };
  for (let tabs = 0; tabs < 80; tabs++) {
    const key = await handle.evaluate(nextKey);
    if (!key) break;
    await keyboard.press(key);
  }
  await expect(control).toBeFocused();
  expect(await handle.evaluate(isInSight), `${name} can be seen`).toBe(true);
  await keyboard.type(typed);
  await keyboard.press("Enter");
}

test("an evening is played with the keyboard alone, and each result is announced", async ({
  app,
}) => {
  const announced = app.page.getByRole("status");
  await app.open();
  await press(app, /^More ways to start: City/);
  await press(app, "Sander van Okker");
  await expect(app.title).toBeFocused();
  await press(app, "Take damage");
  await press(app, "Take 3 damage");
  await expect(announced).toContainText("HP 6 to 4");

  await press(app, "Rule: Saves");
  await press(app, /^Roll d/);
  await expect(app.dialog.locator("[aria-live]")).toContainText(/\d/);
  await app.page.keyboard.press("Escape");
  await expect(app.dialog).toBeHidden();

  await press(app, "Add an item", "textbox", "Cudgel (d6)");
  await press(app, "Start a company");
  await press(app, "Table", "link");
  await press(app, "Add foes");
  await press(app, /^Cellar rat/);
  await press(app, "Target: Cellar rat");
  await press(app, "Attacker: Sander van Okker");
  await press(app, /^Cudgel d6/);
  await expect(announced).toContainText("Cellar rat");
  await press(app, "End the fight");
  await press(app, /^Short Rest/);
  await expect(announced).toContainText("HP 4 to 6");

  await press(app, "Dice", "link");
  await press(app, /d20$/);
  await expect(announced).toContainText("d20");
  await press(app, "Characters", "link");
  await press(app, "Share");
  await expect(app.title).toHaveText("Share");
  await expect(app.title).toBeFocused();
});
