/** Time that passes only when a test says so, in the page and in the game's worker. */

import { expect, type Locator, type Page } from "@playwright/test";
import { gameWorker } from "./play.ts";

type Scope = typeof globalThis & { pass(seconds: number): Promise<void> };

const STEP = 2; // Seconds. One switch's offer lasts longer.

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

/** Call it once a game is under way, in a page that was opened after `clock.install`. */
export async function stopClocks(page: Page) {
  const worker = await gameWorker(page);
  await worker.evaluate(stopTheClock);
  await page.clock.pauseAt(Date.now() + 60_000); // It cannot be paused in its past.

  const pass = async (seconds: number): Promise<void> => {
    await page.clock.runFor(1000 * seconds);
    await worker.evaluate((it) => (globalThis as Scope).pass(it), seconds);
  };
  /** Presses the switch when that button's turn comes. */
  const take = async (button: Locator): Promise<void> => {
    const offered = button.and(page.locator("body:not([data-guard]) [aria-current]"));
    while (!(await offered.count())) await pass(STEP);
    await expect(offered).toBeInViewport();
    await page.keyboard.press("Space");
  };
  return { pass, take };
}
