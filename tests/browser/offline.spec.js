import { readBuilt, serve } from "../server.js";
import { expect } from "./app.js";
import { firstVisit, loseSignal, NEXT, test, version } from "./host.js";
import { copied, GAME } from "./transfer.js";

/** Has the browser look for a new worker, and gives the state in which that one settles. */
function checkForUpdate(app) {
  return app.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    const settled = new Promise((resolve) => {
      registration.addEventListener("updatefound", () => {
        registration.installing.addEventListener("statechange", ({ target }) =>
          resolve(target.state),
        );
      });
    });
    await registration.update();
    return settled;
  });
}

test("after one visit under a sub-path, the app reloads and plays with no signal", {
  tag: "@smoke",
}, async ({ app, host }) => {
  const name = await firstVisit(app);
  await app.fill("Notes", "Half a sent");
  await loseSignal(app, host);
  await app.reload();
  await expect(app.title).toHaveText(name);
  await expect(app.field("Notes")).toHaveValue("Half a sent");
  expect(await app.page.evaluate(async () => (await [...document.fonts][0].load()).status)).toBe(
    "loaded",
  );

  await app.page.goto(`index.html?from=chat#/new/${GAME}`);
  await expect(app.page).toHaveURL(/#\/sheet\//);
  await app.page.locator(".scores button.stat").first().click();
  await expect(app.result).toContainText("STR save");
});

test("an update is offered, not forced, and leaves other apps' caches alone", async ({
  app,
  host,
}) => {
  const name = await firstVisit(app);
  await expect(app.button("Update")).toBeHidden();
  await app.page.evaluate(() => caches.open("neighbour").then(() => {}));
  host.updated = ["index.html", "worker.js"];
  expect(await checkForUpdate(app)).toBe("installed");
  await expect(app.button("Update")).toBeVisible();
  await app.reload();
  await expect(version(app)).toHaveAttribute("content", host.version);

  await loseSignal(app, host);
  await app.tap("Update");
  await expect(version(app)).toHaveAttribute("content", NEXT);
  await expect(app.title).toHaveText(name);
  await expect(app.button("Update")).toBeHidden();
  const names = await app.page.evaluate(() => caches.keys());
  expect(names).toEqual(["neighbour", expect.stringContaining(NEXT)]);
});

const CUT_OFF = {
  "a file is missing": { updated: ["index.html", "worker.js"], lost: /\.wasm$/ },
  "a file is cut short": { updated: ["index.html", "worker.js"], files: { "manifest.json": "{" } },
  "the page is still the old one": { updated: ["worker.js"] },
};
for (const [fault, state] of Object.entries(CUT_OFF)) {
  test(`an update is dropped whole if ${fault}`, async ({ app, host }) => {
    const name = await firstVisit(app);
    Object.assign(host, state);
    expect(await checkForUpdate(app)).toBe("redundant");
    await loseSignal(app, host);
    await app.reload();
    await expect(app.title).toHaveText(name);
    await expect(version(app)).toHaveAttribute("content", host.version);
    await expect(app.button("Update")).toBeHidden();
  });
}

test("a hack beside the app is kept for offline use once fetched", async ({ app, host }) => {
  host.files["hacks/knights.md"] = "# Gutter Knights";
  await firstVisit(app);
  const fetchHack = () => app.page.evaluate(async () => (await fetch("hacks/knights.md")).text());
  await fetchHack();
  await loseSignal(app, host);
  expect(await fetchHack()).toBe("# Gutter Knights");
});

test("the app can be installed", async ({ app }) => {
  await firstVisit(app);
  const browser = await app.page.context().newCDPSession(app.page);
  const { data, errors } = await browser.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { display, icons } = JSON.parse(data);
  expect(display).toBe("standalone");
  expect(icons.map(({ purpose }) => purpose)).toContain("maskable");
  for (const { src, sizes } of icons) {
    const png = await readBuilt(src);
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});

test("a first visit is readable before the wasm arrives", async ({ app }) => {
  await app.page.route("**/*.wasm", () => {});
  await app.page.goto("./", { waitUntil: "commit" });
  await expect(app.page.getByText("referee's screen")).toBeVisible();
});

test("the app calls no other origin unasked, and its policy would stop it", async ({
  app,
  host,
  context,
}) => {
  const urls = [];
  context.on("request", (request) => urls.push(request.url()));
  app.page.on("websocket", (socket) => urls.push(socket.url()));
  await app.page.addInitScript(() => {
    window.refused = [];
    addEventListener("securitypolicyviolation", (event) => refused.push(event.blockedURI));
  });
  await firstVisit(app);
  await app.tap("Share");
  await app.page.goto(await copied(app, "Copy link"));
  await app.campaign("City of the Damned");
  await app.tap("Setup", "Go live");
  for (const route of ["campaigns", "dice", "tables", "hacks", "backup", "credits"])
    await app.open(route);
  expect(urls.some((url) => url.endsWith(".wasm"))).toBe(true);
  expect(urls.filter((url) => !url.startsWith(host.url))).toEqual([]);
  expect(await app.page.evaluate(() => refused)).toEqual([]);

  const other = await serve();
  await app.page.evaluate((url) => fetch(url, { mode: "no-cors" }).catch(() => {}), other.url);
  other.close();
  await expect.poll(() => app.page.evaluate(() => refused)).toEqual([other.url]);
});
