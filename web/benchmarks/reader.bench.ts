/** A blind player at a keyboard, with Orca. It prints each key, and all that Orca then says. */

import { expect, type Page } from "@playwright/test";
import { test as base } from "../tests/support/fixtures.ts";
import { rightMove, savedGame, storedOffline } from "../tests/support/play.ts";
import { Orca } from "./orca.ts";

const MOST_TABS = 15;

declare const written: string[]; // In the page: each line of the Captain's.

class Player {
  #heard = "";

  constructor(
    private readonly orca: Orca,
    readonly page: Page,
  ) {}

  /** Gives what Orca then said to its end. On a busy machine the `reply` may be slow to come. */
  async press(key: string, reply?: () => Promise<unknown>): Promise<string> {
    await this.orca.press(key);
    await reply?.();
    return this.listen(key);
  }

  async listen(after: string): Promise<string> {
    const said = await this.orca.listen();
    console.log(`> ${after}`);
    for (const { text, fate } of said) console.log(`  ${text}${fate === "cut" ? " [cut]" : ""}`);
    const whole = said.map(({ text, fate }) => (fate === "whole" ? text : "")).join(" ");
    this.#heard += whole;
    return whole;
  }

  /** Finds a control by ear alone, and presses it. */
  async choose(name: string, move = "Tab", key = "Return"): Promise<string> {
    for (let tabs = 0; tabs < MOST_TABS; tabs++) {
      if ((await this.press(move)).includes(name)) return this.press(key);
    }
    throw new Error(`Orca never said "${name}".`);
  }

  async answer(intent: string): Promise<string> {
    const button = this.page.locator(`[data-intent=${intent}]`);
    const before = await this.page.evaluate(() => written.length);
    const reply = () => this.page.waitForFunction((count) => written.length > count, before);
    return this.press((await button.getAttribute("aria-keyshortcuts")) ?? "", reply);
  }

  async play(): Promise<void> {
    await this.choose("Play", "shift+Tab");
    await expect(this.page.locator("#microphone")).toHaveAttribute("data-state", "closed");
    await this.listen("the hearing has loaded");
    expect(this.#heard).toContain("press Talk");
  }

  async heardEachLineOnce(): Promise<void> {
    const lines = await this.page.evaluate(() => written);
    const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
    const times = (all: string) => lines.map((it) => [it, letters(all).split(letters(it)).length]);
    expect(times(this.#heard)).toEqual(times(lines.join()));
    console.log(`Orca read the Captain's ${lines.length} lines, each once and whole.`);
  }
}

function keepTheCaptions(): void {
  const written: string[] = [];
  new MutationObserver((changes) => {
    for (const it of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (it instanceof Element && it.matches(".speech")) written.push(it.textContent);
    }
  }).observe(document.body, { childList: true, subtree: true });
  Object.assign(window, { written });
}

const test = base.extend<{ player: Player }>({
  player: async ({ site, room }, use) => {
    const orca = new Orca(room);
    try {
      const player = new Player(orca, await orca.open(site.url));
      await player.page.evaluate(keepTheCaptions);
      await storedOffline(player.page);
      await player.listen("the page opens");
      await player.choose("Screen reader", "Tab", "space");
      await use(player);
    } finally {
      await orca.stop();
    }
  },
});

test("a first voyage is won", async ({ player }) => {
  await player.play();
  expect(await player.answer("help")).toContain("more help");
  for (const answer of ["One player", "Easy", "Surprise me"]) await player.choose(answer);
  for (let game; (game = await savedGame(player.page)).phase !== "over";) {
    await player.answer(rightMove(game));
  }
  await expect(player.page.locator("body")).toHaveAttribute("data-scene", "won");
  await player.answer("no");
  await player.heardEachLineOnce();
});

test("a player is added in the settings", async ({ player }) => {
  await player.choose("Settings", "shift+Tab");
  await player.choose("New player", "Tab", "M");
  const added = player.page.locator("#notice");
  expect(await player.press("Return", () => added.waitFor())).toContain("logbook");
});
