/** Named phones, emulated in Chromium. The microphone is real, and the crew synthetic. */

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import * as devices from "../support/devices.ts";
import { test } from "../support/fixtures.ts";
import type { Phone } from "../support/phone.ts";
import * as play from "../support/play.ts";
import * as quirks from "../support/quirks.ts";
import type { Room } from "../support/room.ts";
import type { Site } from "../support/site.ts";

const SPEED = 3;
const SETTINGS = `narration = "brief"\nspeed = ${SPEED}\n`;
const CALL = "Island in sight";

interface Fixtures {
  site: Site;
  room?: Room;
  phone: Phone;
}

async function setSail({ site, room, phone }: Fixtures, device: devices.Device, settings = "") {
  site.beforeWorkers = device.workers.join("\n");
  await phone.start(room, device);
  const files = play.waitingVoyage(test.info().outputDir, SETTINGS + settings);
  const page = await phone.open(site.url, files);
  await play.press(page, "Play");
  await play.choose(page, "yes");
  await play.choose(page, "ready");
  await expect(play.answer(page, "island_in_sight")).toBeVisible();
  return page;
}

async function takeACall(page: Page): Promise<void> {
  await page.locator("body:not([data-speaking])").waitFor();
  const before = await play.savedGame(page);
  // It comes while he speaks, which is when it is most like his own voice.
  await page.evaluate(() => {
    const ring = () => void setTimeout(() => system.call(true), 20);
    system.onSpeak.push(() => (system.onSpeak.pop(), ring(), undefined));
  });
  await page.locator("[data-intent=repeat]").click();
  await expect(play.answer(page, "resume")).toBeVisible();
  const said = await page.evaluate(() => system.spoken.length);
  await page.evaluate(() => system.call(false));
  await page.waitForFunction((said) => system.spoken.slice(said).some((it) => it.whole), said);
  await expect(play.answer(page, "island_in_sight")).toBeVisible();
  expect(await play.savedGame(page)).toEqual(before);
}

/** Like any player, it calls again if nothing happens. */
async function callAloud(page: Page, room: Room): Promise<void> {
  let take = 0;
  await expect(async () => {
    await play.microphoneIs(page, "listening");
    await room.say(CALL, take++ % 3);
    await expect(page.locator("#heard")).toContainText(CALL, { timeout: 15_000 });
  }).toPass({ timeout: test.info().timeout / 4 });
}

async function win(page: Page): Promise<void> {
  await play.sailByButtons(page, "over");
  await page.keyboard.press("Escape");
  await expect(page.locator("body")).toHaveAttribute("data-scene", "won");
  expect(await page.evaluate(() => system.lost)).toEqual([]);
}

/** An iPhone's audio has to be made anew after a call, so the crew must be heard through it. */
async function sailOnAnIphone(fixtures: Required<Fixtures>, device: devices.Device, settings = "") {
  const rehearsed = fixtures.room.rehearse(CALL);
  const page = await setSail(fixtures, device, settings);
  await takeACall(page);
  await rehearsed;
  await callAloud(page, fixtures.room);
  await win(page);
  return page;
}

/** Nothing on Android touches the hearing, which is slow to load, so that never arrives. */
async function sailOnAndroid(fixtures: Required<Fixtures>, device: devices.Device) {
  fixtures.site.hold("numpy.bin");
  const page = await setSail(fixtures, device, "effects = 0\n");
  await takeACall(page);
  expect(await liveMicrophones(page)).toHaveLength(1);
  await win(page);
  expect(await troubles(page)).toEqual([]);
  return page;
}

function troubles(page: Page): Promise<(string | undefined)[]> {
  return page.locator("[data-trouble]").evaluateAll((all) => all.map((it) => it.dataset.trouble));
}

function voicesHeard(page: Page): Promise<string[]> {
  return page.evaluate(() => [...new Set(system.spoken.map(({ voice }) => voice))]);
}

function liveMicrophones(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    system.tracks.filter(({ readyState }) => readyState === "live").map(({ label }) => label),
  );
}

/** A zip names its files in plain text. */
function expectSaves(zip: string): void {
  expect(zip).toMatch(/^PK.*logbook\.json.*settings\.toml/s);
}

async function exportAsDownload(page: Page): Promise<void> {
  await play.press(page, "Settings");
  const [download] = await Promise.all([page.waitForEvent("download"), play.press(page, "Export")]);
  expectSaves(readFileSync(await download.path(), "latin1"));
  await expect(page.getByText("Add a folder")).toBeVisible();
}

test("an iPhone, in a car", async ({ site, room, phone }) => {
  const page = await sailOnAnIphone({ site, room, phone }, devices.IPHONE, 'profile = "car"\n');
  expect(await troubles(page)).toEqual([]);
  expect(await voicesHeard(page)).toEqual(["Daniel"]);
  expect(await page.evaluate(() => system.spoken.at(-1)?.speed)).toBeCloseTo(SPEED, 0);
  await expect.poll(() => liveMicrophones(page)).toEqual(["iPhone Microphone"]);
  await exportAsDownload(page);

  await test.step("if its voice keeps the audio for good, play goes on by buttons", async () => {
    await page.evaluate(quirks.voiceTakesTheAudio, true);
    await page.keyboard.press("Escape");
    await expect(play.trouble(page, "microphone_silenced")).toBeVisible();
    await play.microphoneIs(page, "off");
    expect(await liveMicrophones(page)).toEqual([]);
    await play.choose(page, "yes");
    await expect(play.answer(page, "ready")).toBeVisible();
  });
});

test("an iPhone's home screen", async ({ site, room, phone }) => {
  const page = await sailOnAnIphone({ site, room, phone }, devices.IPHONE_HOME_SCREEN);
  expect(await troubles(page)).toEqual(["screen_locks"]);

  await test.step("Siri leaves the audio suspended, which pauses the game until it runs", async () => {
    await page.evaluate(() => system.contexts.forEach((it) => system.hold(it, "suspended")));
    await expect(play.answer(page, "resume")).toBeVisible();
    await page.evaluate(() => system.contexts.forEach((it) => system.hold(it, null)));
    await expect(play.answer(page, "resume")).toBeHidden();
  });

  await test.step("an export is done only when the share sheet says so", async () => {
    const notice = page.locator("#notice");
    await play.press(page, "Settings");
    await play.press(page, "Export");
    await expect(notice).toHaveAttribute("data-failed");
    await play.press(page, "Export");
    await expect(notice).not.toHaveAttribute("data-failed");
    await expect(notice).not.toBeEmpty();
    expectSaves(await page.evaluate(async () => (await system.shared[0]?.text()) ?? ""));
  });
  await expect(page.getByText("Add a zip")).toBeVisible();
  await expect(page.getByText("Add a folder")).toHaveCount(0);
});

test("Android Chrome", async ({ site, room, phone }) => {
  const page = await sailOnAndroid({ site, room, phone }, devices.ANDROID_CHROME);
  expect(await voicesHeard(page)).toEqual(["English United States"]);
  await exportAsDownload(page);
});

test("Android Firefox", async ({ site, room, phone }) => {
  const page = await sailOnAndroid({ site, room, phone }, devices.ANDROID_FIREFOX);
  expect(await voicesHeard(page)).toEqual(["English (United States,f000)"]);
  await exportAsDownload(page);
});

test("an iPad's home screen, with the microphone refused", async ({ site, phone }) => {
  const page = await setSail({ site, phone }, devices.IPAD);
  await expect(play.trouble(page, "microphone_refused_app")).toBeVisible();
  expect(await page.evaluate(() => system.lost), "the silent switch hid nothing").toEqual([]);

  await test.step("a dropped connection to the database is no loss", async () => {
    const before = await play.savedGame(page);
    await page.workers()[0]?.evaluate(() => dropDatabase(2));
    await play.makeMove(page, before);
    expect(await play.savedGame(page)).not.toEqual(before);
    expect(await troubles(page)).toEqual(["microphone_refused_app"]);
  });

  await test.step("what could not be read is never written over", async () => {
    const before = await play.stored(page);
    await page.addInitScript(devices.script(quirks.databaseFailsAtTheStart, 99));
    await page.goto(`${site.url}?seed=1`);
    await expect(play.trouble(page, "storage_failed")).toBeVisible();
    await page.workers()[0]?.evaluate(() => dropDatabase(0));
    await play.toggle(page, "Car mode");
    await play.press(page, "Play");
    await play.choose(page, "ready");
    await expect(page.locator("body")).toHaveAttribute("data-scene", "list");
    expect(await troubles(page)).toEqual(["storage_failed", "microphone_refused_app"]);
    expect(await play.stored(page)).toEqual(before);
  });
});
