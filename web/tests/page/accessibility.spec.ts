import { expect, type Page } from "@playwright/test";
import axeCore from "axe-core";
import type { Trouble } from "../../src/view";
import {
  HOME,
  playing,
  said,
  SCREENS,
  show,
  showScreen,
  WRITTEN_LIST,
  type Screen,
} from "./fixtures";
import { test } from "./served";
import { outOfView } from "./sight";

declare const axe: typeof axeCore; // In the page.

const RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
const PHONE = { width: 320, height: 568 };
const DESKTOP = { width: 1280, height: 800 };
const TROUBLES: Record<Trouble, true> = {
  microphone_refused: true,
  microphone_refused_app: true,
  microphone_missing: true,
  microphone_lost: true,
  microphone_muted: true,
  microphone_silenced: true,
  hearing_failed: true,
  no_voice: true,
  screen_locks: true,
  download_cut: true,
  storage_full: true,
  storage_failed: true,
  storage_cleared: true,
  second_tab: true,
  old_browser: true,
  plain_http: true,
  update_ready: true,
  crashed: true,
};

test.use({ contextOptions: { reducedMotion: "reduce" } });

for (const [colorScheme, viewport] of [
  ["light", PHONE],
  ["dark", DESKTOP],
] as const) {
  test(`axe finds nothing on any screen, ${colorScheme} at ${viewport.width} px`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await page.addScriptTag({ content: axeCore.source });
    for (const [name, screen] of Object.entries(SCREENS)) {
      await showScreen(page, screen);
      expect.soft(await violations(page), name).toEqual([]);
      await expect.soft(page.locator(".boat"), name).toBeVisible();
    }
  });
}

test("with text at 200% on a small phone, nothing is cut off or scrolls sideways", async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  await page.addStyleTag({ content: "html { font-size: 200% }" });
  for (const [name, screen] of Object.entries(SCREENS)) {
    await showScreen(page, { ...screen, view: { ...screen.view, language: "fr" } });
    const spilling = await page.evaluate(() =>
      [...document.querySelectorAll("html, .frame, .leaf, #captions, button")]
        .filter(
          (box) =>
            box.scrollWidth > box.clientWidth ||
            (box.matches(".frame") && box.scrollHeight > box.clientHeight),
        )
        .map((box) => box.outerHTML.slice(0, 60)),
    );
    expect.soft(spilling, name).toEqual([]);
  }
});

for (const [viewport, size] of [
  [PHONE, 200],
  [{ width: 390, height: 720 }, 100],
] as const) {
  test(`a reply's start, its answers and the focus are in view at ${viewport.width} px and ${size}%`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await page.addStyleTag({ content: `html { font-size: ${size}% }` });
    for (const [name, screen] of Object.entries<Screen>(SCREENS)) {
      if (screen.sheet || name === "troubles-ashore") continue;
      await show(page, playing({ captions: said(["Before."]) }));
      await page.evaluate(() => scrollTo(0, 9999)); // As after a look at the rarer commands.
      await showScreen(page, screen);
      // Six long answers or more cannot all fit at 200%, so there the likeliest are in view.
      const most = size > 100 ? 3 : 8;
      expect.soft(await outOfView(page, most), name).toEqual([]);
      await expect.soft(page.locator(":focus"), name).toBeInViewport();
    }
  });
}

test("help under a written list comes into view, but what comes unasked moves nothing", async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  const help = said(["Say ready to sail."]).map((it) => ({ ...it, aside: true }));
  await show(page, playing(WRITTEN_LIST));
  await show(page, playing({ ...WRITTEN_LIST, captions: [...WRITTEN_LIST.captions, ...help] }));
  await expect(page.locator("#captions p").last()).toBeInViewport({ ratio: 1 });

  await page.locator("#captions").evaluate((box) => (box.scrollTop = 0));
  const captions = [...WRITTEN_LIST.captions, ...said(["Are you still there?"])];
  await show(page, playing({ ...WRITTEN_LIST, captions }));
  expect(await outOfView(page, 1)).toEqual([]);
});

test("Car mode is dim before Play, and keeps the thing's name in view", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.addStyleTag({ content: "html { font-size: 200% }" });
  await show(page, { ...HOME, settings: { profile: "car" } });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(0, 0, 0)");
  const captions = said(Array<string>(9).fill("The Captain has more to say about it."));
  await show(page, playing({ thing: "a bamboo raft", captions }, { profile: "car" }));
  await expect(page.locator("#thing")).toHaveText("A bamboo raft");
  await expect(page.locator("#thing")).toBeInViewport({ ratio: 1 });
});

test("on a phone held sideways, the whole chart stays in view", async ({ page }) => {
  await page.setViewportSize({ width: 780, height: 360 });
  for (const name of ["decide", "landing"] as const) {
    await showScreen(page, SCREENS[name]);
    await expect.soft(page.locator(".frame"), name).toBeInViewport({ ratio: 1 });
  }
});

test("every trouble has its own words in every language", async ({ page }) => {
  const troubles = Object.keys(TROUBLES) as Trouble[];
  const texts: string[] = [];
  for (const { value: language } of HOME.languages) {
    await show(page, { ...HOME, language, troubles });
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    texts.push(...(await page.locator("#troubles").getByRole("paragraph").allInnerTexts()));
  }
  expect(new Set(texts.filter(Boolean)).size).toBe(troubles.length * HOME.languages.length);
});

test("the sea moves only while the Captain speaks, and never in a car or when asked not to", async ({
  page,
}) => {
  const moving = () =>
    page.evaluate(() => document.getAnimations().some(({ playState }) => playState === "running"));
  await show(page, playing({ speaking: true }));
  expect(await moving()).toBe(false);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect.poll(moving).toBe(true);
  await show(page, playing({ speaking: false }));
  expect(await moving()).toBe(false);
  await show(page, playing({ speaking: true }, { profile: "car" }));
  expect(await moving()).toBe(false);
});

function violations(page: Page): Promise<string[]> {
  return page.evaluate(async (runOnly) => {
    const found = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    return found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }, RULES);
}
