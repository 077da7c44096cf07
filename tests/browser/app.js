// The page object that every journey drives.
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { phone } from "../chromium.js";
import { seedDice } from "./seed.js";

export class App {
  constructor(page) {
    this.page = page;
    this.title = page.locator("main h1");
    this.main = page.locator("main");
    this.result = page.locator(".result:visible");
    this.dialog = page.getByRole("dialog");
    this.faults = [];
    page.on("pageerror", (error) => this.faults.push(error.message));
  }

  /** Opens a route, written without its `#/`. */
  async open(route = "") {
    await this.page.goto(`./#/${route}`);
    await this.started();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** A script would outrun the parts that follow the first page. Some journeys withhold them. */
  async started() {
    await expect(this.title).toBeVisible();
    const whole = this.page.locator("html[data-whole]");
    await whole.waitFor({ timeout: 3000 }).catch(() => undefined);
    await this.drawn();
  }

  /** A long page paints its top before the rest is there. */
  drawn() {
    return this.page.locator("main[aria-busy]").waitFor({ state: "detached" });
  }

  /** Rolls a character of a game, and gives the name. */
  async roll(game, way = "") {
    await this.open(`new/${game}/${way}`);
    await expect(this.page).toHaveURL(/#\/sheet\//);
    await expect(this.button("Edit")).toBeVisible();
    return this.title.textContent();
  }

  /** Starts a campaign of the game with this title, and lands on its Party tab. */
  async campaign(title) {
    await this.open("campaigns");
    await this.main.getByRole("button", { name: title, exact: true }).last().click();
    await expect(this.page).toHaveURL(/#\/table\/party/);
  }

  /** Starts a campaign around the open sheet. The tap may have to wait for a part to arrive. */
  async gather() {
    const sheet = this.page.url();
    await this.tap(/^Start a/);
    await expect(this.page).not.toHaveURL(sheet);
  }

  /** A button by its whole name, or by a pattern. */
  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  /** An open dialog takes every tap. */
  async reach() {
    return (await this.dialog.isVisible()) ? this.dialog : this.page;
  }

  async tap(...names) {
    for (const name of names) {
      await (await this.reach()).getByRole("button", { name, exact: true }).first().click();
      await this.drawn();
    }
  }

  field(label) {
    return this.page.getByRole("textbox", { name: label, exact: true }).first();
  }

  /** Types into a field or a track, and presses Enter if it takes a single line. */
  async fill(label, value) {
    const field = this.field(label);
    await field.fill(String(value));
    if ((await field.evaluate((element) => element.tagName)) === "INPUT")
      await field.press("Enter");
  }

  /** Goes to Characters, Table, Dice or Library. */
  async place(name) {
    await this.page.getByRole("navigation").getByRole("link", { name }).click();
  }

  /** Switches to real dice, so that `faces` can script every roll. Call it before `open`. */
  async useRealDice() {
    await this.page.addInitScript(() => localStorage.setItem("hackpack:local:real-dice", "on"));
  }

  /** Answers the questions for real dice, one face each. */
  async faces(...faces) {
    for (const face of faces) {
      await expect(this.dialog).toBeVisible();
      if (await this.field("Your roll").isVisible()) await this.fill("Your roll", face);
      else await this.tap(String(face));
    }
  }

  /** Adds foes to the fight from `6 goblins: stat line`. */
  async addFoes(line) {
    await this.tap("Add foes");
    await this.fill("Find a foe, or type a stat line", line);
    await this.tap("Add as typed");
  }

  async expectAccessible() {
    // Loading axe takes as long as running it, so a page gets it once. Legacy mode spares a second tab.
    const axeSource = (await this.page.evaluate(() => "axe" in window)) ? ";" : undefined;
    const axe = new AxeBuilder({ page: this.page, axeSource }).setLegacyMode();
    const { violations } = await axe.options({ resultTypes: ["violations"] }).analyze();
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
}

/** A script taps faster than anyone, which the app would take for double taps. */
function tapSlowly() {
  let taps = 0;
  Object.defineProperty(MouseEvent.prototype, "timeStamp", { get: () => 1000 * ++taps });
}

/** `app` is one phone; `another()` gives a second with a profile of its own. */
export const test = base.extend({
  hurried: [false, { option: true }],
  app: async ({ page, hurried }, use, testInfo) => {
    await seedDice(page.context(), testInfo, "first");
    if (!hurried) await page.context().addInitScript(tapSlowly);
    const app = new App(page);
    await use(app);
    expect(app.faults).toEqual([]);
  },
  another: async ({ browser, baseURL, serviceWorkers }, use, testInfo) => {
    const apps = [];
    await use(async () => {
      const context = await browser.newContext({ ...phone, baseURL, serviceWorkers });
      await context.addInitScript(tapSlowly);
      await seedDice(context, testInfo, apps.length);
      apps.push(new App(await context.newPage()));
      return apps.at(-1);
    });
    for (const app of apps) {
      expect(app.faults).toEqual([]);
      await app.page.context().close();
    }
  },
});

export { expect };
