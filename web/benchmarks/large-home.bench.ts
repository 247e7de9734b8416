/** How soon the page is ready to play with a large home, beside an empty one. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "../tests/support/fixtures.ts";
import { Bare } from "./bare.ts";

const STARTS = 3;
const PLAYERS = 200;
const ROOT = join(import.meta.dirname, "../..");

test("a large home", async ({ site, room }) => {
  const visit = async (work: (browser: Bare) => Promise<number>) => {
    const browser = new Bare(room);
    await browser.open(site.url);
    const milliseconds = await work(browser);
    await browser.close();
    return milliseconds;
  };
  const medianStart = async () => {
    const times: number[] = [];
    while (times.length < STARTS) {
      times.push(
        await visit(async (browser) => {
          await browser.click("#play");
          return browser.until("#answers button");
        }),
      );
    }
    return times.sort((a, b) => a - b)[STARTS >> 1] ?? 0;
  };

  await visit((browser) => browser.until("#download[data-part=done]"));
  const empty = await medianStart();

  const file = join(room.folder, "large.zip");
  const python = join(ROOT, ".venv/bin/python");
  execFileSync(python, ["-m", "benchmarks.game.large_home", file], { cwd: ROOT });
  await visit(async (browser) => {
    await browser.click("#play");
    await browser.until("#answers button"); // The game has loaded.
    await browser.run(`{
      const [picker, chosen] = [document.querySelector("[data-for=saves_import]"), new DataTransfer()];
      const bytes = Uint8Array.fromBase64("${readFileSync(file, "base64")}");
      chosen.items.add(new File([bytes], "large.zip"));
      picker.files = chosen.files;
      picker.dispatchEvent(new Event("change"));
    }`);
    const imported = await browser.until("#notice:not([hidden])");
    expect(await browser.run("document.querySelectorAll('.players li').length")).toBe(PLAYERS);
    return imported;
  });
  const large = await medianStart();
  const [ours, theirs] = [large, empty].map((time) => (time / 1000).toFixed(1));
  console.log(
    `Buttons ready: ${ours} s, and ${theirs} s when empty: ${(large / empty).toFixed(2)} times.`,
  );
});
