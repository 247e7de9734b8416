import { expect, type Page } from "@playwright/test";
import axeCore from "axe-core";
import type { Trouble } from "../../src/view";
import { HOME, playing, SCREENS, show, showScreen } from "./fixtures";
import { test } from "./served";

declare const axe: typeof axeCore; // In the page.

const RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
const PHONE = { width: 320, height: 568 };
const DESKTOP = { width: 1280, height: 800 };
const TROUBLES: Record<Trouble, true> = {
  microphone_refused: true,
  microphone_missing: true,
  microphone_lost: true,
  microphone_muted: true,
  hearing_failed: true,
  no_voice: true,
  download_cut: true,
  storage_full: true,
  storage_cleared: true,
  second_tab: true,
  old_browser: true,
  plain_http: true,
  update_ready: true,
  crashed: true,
};

test.use({ contextOptions: { reducedMotion: "reduce" } });
test.describe.configure({ timeout: 180_000 });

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

test("on a phone held sideways, the whole chart stays in view", async ({ page }) => {
  await page.setViewportSize({ width: 780, height: 360 });
  for (const name of ["decide", "landing"] as const) {
    await showScreen(page, SCREENS[name]);
    await expect.soft(page.locator(".frame"), name).toBeInViewport({ ratio: 1, timeout: 2000 });
  }
});

test("every trouble has its own words in every language", async ({ page }) => {
  const troubles = Object.keys(TROUBLES) as Trouble[];
  const texts: string[] = [];
  for (const { value: language } of HOME.languages) {
    await show(page, { ...HOME, language, troubles });
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    texts.push(...(await page.getByRole("alert").getByRole("paragraph").allInnerTexts()));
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
