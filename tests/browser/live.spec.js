import { randomBytes } from "node:crypto";
import { inflateRawSync } from "node:zlib";
import { keysOf, seal } from "../../assets/live/seal.mjs";
import { bareClient, mosquitto, startRelay } from "../relay.js";
import { App, test as base, expect } from "./app.js";
import { copied, records } from "./transfer.js";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright requires the pattern
  relay: async ({}, use) => {
    const relays = [];
    await use(async (options) => relays[relays.push(await startRelay(options)) - 1]);
    for (const relay of relays) await relay.close();
  },
});
test.skip(!mosquitto && !process.env.CI, "Mosquitto is not installed");

const mark = (app) => app.page.locator(".signal");
const expectLive = (app) => expect(mark(app)).toHaveText("Live", { timeout: 20_000 });

async function goLive(app, address) {
  await app.campaign("City of the Damned");
  await app.tap("Setup", "Go live");
  await app.fill("Relay address", address);
}

async function invite(app) {
  await expectLive(app);
  await app.tap("Invite players to it");
  const link = await copied(app, "Copy link");
  await app.open("table/party");
  return link;
}

async function join(player, link) {
  await player.page.goto(link);
  await expect(player.main).toContainText("connects to the relay at 127.0.0.1");
  await player.tap("Join and roll");
  await expectLive(player);
  await player.tap("Edit");
  await player.fill(/^Max.* HP/, 30);
  await player.tap("Done");
  return Object.assign(player, {
    hero: await player.title.textContent(),
    sheet: player.page.url(),
  });
}

const hurt = (referee, player) => referee.tap(`Lower HP of ${player.hero}`);
const seenBy = (referee, player) => referee.field(`HP of ${player.hero}`);

test("a referee and three players stay in step through a bad evening", async ({
  app,
  another,
  relay,
}) => {
  test.slow();
  const broker = await relay();
  const listener = await bareClient(broker.address, "#");
  await goLive(app, broker.address);
  const link = await invite(app);
  const [ana, bo, cy] = [
    await join(await another(), link),
    await join(await another(), link),
    await join(await another(), link),
  ];

  await test.step("a tap shows on the other phones, saying who made it", async () => {
    await expect(seenBy(app, ana)).toHaveValue("30");
    await hurt(app, ana);
    await expect(ana.field(/^HP/)).toHaveValue("29");
    await expect(ana.result).toContainText("The referee");
    await bo.place("Table");
    await expect(bo.main).toContainText("HP 29/30");
  });

  await test.step("a player's attack is applied in one tap", async () => {
    await app.tap("Fight");
    await app.addFoes("Grumkin: STR 12, 777 HP, claws (d6)");
    await bo.tap("Attack Grumkin");
    await bo.expectAccessible();
    await bo.page.locator(".dock .primary").first().click();
    await app.tap(/^Apply/);
    await expect(app.result).toContainText("777");
    await expect(bo.result).toContainText("damage");
    await expect(bo.main).toContainText("Hurt");
    await expect(bo.main).not.toContainText("777");
    await app.tap("Party");
  });

  await test.step("nothing readable has passed", async () => {
    expect(listener.heard.length).toBeGreaterThan(10);
    for (const { topic, payload } of listener.heard) {
      expect(topic).toMatch(/^hackpack\/[0-9a-f]{32}\/[\w-]+\/(\d|echo)$/);
      expect(String(Buffer.from(payload))).not.toMatch(
        new RegExp(`${ana.hero}|Grumkin|city-of|referee|"body"`),
      );
      for (const start of [0, 1, 13]) {
        const unpack = () => String(inflateRawSync(payload.subarray(start)));
        expect(
          await Promise.resolve()
            .then(unpack)
            .catch(() => ""),
        ).not.toMatch(/\w{12}|referee/);
      }
    }
  });

  await test.step("a phone with no signal plays on, and catches up", async () => {
    await cy.page.context().setOffline(true);
    await expect(mark(cy)).toHaveText("Offline");
    await cy.tap(/^Lower HP/, /^Lower HP/);
    await hurt(app, cy);
    await cy.page.context().setOffline(false);
    await expect(cy.field(/^HP/)).toHaveValue("27");
    await expect(seenBy(app, cy)).toHaveValue("27");
  });

  await test.step("the phones refill a relay that was killed and emptied", async () => {
    await broker.kill();
    await expect(mark(app)).toHaveText("Offline");
    await ana.tap(/^Lower HP/);
    await hurt(app, ana);
    await broker.start();
    await expectLive(app);
    await expectLive(ana);
    await expect(seenBy(app, ana)).toHaveValue("27");
    await expect(bo.main).toContainText(new RegExp(`${ana.hero}\\s*HP 27/30`), { timeout: 20_000 });
  });

  await test.step("a reload and a second tab are the same phone", async () => {
    await ana.reload();
    const tab = new App(await ana.page.context().newPage());
    await tab.page.goto(ana.sheet);
    await expectLive(tab);
    await tab.tap(/^Lower HP/);
    await expect(seenBy(app, ana)).toHaveValue("26");
    await hurt(app, ana);
    await expect(ana.field(/^HP/)).toHaveValue("25");
    await ana.tap(/^Lower HP/);
    for (const field of [tab.field(/^HP/), seenBy(app, ana)]) await expect(field).toHaveValue("24");
  });

  await test.step("ending it tells the players and clears the relay", async () => {
    await expectLive(cy);
    await app.tap("Setup", "End the live table", "End it");
    await expect(cy.result).toContainText("ended the live table");
    await expect.poll(() => broker.kept()).toEqual([]);
  });
});

test("a message that is replayed, altered, oversized, foreign or newer changes nothing and stops nothing", async ({
  app,
  another,
  relay,
}) => {
  const broker = await relay({ large: true });
  const meddler = await bareClient(broker.address, "#");
  await goLive(app, broker.address);
  const ana = await join(await another(), await invite(app));
  await hurt(app, ana);
  await expect(ana.field(/^HP/)).toHaveValue("29");
  const [before, old] = [
    await records(ana),
    meddler.heard.filter(({ topic }) => !topic.endsWith("echo")),
  ];

  const secret = await ana.page.evaluate(() => {
    const [, table] = Object.entries(localStorage).find(([key]) => key.includes("live:table:"));
    return JSON.parse(table).relay.key;
  });
  const [own, foreign] = [await keysOf(secret), await keysOf("another table's key")];
  const end = `hackpack/${own.room}/stranger/0`;
  const ending = await seal(own.key, end, "1\nStranger\nend");
  for (const { topic, payload } of old) {
    meddler.publish(topic, payload);
    meddler.publish(end, payload);
    meddler.publish(
      topic,
      payload.map((byte, place) => (place === 20 ? byte ^ 1 : byte)),
    );
  }
  meddler.publish(end, await seal(foreign.key, end, "1\nStranger\nend"));
  meddler.publish(
    end,
    ending.map((byte, place) => (place ? byte : 2)),
  );
  meddler.publish(end, await seal(own.key, end, "2\nStranger\nend"));
  meddler.publish(end, Uint8Array.from([1, ...randomBytes(300_000)]));
  await expect.poll(() => meddler.heard.some(({ payload }) => payload.length > 300_000)).toBe(true);

  await ana.place("Table");
  await expect(ana.main).toContainText("another version of Hackpack");
  expect(await records(ana)).toEqual(before);
  await hurt(app, ana);
  await expect(ana.main).toContainText("HP 28/30");
  // The same ending, unaltered and under the right key, does get through.
  meddler.publish(end, ending);
  await expect(ana.result).toContainText("ended the live table");
  meddler.close();
});

test("a wrong address, password or certificate says what to check", async ({ app, relay }) => {
  const [locked, untrusted] = [
    await relay({ login: ["gm", "ses@me"] }),
    await relay({ selfSigned: true }),
  ];
  await goLive(app, "mqtt://127.0.0.1");
  await expect(app.result).toContainText("starts with wss://");
  await app.fill("Relay address", untrusted.address);
  await expect(app.main).toContainText("its certificate is valid");
  await untrusted.kill();
  await app.fill("Relay address", untrusted.address.replace("wss", "ws"));
  await expect(app.main).toContainText("that the relay is running");
  await app.fill("Relay address", locked.address.replace("//", "//gm:open@"));
  await expect(app.main).toContainText("refuses the name or password");
  await app.expectAccessible();
  await app.fill("Relay address", locked.address.replace("//", "//gm:ses%40me@"));
  await expectLive(app);
});
