import { readFile } from "node:fs/promises";
import { expect, test } from "./app.js";

const WEATHER = "Marsh weather (d6)\n1-2 Rain, and\n[[d4]] hours of it\n4–6 Fog\n\nRoll at dawn.";
const FOLK = "Folk\t\t\r\nd4\tName\tHabit\r\n1-2\tOdo\tHums\r\n3-4\tÉmeric\t=Lies\r\n";

async function paste(app, text) {
  await app.open("tables/add");
  await app.fill("Paste or type here", text);
}

function openFile(app, name, buffer) {
  return app.page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer });
}

test("a pasted table is previewed, rolled, mended and kept", async ({ app }) => {
  await app.useRealDice();
  await paste(app, WEATHER);
  await expect(app.main.getByText("Line 4: No row covers 3.")).toBeInViewport();
  await app.tap("Roll Marsh weather");
  await app.faces(2, 3);
  await expect(app.result).toContainText("Rain, and 3 hours of it");
  await app.expectAccessible();

  await app.tap("Save", "Edit");
  await app.fill("The table", "## Marsh weather (d6)\n1-3. Rain\n4-6. <script>Fog</script>");
  await app.tap("Save");
  await app.reload();
  await expect(app.main.getByRole("row", { name: "4-6 <script>Fog</script> 50%" })).toBeVisible();
  await expect(app.main).not.toContainText("No row covers");
  await app.expectAccessible();
});

test("several are drawn without repeats, and a number is looked up", async ({ app }) => {
  await paste(app, "Ash\nElm\nYew");
  await app.tap("Save");
  await app.main.getByText("Other ways to roll").click();
  await app.fill("How many", 3);
  await app.main.getByText("No repeats").click();
  await app.tap("Roll 3 × d3");
  for (const tree of ["Ash", "Elm", "Yew"]) await expect(app.result).toContainText(tree);
  await app.fill("Look up a number", 2);
  await expect(app.result).toContainText("Elm");
  await expect(app.result).not.toContainText("Ash");
});

test("a spreadsheet saved by Windows opens, and its export comes back", async ({
  app,
  another,
}) => {
  await app.open("tables/add");
  await openFile(app, "folk.txt", Buffer.from(`\ufeff${FOLK}`, "utf16le"));
  await app.tap("Save");
  const download = app.page.waitForEvent("download");
  await app.tap("Export CSV");
  const csv = await readFile(await (await download).path());
  expect(csv.toString()).toContain(`"Émeric","'=Lies"`);

  const friend = await another();
  await friend.useRealDice();
  await friend.open("tables/add");
  await openFile(friend, "Folk.csv", csv);
  await friend.tap("Save", /^One die for all/);
  await friend.faces(4);
  await expect(friend.result).toContainText(/Name: Émeric\s+Habit: =Lies/);
});

test("tables are grouped, searched and deleted", async ({ app }) => {
  await app.open("tables/add");
  await app.tap("Try an example");
  await app.fill("Name the group", "Canals");
  await app.tap("Save 2 tables");
  await expect(app.main.getByRole("heading", { name: "Canals" })).toBeVisible();
  await app.fill("Search your tables", "HERON");
  await expect(app.button("Roll Mood")).toBeHidden();
  await app.tap(/^On the towpath/, "Delete");
  await expect(app.main).toContainText("No table has those words.");
  await app.tap("Undo");
  await expect(app.title).toHaveText("On the towpath");
});

test("a table goes by link, with the tables that it calls", async ({ app, another }) => {
  await app.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await paste(app, "## Cellar (d2)\n1-2. A nest of [[Vermin]]\n## Vermin (d2)\n1-2. rats");
  await app.tap("Save 2 tables", "Cellar", "Share a link", "Copy link");
  const link = await app.page.evaluate(() => navigator.clipboard.readText());

  const friend = await another();
  await friend.page.goto(link);
  await friend.tap(/^Keep this/);
  await friend.open("tables");
  await friend.tap("Roll Cellar");
  await expect(friend.result).toContainText("A nest of rats");
});

test("a campaign's generator rolls a changed copy, and the original survives", async ({ app }) => {
  await app.campaign("City of the Damned");
  await app.open("rules/city-of-the-damned");
  await app.fill("Search the rules", "Trinket");
  await app.tap(/^Trinket/);
  await app.tap("Copy to my tables", "Edit");
  await app.fill("The table", "## Trinket (d6)\n1-6. A bent spoon");
  await app.tap("Save");
  await app.main.getByText(/^Use in /).click();

  await app.open("table/party");
  await app.tap(/^Roll an? /, "Open their sheet");
  await expect(app.main).toContainText("A bent spoon");
  await app.roll("city-of-the-damned");
  await expect(app.main).not.toContainText("A bent spoon");
});
