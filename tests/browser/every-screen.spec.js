// What must hold on every screen: it fits, it prints and it can be read aloud.
import { expect, test } from "./app.js";
import { TOURS } from "./tour.js";
import { GAME } from "./transfer.js";

/** Width and text size. A 320 px phone comes last, and is where the tour goes on. */
const SIZES = [
  [1280, ""],
  [320, "200%"],
  [320, ""],
];
/** The width between A4's margins. */
const PAPER = 703;

/** Runs in the page: sideways scrolling, and words or numbers that do not fit their place. */
function cramped(textSize) {
  document.documentElement.style.fontSize = textSize;
  const faults = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
  const texts = document.createTreeWalker(document.querySelector(".app"), NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    if (!parent.checkVisibility() || parent.closest("a, svg, textarea, .spoken, .code")) continue;
    const box = parent.closest(".button, .stat, .dial, .card")?.getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/\b\w{1,10}\b/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, second] = range.getClientRects();
      if (second) faults.push(`“${word}” is split`);
      else if (first && box && !parent.closest("table")) {
        if (first.left < box.left || first.right > box.right) faults.push(`“${word}” spills`);
      }
    }
  }
  for (const number of document.querySelectorAll(".dial input")) {
    if (number.scrollWidth > number.clientWidth + 1) faults.push(`${number.ariaLabel} is cut off`);
  }
  return faults;
}

/** Runs in the page: the headings that are not in the column where their section starts. */
function stranded() {
  const apart = (heading) => {
    const first = [...heading.nextElementSibling.querySelectorAll("span")].find((span) =>
      span.checkVisibility(),
    );
    return first && first.getClientRects()[0].top < heading.getBoundingClientRect().top;
  };
  const headings = [...document.querySelectorAll("main .heading")];
  return headings.filter(apart).map((heading) => heading.textContent);
}

async function pages(app, format) {
  const pdf = await app.page.pdf({ format });
  return pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;
}

async function expectOnePage(app) {
  expect([await pages(app, "A4"), await pages(app, "Letter")]).toEqual([1, 1]);
}

for (const [place, [name, tour]] of Object.entries(TOURS).entries()) {
  test(`every screen of ${name} fits, prints and is accessible`, async ({ app, page }) => {
    test.slow();
    let seen = place;
    await tour(app, async (screen) => {
      await page.emulateMedia({ media: "print" });
      await page.setViewportSize({ width: PAPER, height: 640 });
      expect.soft(await page.evaluate(stranded), `${screen} in print`).toEqual([]);
      await page.emulateMedia({ media: null, colorScheme: seen++ % 2 ? "dark" : "light" });
      for (const [width, textSize] of SIZES) {
        await page.setViewportSize({ width, height: 640 });
        const where = `${screen} at ${width} px ${textSize}`;
        expect.soft(await page.evaluate(cramped, textSize), where).toEqual([]);
      }
      await app.expectAccessible();
      if (screen === "sheet") await expectOnePage(app);
    });
  });
}

test("the longest new sheet, a B/X thief's, prints on one page with its attacks", async ({
  app,
}) => {
  await app.roll("bx-house-rules", "Thief");
  await expectOnePage(app);
  await app.page.emulateMedia({ media: "print" });
  await expect(app.button(/^Attack with/)).toContainText(/d\d/);
});

test("six spares are ready at once, and twenty print on a few pages", async ({ app }) => {
  const spares = app.page.getByRole("button", { name: /^Keep / });
  await app.open(`spares/${GAME}`);
  await expect(spares).toHaveCount(6);
  await app.fill("How many", 20);
  await app.tap("Roll");
  await expect(spares).toHaveCount(20);
  expect(await pages(app, "A4")).toBeLessThanOrEqual(4);
});
