/** Real Chromium on a real sound server. The crew's voices are synthetic. */

import { expect, type Page } from "@playwright/test";
import { test } from "../support/fixtures.ts";
import * as play from "../support/play.ts";
import type { Room } from "../support/room.ts";

const PHRASES: Record<string, string> = {
  island_in_sight: "Island in sight",
  under_attack: "We are under attack",
  keep: "Keep it",
  discard: "Throw it back",
  fire: "Fire",
  land: "Land ho",
};
const SETTINGS = 'narration = "brief"\nspeed = 2.5\ninterruption = false\n';
const MOST_REPEATS = 2; // In a whole test.

declare global {
  interface Window {
    locks: WakeLockSentinel[];
  }
}

function noteWakeLocks(): void {
  if (!isSecureContext) return; // A blank tab.
  window.locks = [];
  const request = navigator.wakeLock.request.bind(navigator.wakeLock);
  navigator.wakeLock.request = async (type) => {
    const lock = await request(type);
    window.locks.push(lock);
    return lock;
  };
}

/** Like any player, it says a command again if that was missed. Any other command is a failure. */
class Crew {
  repeats = 0;

  constructor(
    private readonly page: Page,
    private readonly room: Room,
  ) {}

  async say(phrase: string): Promise<void> {
    const [captions, heard] = [this.page.locator("#captions"), this.page.locator("#heard")];
    for (let take = 0; ; take++) {
      await play.microphoneIs(this.page, "listening");
      const [before, lastHeard] = [await captions.innerText(), await heard.textContent()];
      await this.room.say(phrase, take);
      const answered = await expect(captions)
        .not.toHaveText(before, { useInnerText: true, timeout: 15_000 })
        .then(() => true)
        .catch(() => false);
      const nowHeard = await heard.textContent();
      if (answered && nowHeard?.includes(phrase)) return;
      expect(nowHeard, `what "${phrase}" was taken for`).toBe(lastHeard);
      console.warn(`"${phrase}" was not heard.`);
      expect(++this.repeats, "commands said again").toBeLessThanOrEqual(MOST_REPEATS);
    }
  }
}

test("a voyage is won by voice with no signal, after a restart, in a room that echoes", async ({
  site,
  room,
  phone,
}) => {
  const rehearsed = room.rehearse("Yes", "Ready", ...Object.values(PHRASES));
  await room.echo();
  await phone.start(room);
  const first = await phone.open(site.url, play.waitingVoyage(room.folder, SETTINGS));
  await play.storedOffline(first);
  await rehearsed;

  site.stop();
  await phone.start(room);
  await phone.context.setOffline(true);
  const page = await phone.open(site.url);
  const sounding = await room.tap("speaker");
  await play.press(page, "Play");
  const crew = new Crew(page, room);
  await crew.say("Yes");
  await crew.say("Ready");
  await expect(play.answer(page, "island_in_sight")).toBeVisible();
  for (let game; (game = await play.savedGame(page)).phase !== "over";) {
    await play.microphoneIs(page, "listening");
    expect(await play.savedGame(page), "the Captain's own voice moves nothing").toEqual(game);
    await crew.say(PHRASES[play.rightMove(game)] ?? "");
  }

  await expect(page.locator("body")).toHaveAttribute("data-scene", "won");
  expect(sounding.length).toBeGreaterThan(100);
  await expect(page.locator("[data-trouble]")).toHaveCount(0);
});

test("the crew checks the sound, cuts in, and outlasts a lost microphone", async ({
  site,
  room,
  phone,
}) => {
  const rehearsed = room.rehearse("Island in sight", "Pause", "Carry on");
  const whisper = site.hold("encoder.weights");
  await rehearsed;
  await phone.start(room);
  await phone.context.addInitScript(noteWakeLocks);
  const page = await phone.open(`${site.url}?seed=1`);

  await test.step("the sound check hears a call before Whisper has arrived", async () => {
    await play.press(page, "Sound check");
    await play.press(page, "Start the check");
    await expect(page.locator("[data-step=listening]")).toBeVisible();
    await room.say("Island in sight");
    await expect(page.locator("[data-step=passed]")).toBeVisible();
    await page.keyboard.press("Escape");
    whisper.release();
    await play.storedOffline(page);
  });

  const crew = new Crew(page, room);
  await test.step("with no echo, the crew may speak over the Captain", async () => {
    await play.press(page, "Play");
    await page.locator("#captions p").nth(2).waitFor(); // The story, which is long.
    const greeting = await page.locator("#captions .speech").first().innerText();
    await room.say("Pause");
    await expect(play.answer(page, "resume")).toBeVisible();
    await crew.say("Carry on");
    await expect(page.locator("#captions")).toContainText(greeting); // What was cut off.
  });

  await test.step("a lost microphone pauses the game until it is back", async () => {
    await room.cutMicrophone();
    await expect(play.trouble(page, "microphone_lost")).toBeVisible();
    await expect(play.answer(page, "resume")).toBeVisible();
    await play.trouble(page, "microphone_lost").getByRole("button").first().click();
    await expect(play.answer(page, "ready")).toBeVisible();
    await page.keyboard.press("Escape");
    await crew.say("Pause");
  });

  await test.step("with a screen reader, the microphone opens for one answer", async () => {
    await play.toggle(page, "Screen reader");
    await play.microphoneIs(page, "closed");
    await play.press(page, "Talk");
    await crew.say("Carry on");
    await play.microphoneIs(page, "closed");
    await play.toggle(page, "Screen reader");
    await play.microphoneIs(page, "listening");
  });

  await test.step("a muted microphone is told, and play goes on once it is back", async () => {
    await room.mute(true);
    await expect(play.trouble(page, "microphone_muted")).toBeVisible();
    await room.mute(false);
    await expect(play.trouble(page, "microphone_muted")).toHaveCount(0);
    await expect(play.answer(page, "ready")).toBeVisible();
  });

  await test.step("in a car the screen stays on, until the game is over", async () => {
    const held = () => page.evaluate(() => window.locks.filter((lock) => !lock.released).length);
    await play.toggle(page, "Car mode");
    await expect(page.locator("html")).toHaveAttribute("data-car");
    expect(await held()).toBe(1);
    await page.keyboard.press("q");
    await expect(page.locator("#play")).toBeVisible();
    await expect.poll(held).toBe(0);
  });
});
