/** The game as a screen reader's user meets it. The game's clock moves only when a test says so. */

import { expect, type Page } from "@playwright/test";
import { test } from "../support/fixtures.ts";
import * as play from "../support/play.ts";

// Sounds would take real time.
const SETTINGS = "screen_reader = true\neffects = 0\n";

type Scope = typeof globalThis & { pass(seconds: number): Promise<void> };

/** Runs in the game's worker, which Playwright's own clock does not reach. */
function stopTheClock(): void {
  const later = setTimeout;
  const timers: { at: number; run: () => void }[] = [];
  let now = 0;
  const scope = globalThis as Scope;
  const fake = (run: () => void, wait = 0) =>
    wait < 10 ? later(run, wait) : timers.push({ at: now + wait, run });
  Object.assign(scope, { setTimeout: fake });
  scope.pass = async (seconds) => {
    for (const end = now + 1000 * seconds; now < end;) {
      await new Promise((resolve) => later(resolve));
      const next = timers.sort((one, other) => one.at - other.at).shift();
      now = next?.at ?? now;
      next?.run();
    }
  };
}

/** Starts the game, and returns the way to let time pass. */
async function start(page: Page) {
  await play.press(page, "Play");
  await page.locator("#answers button").first().waitFor();
  const worker = await play.gameWorker(page);
  await worker.evaluate(stopTheClock);
  return (seconds: number) => worker.evaluate((it) => (globalThis as Scope).pass(it), seconds);
}

test("a written list is still there after a minute, a reminder, help and a pause", async ({
  site,
  phone,
}) => {
  await phone.start();
  const page = await phone.open(`${site.url}?seed=${play.SEED}`, { "settings.toml": SETTINGS });
  const pass = await start(page);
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
  await phone.start();
  const page = await phone.open(
    site.url,
    play.waitingVoyage(phone.profile, `${SETTINGS}switch = true`),
  );
  const pass = await start(page);
  const press = async () => {
    await page.waitForTimeout(800); // Any sooner is a bounce.
    await page.keyboard.press("Space");
  };

  await test.step("the warning about the microphone has the switch first", async () => {
    await play
      .trouble(page, "microphone_refused")
      .getByText("Got it")
      .and(page.locator("[aria-current]"))
      .waitFor();
    await press();
    await expect(page.locator("[data-trouble]")).toHaveCount(0);
  });

  const moves: string[] = [];
  const take = async (move: string) => {
    const offered = play.answer(page, move).and(page.locator("[aria-current]"));
    while (!(await offered.count())) await pass(2);
    const before = await page.locator("#captions p").first().elementHandle();
    await press();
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
