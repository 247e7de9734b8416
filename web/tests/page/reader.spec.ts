/** What a screen reader is given. `benchmarks/reader.bench.ts` listens to a real one. */

import { expect, type Page } from "@playwright/test";
import { HOME, playing, said, SCREENS, show, WRITTEN, WRITTEN_LIST } from "./fixtures";
import { test } from "./served";

declare const told: { text: string; afterFocus: number; isHeard: boolean }[]; // In the page.

const ASHORE = { ...HOME, download: null };

test.beforeEach(async ({ page }) => {
  await page.evaluate(() => {
    const all: typeof told = [];
    let focusedAt = -Infinity;
    addEventListener("focusin", () => (focusedAt = performance.now()), { capture: true });
    new MutationObserver((changes) => {
      for (const { target, addedNodes } of changes) {
        if (!(target instanceof Element && target.closest("[aria-live]"))) continue;
        const cover = document.querySelector("dialog[open]");
        const isHeard = target.checkVisibility() && (!cover || cover.contains(target));
        const afterFocus = performance.now() - focusedAt;
        for (const it of addedNodes) all.push({ text: it.textContent ?? "", afterFocus, isHeard });
      }
    }).observe(document.body, { childList: true, subtree: true });
    Object.assign(window, { told: all });
  });
});

/** These and nothing else, since this was last asked, and none while the focus was moving. */
async function isTold(page: Page, ...texts: (string | RegExp)[]): Promise<void> {
  await page.waitForFunction((count) => told.length >= count, texts.length);
  const heard = await page.evaluate(() => told.splice(0));
  const matching = texts.map((it) => (it instanceof RegExp ? expect.stringMatching(it) : it));
  expect(heard).toMatchObject(matching.map((text) => ({ text, isHeard: true })));
  for (const { afterFocus } of heard) expect(afterFocus).toBeGreaterThanOrEqual(250);
}

test("a reply is one text, told once, and only when the game has no voice", async ({ page }) => {
  await show(page, playing());
  const captions = said(["One.", "(a bell)", "(a bell)", "Two."]);
  await show(page, playing({ ...WRITTEN, captions }));
  await isTold(page, "One. (a bell). Two.");
  await show(page, playing({ ...WRITTEN, captions, microphone: "loading" }));
  await show(page, playing({ ...WRITTEN, captions: said(["Two."]) }));
  await isTold(page, "Two.");
  await show(page, playing({ ...WRITTEN, captions: said(["Two."]) }));
  await isTold(page, "Two.");
});

test("once the Captain can hear, the way to speak to him is told, once", async ({ page }) => {
  const captions = said(["Now I can hear you."]);
  await show(page, playing({ ...WRITTEN, captions, talk: "closed" }));
  await isTold(page, /^Now I can hear you. .*press Talk/);
  await show(page, playing({ ...WRITTEN, captions, talk: "open" }));
  await show(page, playing({ ...WRITTEN, captions: said(["Kept."]), talk: "closed" }));
  await isTold(page, "Kept.");
});

test("what is said under the list is told without it, and the list leaves no trace", async ({
  page,
}) => {
  await show(page, playing(WRITTEN_LIST));
  await isTold(page, /parrot.*frog/);
  for (const text of ["We are paused.", "Now I can hear you."]) {
    const captions = [...WRITTEN_LIST.captions, ...said([text])];
    await show(page, playing({ ...WRITTEN_LIST, captions, paused: true }));
    await isTold(page, text);
  }
  await show(page, playing(WRITTEN));
  expect(await page.content()).not.toMatch(/parrot|frog/);
});

test("the focus moves before a reply, and before the farewell", async ({ page }) => {
  await show(page, playing());
  await page.getByRole("button", { name: "Keep it" }).press("Enter");
  await show(page, playing({ ...WRITTEN, captions: said(["Kept."]), answers: [] }));
  await isTold(page, "Kept.");
  await expect(page.getByRole("toolbar")).toBeFocused();
  await show(page, SCREENS.farewell.view);
  await isTold(page, SCREENS.farewell.view.farewell);
  await expect(page.locator("#play")).toBeFocused();
  await expect(page.locator("#captions")).toHaveText(SCREENS.farewell.view.farewell);
});

test("Play during the download is answered, and each part is told once", async ({ page }) => {
  const download = { part: "game", bytes: 1e6, total: 78e6 } as const;
  const starting = playing({ ...SCREENS.starting.view.play, voiced: false });
  await show(page, { ...HOME, download });
  await isTold(page, "Downloading the game…");
  await show(page, { ...starting, download: { ...download, bytes: 2e6 } });
  await isTold(page, /^Ahoy! One moment/);
  await expect(page.getByText("2 of 78 MB")).toBeVisible();
});

test("a warning waits its turn, and is told even over a sheet", async ({ page }) => {
  const troubles = ["no_voice"] as const;
  await show(page, { ...playing({ ...WRITTEN, captions: said(["Ready?"]) }), troubles });
  await isTold(page, /^I can't find an English voice.* Ready\?$/);
  await page.getByRole("button", { name: "Settings" }).click();
  await show(page, { ...ASHORE, troubles: [...troubles, "storage_full"] });
  await isTold(page, /^This device has no room[^?]*$/);
});

test("a reader that browses away from the controls is not pulled back", async ({ page }) => {
  await show(page, ASHORE);
  await page.locator("#play").blur();
  await show(page, HOME);
  await expect(page.locator(":focus")).toHaveCount(0);
});
