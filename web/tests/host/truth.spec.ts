/** The page says what is so, and never waits for ever. */

import { expect } from "@playwright/test";
import { script } from "../support/devices.ts";
import { test } from "../support/fixtures.ts";
import * as play from "../support/play.ts";
import { operatingSystem } from "../support/system.ts";

test("a first download that fails is tried again, whatever types the host sends", async ({
  site,
  phone,
}) => {
  site.types = { ".html": "text/html", ".js": "text/javascript" };
  site.tamper = (name, content) => (name.endsWith("game.bin") ? null : content);
  await phone.start();
  const page = await phone.open(`${site.url}?seed=1`);
  const cut = play.trouble(page, "download_cut");
  await expect(cut).toBeVisible();
  const asked = site.asked.length;
  await play.press(page, "Play");
  await expect.poll(() => site.asked.length).toBeGreaterThan(asked);
  await expect(page.locator("#play"), "it does not stay at Hoisting the sails").toBeVisible();
  await expect(cut).toBeVisible();

  site.tamper = (_, content) => content;
  await play.storedOffline(page);
  await expect(cut).toHaveCount(0);
  await play.press(page, "Play");
  await expect(play.answer(page, "ready")).toBeVisible();

  await test.step("what was stored is served with the right types", async () => {
    await page.goto(`${site.url}?seed=1`);
    expect(await page.evaluate(() => document.styleSheets[0]?.cssRules.length)).toBeGreaterThan(0);
    await play.press(page, "Play");
    await expect(play.answer(page, "ready")).toBeVisible();
  });

  await test.step("clearing the storage at sea is told as that, and loses nothing", async () => {
    const game = await play.sailByButtons(page, "call");
    const files = await play.stored(page);
    await page.evaluate(() => {
      const note = () => {
        if (document.querySelector("[data-trouble=storage_full]")) document.title = "No room";
      };
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    const debug = await phone.context.newCDPSession(page);
    const { origin } = new URL(site.url);
    site.asked.length = 0;
    await debug.send("Storage.clearDataForOrigin", { origin, storageTypes: "all" });
    await expect(play.trouble(page, "storage_cleared")).toBeVisible();
    await expect.poll(() => play.stored(page)).toEqual(files);
    await play.makeMove(page, game);
    await expect.poll(() => site.asked).toContain("service.js");
    await play.storedOffline(page);
    await expect(page.locator("[data-trouble^=storage]")).toHaveCount(1);
    await expect(page).not.toHaveTitle("No room");
  });
  phone.errors = phone.errors.filter((error) => !error.includes("text/css"));
});

test("a game that cannot start says so", async ({ site, phone }) => {
  await phone.start();
  const page = await phone.open("about:blank");

  await test.step("at once, if WebAssembly fails", async () => {
    site.beforeWorkers = "WebAssembly.instantiateStreaming = () => Promise.reject(RangeError());";
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000); // So that no time limit can be the cause.
    await page.goto(site.url);
    await expect(play.trouble(page, "crashed")).toBeVisible();
  });

  await test.step("in the end, if its worker dies with no word", async () => {
    await page.addInitScript("Worker.prototype.postMessage = () => undefined");
    await Promise.all([page.waitForEvent("worker"), page.goto(`${site.url}?again`)]);
    await play.press(page, "Play");
    await expect(page.locator("body")).toHaveAttribute("data-scene", "starting");
    await page.clock.runFor(125_000);
    await expect(play.trouble(page, "crashed")).toBeVisible();
    await expect(page.locator("#play")).toBeVisible();
  });
  phone.errors = phone.errors.filter((error) => !/RangeError|TimeoutError|Exception/.test(error));
});

test("a second tab keeps Screen reader on, and a dismissed warning stays away", async ({
  site,
  phone,
}) => {
  await phone.start();
  const first = await phone.open(site.url);
  await play.press(first, "Play");
  await play.trouble(first, "microphone_refused").getByText("Got it").click();
  await expect(play.trouble(first, "no_voice")).toBeVisible();

  const page = await phone.open(site.url);
  const reader = page.locator("#welcome").getByRole("switch", { name: "Screen reader" });
  await expect(play.trouble(page, "second_tab")).toBeVisible();
  await reader.click();
  await Promise.all([page.waitForEvent("load"), play.press(page, "Play here")]);
  await expect(reader).toBeChecked();
  await play.press(page, "Play");
  await page.locator("#answers button").first().waitFor();
  await play.microphoneIs(page, "off");
  await expect(page.locator("[data-trouble]")).toHaveCount(0);
  expect((await play.stored(page))["settings.toml"]).toMatch(/^screen_reader = true/m);
});

test("a screen reader is told of each wait, and a closed microphone has no live track", async ({
  site,
  room,
  phone,
}) => {
  const [game, hearing] = [site.hold("game.bin"), site.hold("encoder.weights")];
  await phone.start(room, { page: [script(operatingSystem, [])], workers: [] });
  const page = await phone.open(`${site.url}?seed=1`);
  const announcer = page.locator("main .announcer");
  const tracks = () => page.evaluate(() => system.tracks.map(({ readyState }) => readyState));
  await page.locator("#welcome").getByRole("switch", { name: "Screen reader" }).click();
  await play.press(page, "Play");
  await expect(announcer).toContainText("One moment, while I get the boat ready.");
  game.release();
  await expect(announcer).toContainText("I can't hear you just yet.");
  hearing.release();
  await expect(announcer).toContainText("Now I can hear you.");

  await play.microphoneIs(page, "closed");
  expect(await tracks(), "leave was asked for at Play").toEqual(["ended"]);
  const requests = await page
    .getByRole("button", { name: "Talk" })
    .evaluate((talk: HTMLElement) => {
      talk.click();
      return system.requests;
    });
  expect(requests, "it is opened inside the tap, or iOS would ask for leave again").toBe(2);
  await play.microphoneIs(page, "listening");
  expect(await tracks()).toEqual(["ended", "live"]);
  await play.press(page, "Talk");
  await play.microphoneIs(page, "closed");
  expect(await tracks()).toEqual(["ended", "ended"]);
});
