/** The game as a screen reader's user meets it. Time passes only when a test says so. */

import { expect, type Page } from "@playwright/test";
import { stopClocks } from "../support/clocks.ts";
import { test } from "../support/fixtures.ts";
import * as play from "../support/play.ts";

// Sounds would take real time.
const SETTINGS = "screen_reader = true\neffects = 0\n";

async function start(page: Page) {
  await play.press(page, "Play");
  await page.locator("#answers button").first().waitFor();
  return stopClocks(page);
}

test.beforeEach(async ({ phone }) => {
  await phone.start();
  await phone.context.clock.install();
});

test("a written list is still there after a minute, a reminder, help and a pause", async ({
  site,
  phone,
}) => {
  const page = await phone.open(`${site.url}?seed=${play.SEED}`, { "settings.toml": SETTINGS });
  const { pass } = await start(page);
  await play.choose(page, "ready");
  await expect(page.locator("body")).toHaveAttribute("data-scene", "list");
  const lines = page.locator("#captions p");
  const list = await lines.allTextContents();
  const { card } = await play.savedGame(page);
  expect(list.length).toBeGreaterThan(card.elements.length);

  const staysThrough = async (happening: () => Promise<unknown>) => {
    const last = await lines.last().textContent();
    const before = await lines.count();
    await happening();
    await expect
      .poll(async () => [await lines.count(), await lines.last().textContent()])
      .not.toEqual([before, last]);
    expect((await lines.allTextContents()).slice(0, list.length)).toEqual(list);
  };
  await staysThrough(() => pass(75));
  await staysThrough(() => page.keyboard.press("h"));
  await staysThrough(() => page.keyboard.press("p"));
  await staysThrough(() => play.choose(page, "resume"));

  expect((await play.sailByButtons(page, "call")).card).toEqual(card);
  await expect(page.locator("#captions [data-secret]")).toHaveCount(0);
});

test("one switch wins a voyage with Screen reader on", async ({ site, phone }) => {
  const page = await phone.open(
    site.url,
    play.waitingVoyage(phone.profile, `${SETTINGS}switch = true`),
  );
  const clocks = await start(page);

  await test.step("the warning about the microphone has the switch first", async () => {
    await clocks.take(play.trouble(page, "microphone_refused").getByText("Got it"));
    await expect(page.locator("[data-trouble]")).toHaveCount(0);
  });

  const moves: string[] = [];
  const take = async (move: string) => {
    const before = await page.locator("#captions p").first().elementHandle();
    await clocks.take(play.answer(page, move));
    await page.waitForFunction((caption) => !caption.isConnected, before);
    moves.push(move);
  };
  await take("yes");
  for (let game; (game = await play.savedGame(page)).phase !== "over";) {
    await take(play.rightMove(game));
  }
  await expect(page.locator("body")).toHaveAttribute("data-scene", "won");
  expect(moves).toEqual(expect.arrayContaining(["discard", "fire"]));
});
