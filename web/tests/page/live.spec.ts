/** The page with the game behind it, on a phone that has no voice and is refused the microphone. */

import { expect, type Locator, type Page } from "@playwright/test";
import { stopClocks } from "../support/clocks.ts";
import { test } from "../support/fixtures.ts";
import * as play from "../support/play.ts";
import { outOfView } from "./sight";

declare const told: string[]; // In the page.

/** Keeps what the live regions are given. */
function overhear(): void {
  const told: string[] = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (!(target instanceof Element && target.matches("[aria-live]"))) continue;
      told.push(...[...addedNodes].map((it) => it.textContent ?? ""));
    }
  }).observe(document, { childList: true, subtree: true });
  Object.assign(window, { told });
}

/** The last caption reaches a screen reader once. Gives all that came with it. */
async function toldLast(page: Page): Promise<string> {
  const last = await page.locator("#captions .speech").last().innerText();
  await page.waitForFunction((last) => told.some((it) => it.includes(last)), last);
  const all = (await page.evaluate(() => told.splice(0))).join(" ");
  expect(all.split(last)).toHaveLength(2);
  return all;
}

/** The page keeps the time, so that a busy machine cannot stretch the half second. */
async function tapTwice(target: Locator): Promise<void> {
  await target.scrollIntoViewIfNeeded();
  await play.settled(target.page());
  await target.evaluate(async (button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + height / 2 };
    for (const wait of [0, 500]) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      const tap = new MouseEvent("click", { ...at, detail: 1, bubbles: true, cancelable: true });
      document.elementFromPoint(at.clientX, at.clientY)?.dispatchEvent(tap);
    }
  });
  await play.settled(target.page());
}

test("a written voyage is lost on a small screen, and nothing is missed", async ({
  site,
  phone,
}) => {
  await phone.start();
  await phone.context.addInitScript(overhear);
  const page = await phone.open(`${site.url}?seed=${play.SEED}`);
  const body = page.locator("body");
  const key = async (name: string) => {
    const before = await page.locator("#captions p").last().elementHandle();
    await page.keyboard.press(name);
    await page.waitForFunction((it) => !it.isConnected || it.nextSibling, before);
  };

  await test.step("two warnings leave the reply, its answers and the focus in view", async () => {
    await page.setViewportSize({ width: 390, height: 720 });
    await page.locator("#play").press("Enter");
    await expect(page.locator(".trouble")).toHaveCount(2);
    await expect(play.answer(page, "ready")).toBeVisible();
    await toldLast(page);
    expect(await outOfView(page, 1)).toEqual([]);
    await expect(page.locator(":focus-visible")).toBeInViewport();
  });

  await test.step("the list starts in view at 200%, and outlasts a second tap, Help and Pause", async () => {
    await page.setViewportSize({ width: 320, height: 568 });
    await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
    await tapTwice(play.answer(page, "ready"));
    await expect(body).toHaveAttribute("data-scene", "list");
    expect(await outOfView(page, 1)).toEqual([]);
    const first = await page.locator("#captions p").first().innerText();
    expect(await toldLast(page)).toContain(first);
    const { card } = await play.savedGame(page);
    await expect(page.locator("#captions img").nth(card.elements.length - 1)).toBeAttached();
    for (const letter of "hpc") {
      await key(letter);
      expect(await toldLast(page)).not.toContain(first);
    }
    await expect(page.locator("#captions")).toContainText(first);
    await key("r");
    await expect(page.locator(":is(.chart, #captions) img")).toHaveCount(0);
  });

  await test.step("two taps on the last Keep it do not land, and the wrong thing stays", async () => {
    await page.evaluate(() => (document.documentElement.style.fontSize = ""));
    for (let game, kept = 0; (game = await play.savedGame(page)).phase !== "land";) {
      if (game.phase !== "decide") {
        await play.makeMove(page, game);
        continue;
      }
      await expect(page.locator("#spyglass img")).toBeVisible();
      expect(await outOfView(page, 3)).toEqual([]);
      if (++kept === 5) await tapTwice(play.answer(page, "keep"));
      else await play.answer(page, "keep").dispatchEvent("click");
      await expect(page.locator("#standing")).toContainText(`Kept ${kept} of 5`);
    }
    await expect(body).toHaveAttribute("data-scene", "landing");
    await key("l");
    await expect(body).toHaveAttribute("data-scene", "lost");
    await expect(page.getByAltText("Not on the map").first()).toBeInViewport({ ratio: 1 });
    expect(await outOfView(page, 2)).toEqual([]);
  });

  await test.step("the farewell is told, and stays", async () => {
    await key("n");
    await expect(page.locator("#play")).toBeVisible();
    await toldLast(page);
    await expect(page.locator("#captions")).toBeInViewport();
  });
});

test("players are added, renamed and removed, and then one switch sails", async ({
  site,
  phone,
}) => {
  await phone.start();
  await phone.context.clock.install();
  const page = await phone.open(site.url, { "settings.toml": "speed = 3" });
  const names = () =>
    page
      .locator(".players input[dir]")
      .evaluateAll((all: HTMLInputElement[]) => all.map(({ value }) => value));
  await play.press(page, "Settings");

  await page.getByRole("textbox", { name: "New player" }).fill("Mia, Ben, Zoë");
  await tapTwice(page.getByRole("button", { name: "Add", exact: true }));
  await expect.poll(names).toEqual(["Mia", "Ben", "Zoë"]);
  await expect(page.locator("#notice")).toContainText("Zoë");
  await page.getByRole("textbox", { name: "Ben's name" }).fill("Benji");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Benji's name" })).toBeFocused();

  const question = page.getByRole("alertdialog", { name: /Mia/ });
  for (const [answer, left] of [
    ["Cancel", ["Mia", "Benji", "Zoë"]],
    ["Remove", ["Benji", "Zoë"]],
  ] as const) {
    await tapTwice(page.getByRole("button", { name: "Remove Mia" }));
    await tapTwice(question.getByRole("button", { name: answer }));
    await expect(page.getByRole("alertdialog")).toBeHidden();
    await expect.poll(names).toEqual(left);
  }

  await test.step("a switch that is turned on never flicks back while the game saves it", async () => {
    const oneSwitch = page.getByRole("switch", { name: "One switch" });
    const states = await oneSwitch.evaluateHandle((box: HTMLInputElement) => {
      const seen = new Set<boolean>();
      const watcher = new MutationObserver(() => seen.add(box.checked));
      const everything = { subtree: true, childList: true, attributes: true };
      box.addEventListener("change", () => watcher.observe(document, everything));
      return seen;
    });
    await oneSwitch.click();
    await play.press(page, "Close");
    await expect(page.locator(".moves:focus")).toBeVisible();
    expect(await states.evaluate((seen) => [...seen])).toEqual([true]);
  });

  await test.step("the switch deals with warnings, and another's tap does not capture it", async () => {
    await page.keyboard.press("Space");
    await expect(page.locator(".trouble")).toHaveCount(2);
    await expect(page.locator("#captions")).toContainText("Benji and Zoë");
    const { pass, take } = await stopClocks(page);
    const gotIt = page.getByRole("button", { name: "Got it" });
    await gotIt.first().click();
    await expect(page.locator(".trouble")).toHaveCount(1);
    await take(gotIt);
    await expect(page.locator(".trouble")).toHaveCount(0);
    await page.locator("#extras [data-intent=repeat]").click();
    await pass(1);
    await page.keyboard.press("Space");
    await expect(page.locator("#answers [aria-current]"), "it starts the round").toBeVisible();
    await take(page.getByRole("button", { name: "Easy" }));
    await expect(play.answer(page, "surprise")).toBeVisible();
  });
});
