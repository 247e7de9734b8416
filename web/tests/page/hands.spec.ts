/** Keys, unsteady taps and one switch. The page's clock stands still unless a test moves it. */

import { expect, type Locator, type Page } from "@playwright/test";
import type { Action } from "../../src/view";
import {
  CALLS,
  HOME,
  HOUSEHOLD,
  LIST,
  LOGBOOK,
  playing,
  QUESTION,
  SCREENS,
  sent,
  SETTINGS,
  show,
  showScreen,
  WRITTEN_LIST,
} from "./fixtures";
import { test } from "./served";

const BY_SWITCH = { settings: { ...SETTINGS, switch: true } };
const READY = playing({ scene: "harbour", answers: WRITTEN_LIST.answers });
const ROUND = 2500;

test.use({ viewport: { width: 390, height: 720 } });
test.beforeEach(async ({ page }) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
});

/** Gives a way to tap the same spot again, a little off. */
async function tap(page: Page, target: Locator): Promise<() => Promise<void>> {
  const { x = NaN, y = NaN, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
  await page.mouse.click(x + width / 2, y + height / 2);
  return () => page.mouse.click(x + width / 2 + 12, y + height / 2 - 9);
}

async function moves(page: Page): Promise<Action[]> {
  return (await sent(page)).filter(({ type }) => type !== "offer");
}

test("a keyboard starts the game, and its focus is seen and never rests on a new answer", async ({
  page,
}) => {
  await show(page, HOME);
  await page.keyboard.press("Enter");
  await show(page, playing({ answers: CALLS }));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await show(page, playing());
  await expect(page.getByRole("toolbar")).toBeFocused();
  await expect(page.getByRole("toolbar")).not.toHaveCSS("outline-style", "none");
  await page.clock.runFor(1000);
  for (const key of ["Enter", "T", "Control+k", "Escape"]) await page.keyboard.press(key);
  expect(await sent(page)).toEqual([
    { type: "play" },
    { type: "choose", intent: "island_in_sight", slot: "" },
    { type: "press" },
    { type: "choose", intent: "discard", slot: "" },
    { type: "interrupt" },
  ]);
});

for (const [name, before, label, after] of [
  ["the last Keep it", playing(), "Keep it", SCREENS.landing.view],
  ["Ready, before a written list", READY, "Ready", playing(WRITTEN_LIST)],
  ["Ready, before a spoken list", READY, "Ready", playing(LIST)],
] as const) {
  test(`taps half a second apart on ${name} answer once`, async ({ page }) => {
    await show(page, before);
    const again = await tap(page, page.getByRole("button", { name: label }));
    await show(page, after);
    for (let taps = 0; taps < 3; taps++) {
      await page.clock.runFor(500);
      await again();
    }
    expect(await sent(page)).toHaveLength(1);
    await page.clock.runFor(750);
    await again();
    expect(await sent(page)).toHaveLength(1);
  });
}

test("two clicks by voice control answer once", async ({ page }) => {
  const debug = await page.context().newCDPSession(page);
  for (const view of [READY, playing(WRITTEN_LIST)]) {
    await show(page, view);
    await page.getByRole("button", { name: "Ready" }).focus();
    // This clicks as voice control does: with no pointer, and with no key going down.
    await debug.send("Input.dispatchKeyEvent", { type: "char", text: "\r" });
    await page.clock.runFor(500);
  }
  expect(await sent(page)).toHaveLength(1);
});

test("a second Enter, or a held key, answers once, even when the reply is slow", async ({
  page,
}) => {
  await show(page, READY);
  await page.getByRole("button", { name: "Ready" }).press("Enter");
  await page.clock.runFor(900);
  await show(page, playing(WRITTEN_LIST));
  await page.clock.runFor(500);
  await page.keyboard.press("Enter");
  await page.keyboard.down("r");
  await page.clock.runFor(1000);
  await page.keyboard.down("r");
  expect(await sent(page)).toMatchObject([{ intent: "ready" }, { intent: "ready" }]);
});

test("another key, or a tap elsewhere, is taken at once", async ({ page }) => {
  await show(page, playing({ answers: CALLS }));
  await page.keyboard.press("i");
  await show(page, playing());
  await page.keyboard.press("k");
  await tap(page, page.getByRole("button", { name: "Keep it" }));
  await tap(page, page.getByRole("button", { name: "Throw it back" }));
  const intents = ["island_in_sight", "keep", "keep", "discard"];
  expect(await sent(page)).toMatchObject(intents.map((intent) => ({ intent })));
});

test("the switch is not taken straight after any other press, wherever it lands", async ({
  page,
}) => {
  await show(page, playing({}, { switch: true }));
  await page.keyboard.press("k");
  for (const [x, wait] of [
    [100, 500],
    [300, 500],
    [100, 750],
  ] as const) {
    await page.clock.runFor(wait);
    await page.mouse.click(x, 150);
  }
  expect(await sent(page)).toMatchObject([{ intent: "keep" }, { type: "press" }]);
});

test("two taps on a question's answer do not reach the player beneath it", async ({ page }) => {
  await showScreen(page, SCREENS.question);
  const again = await tap(
    page,
    page.getByRole("alertdialog").getByRole("button", { name: "Remove" }),
  );
  await show(page, { ...HOUSEHOLD, logbook: { ...LOGBOOK, players: LOGBOOK.players.slice(1) } });
  await page.clock.runFor(500);
  await again();
  expect(await sent(page)).toEqual([{ type: "answer", yes: true }]);

  await page.clock.runFor(1000);
  const twice = await tap(page, page.getByRole("button", { name: "Remove Ben" }).first());
  await twice();
  expect(await sent(page)).toEqual([{ type: "remove_player", player: "b" }]);
});

test("a tap on another button does not capture the switch", async ({ page }) => {
  await show(page, playing({ talk: "closed" }, { switch: true }));
  for (const name of ["Say that again", "More", "Talk"]) {
    await tap(page, page.getByRole("button", { name }));
    await page.clock.runFor(1000);
    await sent(page);
    await page.keyboard.press("Space");
    await page.clock.runFor(1000);
    expect(await sent(page), name).toEqual([{ type: "press" }]);
  }
});

test("a warning has the switch, in view, until it is dealt with", async ({ page }) => {
  await page.addStyleTag({ content: "html { font-size: 200% }" });
  const warned = (speaking: boolean) =>
    show(page, { ...playing({ speaking }), ...BY_SWITCH, troubles: ["microphone_refused"] });
  await warned(true);
  await page.clock.runFor(3 * ROUND);
  await warned(false);
  await page.clock.runFor(ROUND);
  await expect(page.locator("[aria-current]")).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Space");
  await show(page, SCREENS.switch.view);
  await expect(page.locator("[aria-current]")).toBeInViewport({ ratio: 1 });
  await page.clock.runFor(1000);
  await page.keyboard.press("Space");
  expect(await sent(page)).toEqual([
    { type: "offer", text: "Try again" },
    { type: "offer", text: "Got it" },
    { type: "dismiss", trouble: "microphone_refused" },
    { type: "offer", text: "" },
    { type: "press" },
  ]);
});

test("the switch reaches Restart, Play past a warning, and both answers to a question", async ({
  page,
}) => {
  const pressAfter = async (rounds: number): Promise<Action[]> => {
    await page.clock.runFor(rounds * ROUND + 1000);
    await expect(page.locator("[aria-current]")).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("Enter");
    return moves(page);
  };
  await show(page, { ...HOME, ...BY_SWITCH, troubles: ["crashed"] });
  expect(await pressAfter(5)).toEqual([{ type: "retry", trouble: "crashed" }]);
  await show(page, { ...HOME, ...BY_SWITCH, troubles: ["update_ready"] });
  expect(await pressAfter(0)).toEqual([{ type: "retry", trouble: "update_ready" }]);
  expect(await pressAfter(2)).toEqual([{ type: "play" }]);
  await showScreen(page, {
    view: { ...HOUSEHOLD, ...BY_SWITCH, question: QUESTION },
    sheet: "settings",
  });
  expect(await pressAfter(0)).toEqual([{ type: "answer", yes: false }]);
  expect(await pressAfter(1)).toEqual([{ type: "answer", yes: true }]);
});
