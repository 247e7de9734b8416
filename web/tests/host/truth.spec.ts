/** The page says what is so, and never waits for ever. */

import { expect } from "@playwright/test";
import { script } from "../support/devices.ts";
import { test } from "../support/fixtures.ts";
import * as play from "../support/play.ts";
import { operatingSystem } from "../support/system.ts";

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
  phone.expected.push(/RangeError|TimeoutError|Exception/);
});

test("a screen reader is told of each wait, and a closed microphone has no live track", async ({
  site,
  room,
  phone,
}) => {
  const [game, hearing] = [site.hold("game.bin"), site.hold("listener.onnx")];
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
