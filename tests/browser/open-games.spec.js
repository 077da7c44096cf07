// The games that are Markdown alone, each from a new character to what is its own.
import { expect, test } from "./app.js";

async function start(app, game) {
  await app.roll(game);
  await app.expectAccessible();
  await app.useRealDice();
  await app.reload();
}

test("a Cairn adventurer saves, tires and sleeps it off", async ({ app }) => {
  await start(app, "cairn");
  await app.tap(/^STR/);
  await app.faces(20);
  await expect(app.result).toContainText(/fail/i);
  const fatigue = app.main.locator(".slot", { hasText: "Fatigue" });
  await app.tap(/^Add Fatigue/);
  await app.reload();
  await expect(fatigue).toHaveCount(1);
  await app.tap(/^Sleep/);
  await expect(fatigue).toHaveCount(0);
});

test("a knave saves, earns XP and gains a level", async ({ app }) => {
  await start(app, "knave");
  await expect(app.button(/^STR/)).toContainText(/Def 1\d/);
  await app.tap(/^DEX/);
  await app.faces(15);
  await expect(app.result).toContainText("Success");
  await app.fill(/^XP/, 800);
  await app.tap(/^Gain XP/, /^High risk/, /^Level up/);
  await app.faces(8, 8);
  await app.tap(/^STR/, /^DEX/, /^CON/);
  await app.reload();
  await expect(app.field(/^Level/)).toHaveValue("2");
  await expect(app.button(/^STR/)).toContainText(/Def 1[2-7]/);
});

test("a mouse eats, forages and gains a level", async ({ app }) => {
  await start(app, "mausritter");
  await app.tap("Use: Rations");
  await expect(app.result).toContainText("Rations: 2 left");
  await app.tap(/^Forage/);
  await app.faces(3);
  await expect(app.result).toContainText("Rations");
  await app.fill(/^XP/, 1000);
  await app.tap(/^Level up/);
  await app.faces(1, 1, 1, 6, 6);
  await expect(app.result).toContainText("Level 2");
});

test("a 24XX spacer is hurt by a deadly setback, and pays to be treated", async ({ app }) => {
  await start(app, "24xx");
  await app.tap(/^Deadly/, "Roll No skill");
  await app.faces(3);
  await expect(app.dialog).toContainText("Deadly setback");
  await app.dialog.getByRole("button", { name: /injur/i }).first().click();
  await app.reload();
  await app.tap(/^Treatment/);
  await expect(app.field(/^Credits/)).toHaveValue("1");
  await expect(app.button(/^Treatment/)).toHaveCount(0);
});

test("the referee of Cairn adds a foe from its book, and tests its nerve", async ({ app }) => {
  await app.campaign("Cairn");
  await app.tap(/^Roll a new/);
  await app.open("table/fight");
  await app.tap("Add foes");
  await app.fill("Find a foe, or type a stat line", "Goblin");
  await app.main.locator(".bestiary button").first().click();
  await app.useRealDice();
  await app.reload();
  await app.tap(/^Target: .*Goblin/, /^Morale/);
  await app.faces(20);
  await expect(app.result).toContainText("They flee");
});

test("a game that ships is copied, changed and played", async ({ app }) => {
  await app.open("hacks");
  await app.tap(/^Knave/);
  await app.main.getByText("Go to a part").click();
  await app.tap("Character");
  const selected = (field) => field.value.slice(field.selectionStart, field.selectionEnd);
  await expect.poll(() => app.field("The hack").evaluate(selected)).toBe("### Character");
  await app.field("The hack").evaluate((field) => {
    const start = field.value.indexOf("0 (money)");
    field.focus();
    field.setSelectionRange(start, start + 1);
  });
  await app.page.keyboard.type("77");
  await expect(app.main).toContainText("No problems");
  await app.tap("Roll a character");
  await expect(app.field(/^Copper/)).toHaveValue("77");
});
