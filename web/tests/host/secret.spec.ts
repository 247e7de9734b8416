/** A phone that is passed round, with the device's real voice. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test } from "../support/fixtures.ts";
import * as play from "../support/play.ts";

const PICTURES = join(import.meta.dirname, "../../../content/pictures");
const SETTINGS = 'narration = "brief"\nspeed = 3\n';

declare global {
  interface Window {
    /** Each sentence that was given to the voice, and each state of the page, with its attributes. */
    told: { text: string; volume: number }[];
  }
}

function eavesdrop(): void {
  window.told = [];
  const speak = speechSynthesis.speak.bind(speechSynthesis);
  speechSynthesis.speak = (utterance) => {
    window.told.push({ text: utterance.text, volume: utterance.volume });
    speak(utterance);
  };
  const note = () => window.told.push({ text: document.documentElement.outerHTML, volume: 1 });
  new MutationObserver(note).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
  });
}

/** All that the room could have heard or seen since this was last asked. */
async function inTheRoom(page: Page): Promise<string> {
  const told = await page.evaluate(() => window.told.splice(0));
  const loud = told.filter(({ volume }) => volume > 0.2).map(({ text }) => text);
  // The drawings' own names for their parts are no news.
  const all = [...loud, await page.content()].map((it) => it.replace(/<svg.*?<\/svg>/gs, ""));
  return all.join().toLowerCase();
}

test("a secret voyage is won, and only the holder learns each thing", async ({
  site,
  room,
  phone,
}) => {
  await phone.start(room);
  await phone.context.clearPermissions(); // The microphone's, which spares loading the hearing.
  await phone.context.addInitScript(eavesdrop);
  const files = play.waitingVoyage(room.folder, SETTINGS, "--players=Ana,Ben", "--spyglass=secret");
  const page = await phone.open(site.url, files);
  await play.press(page, "Play");
  await play.choose(page, "yes");
  await play.choose(page, "ready");
  await expect(page.locator("#peek")).toBeVisible();

  const lens = page.locator("#lens");
  let whispered = false;
  await inTheRoom(page);
  for (let game; (game = await play.savedGame(page)).phase !== "over";) {
    const [token] = game.spyglass;
    if (game.phase === "decide") {
      const name = String(await play.inPython(page, `${play.THINGS}["${token}"].bare`));
      const picture = readFileSync(join(PICTURES, `${token}.svg`), "base64");
      const isKeptSecret = async () => {
        const all = await inTheRoom(page);
        const signs = [name, String(token), picture];
        expect(signs.filter((it) => all.includes(it.toLowerCase()))).toEqual([]);
      };
      // The first is heard out. After that a tap cuts the Captain short, which shows all the words.
      if (whispered) await page.keyboard.press("Escape");
      await page.locator("body:not([data-speaking])").waitFor();
      if (!whispered) {
        await page.locator("#whisper").click();
        await page.waitForFunction(
          (name) => window.told.some(({ text }) => text.includes(name)),
          name,
        );
        whispered = true;
      }
      await isKeptSecret();

      await page.locator("#peek").hover();
      await page.mouse.down();
      await expect(lens).toContainText(name);
      expect(await lens.locator("img").getAttribute("src")).toContain(picture);
      await page.mouse.up();
      await expect(lens).toBeEmpty();
      await page.evaluate(() => window.told.splice(0));
      await isKeptSecret();
      await play.makeMove(page, game);
      await expect(page.locator("#captions")).toContainText(name);
    } else {
      if (game.phase === "call")
        await expect(page.locator("body")).toHaveAttribute("data-scene", "sea");
      await play.makeMove(page, game);
    }
  }

  await page.keyboard.press("Escape");
  await expect(page.locator("#stars [data-won]:visible")).toHaveCount(3);
  expect(whispered).toBe(true);
});
