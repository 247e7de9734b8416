/** A phone with no voice, whose microphone is refused. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "../support/fixtures.ts";
import * as play from "../support/play.ts";

const PROJECT = join(import.meta.dirname, "../../..");

test("a voyage is won by buttons alone, across a killed tab", async ({ site, phone }) => {
  await phone.start();
  let page = await phone.open(`${site.url}?seed=${play.SEED}`);
  await play.press(page, "Play");
  await expect(play.trouble(page, "microphone_refused")).toBeVisible();
  await expect(play.trouble(page, "no_voice")).toBeVisible();

  await play.choose(page, "ready");
  await expect(page.locator("body")).toHaveAttribute("data-scene", "list");
  const list = (await page.locator("#captions").innerText()).split("\n").filter(Boolean);
  await play.sailByButtons(page, "call");
  for (const line of list) await expect(page.locator("body")).not.toContainText(line);
  const before = await play.sailByButtons(page, "decide");
  await play.storedOffline(page);
  for (const [name, bytes] of site.sent) {
    const { length } = readFileSync(join(site.folder, name));
    if (name.startsWith("payload/")) expect(bytes, `${name} is sent once`).toBe(length);
  }

  const debug = await phone.context.newCDPSession(page);
  void debug.send("Page.crash").catch(() => undefined);
  await page.waitForEvent("crash");
  page = await phone.open(site.url);
  await play.press(page, "Play");
  await play.choose(page, "yes");
  await expect(play.answer(page, "keep")).toBeVisible();
  expect(await play.savedGame(page)).toEqual(before);

  await test.step("clearing the storage at sea is told as that, and loses nothing", async () => {
    const files = await play.stored(page);
    await page.evaluate(() => {
      const note = () => {
        if (document.querySelector("[data-trouble=storage_full]")) document.title = "No room";
      };
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    const { origin } = new URL(site.url);
    const debug = await phone.context.newCDPSession(page);
    site.asked.length = 0;
    await debug.send("Storage.clearDataForOrigin", { origin, storageTypes: "all" });
    await expect(play.trouble(page, "storage_cleared")).toBeVisible();
    await expect.poll(() => play.stored(page)).toEqual(files);
    await expect.poll(() => site.asked).toContain("service.js");
    await play.storedOffline(page);
    await expect(page.locator("[data-trouble^=storage]")).toHaveCount(1);
    await expect(page).not.toHaveTitle("No room");
  });

  await play.sailByButtons(page, "over");
  await expect(page.locator("body")).toHaveAttribute("data-scene", "won");

  await test.step("the stored transcripts pass in this Python", async () => {
    const folder = join(PROJECT, "tests/dialogue/transcripts");
    const read = (...path: string[]) => readFileSync(join(...path), "utf8");
    await play.inPython(page, read(PROJECT, "tests/support/sitting.py"));
    await play.inPython(
      page,
      read(PROJECT, "tests/support/transcripts.py").replace(/^from tests.*/m, ""),
    );
    expect(readdirSync(folder).length).toBeGreaterThan(0);
    for (const name of readdirSync(folder)) {
      expect(await play.inPython(page, `transcript("${name.replace(".txt", "")}")`)).toBe(
        read(folder, name),
      );
    }
  });
});

test("a pack, the saves and the tab itself can change hands", async ({ site, phone }) => {
  const pack = test.info().outputPath("grandma");
  play.desktop(test.info().outputDir, "pack", "new", pack);
  await phone.start();
  const page = await phone.open(site.url);
  await play.upload(page, "pack_folder", pack);
  await play.press(page, "Play");
  await play.answer(page, "players").first().waitFor();
  await play.settled(page);
  await page.keyboard.press("Enter");
  await expect(page.getByText("The Runaway Sock").first()).toBeVisible();
  const game = await play.sailByButtons(page, "call");
  await play.trouble(page, "microphone_refused").getByText("Got it").click();

  await play.press(page, "Settings");
  const [download] = await Promise.all([page.waitForEvent("download"), play.press(page, "Export")]);
  const buffer = readFileSync(await download.path());
  const saves = { name: download.suggestedFilename(), mimeType: "application/zip", buffer };
  await page.keyboard.press("Escape");

  await test.step("a second tab plays only by stopping the first", async () => {
    const second = await phone.open(site.url);
    await expect(play.trouble(second, "second_tab")).toBeVisible();
    const reader = second.locator("#welcome").getByRole("switch", { name: "Screen reader" });
    await reader.click();
    await Promise.all([second.waitForEvent("load"), play.press(second, "Play here")]);
    await expect(play.trouble(page, "second_tab")).toBeVisible();
    await expect(page.locator("#answers button")).toHaveCount(0);
    await page.close();
    await expect(reader, "what was chosen before it had a game stays").toBeChecked();
    await play.press(second, "Play");
    await play.answer(second, "yes").waitFor();
    expect((await play.stored(second))["settings.toml"]).toMatch(/^screen_reader = true/m);
    await play.microphoneIs(second, "off");
    await expect(play.trouble(second, "microphone_refused"), "dismissed for good").toHaveCount(0);
    await second.close();
  });

  await test.step("cleared storage is told, and an import brings back the voyage and its pack", async () => {
    const blank = await phone.open("about:blank");
    const debug = await phone.context.newCDPSession(blank);
    const { origin } = new URL(site.url);
    await debug.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
    await blank.goto(site.url);
    await expect(play.trouble(blank, "storage_cleared")).toBeVisible();
    await play.upload(blank, "saves_import", saves);
    await play.press(blank, "Play");
    await play.choose(blank, "yes");
    await expect(play.answer(blank, "under_attack")).toBeVisible();
    expect(await play.savedGame(blank)).toEqual(game);

    const packed = async () => Object.keys(await play.stored(blank)).join();
    await play.press(blank, "Settings");
    await blank.locator(".packs button").click();
    await expect(blank.locator("#question")).toContainText("unfinished voyage");
    expect(await packed(), "it asks before it removes the pack").toContain("pack.toml");
    await play.press(blank, "Remove");
    await expect.poll(packed).not.toContain("pack.toml");
  });
});
