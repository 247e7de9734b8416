/** The hearing benchmark's real clips, through the page's resampler, models and listener. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Resampler } from "../src/workers/resampler.ts";
import { test } from "../tests/support/fixtures.ts";
import * as play from "../tests/support/play.ts";

interface Clip {
  row: string;
  name: string;
  file: string;
  intent: string | null;
  heard: string[];
}

const { RECORDINGS, MORE, ROWS = "^(Other real|Real)", CLIPS = "20" } = process.env;

test("hearing, beside the desktop", async ({ site, room, phone }) => {
  if (!RECORDINGS || !MORE)
    throw new Error("Set RECORDINGS and MORE to the folders of recordings.");
  const script = (name: string) => join(import.meta.dirname, name);
  const words = [script("desktop_hearing.py"), RECORDINGS, MORE, room.folder, ROWS, CLIPS];
  const env = { ...process.env, PYTHONPATH: script("../..") };
  const clips = JSON.parse(execFileSync("python", words, { env, encoding: "utf8" })) as Clip[];

  await phone.start(room);
  const page = await phone.open(site.url);
  await play.press(page, "Sound check");
  await play.press(page, "Start the check");
  await page.locator("[data-step=listening]").waitFor({ timeout: 0 });
  await page.keyboard.press("Escape");
  await play.inPython(page, readFileSync(script("page_hearing.py"), "utf8"));

  console.log("| Clips | Count | Right, desktop | Right, page | False, desktop | False, page |");
  const totals = [0, 0, 0, 0];
  for (const row of new Set(clips.map((clip) => clip.row))) {
    const desktop = clips.filter((clip) => clip.row === row);
    const browser: Clip[] = [];
    for (const clip of desktop) {
      const recorded = new Float32Array(new Uint8Array(readFileSync(clip.file)).buffer);
      const sound = Buffer.from(Float32Array.from(new Resampler(48_000).push(recorded)).buffer);
      const call = `await hear(${JSON.stringify(JSON.stringify(clip))}, "${sound.toString("base64")}")`;
      const heard = JSON.parse((await play.inPython(page, call)) as string) as string[];
      if (String(heard) !== String(clip.heard)) {
        console.error(`    ${clip.name}: desktop [${String(clip.heard)}], page [${String(heard)}]`);
      }
      browser.push({ ...clip, heard });
    }
    const counts = [right, wrong].flatMap((is) =>
      [desktop, browser].map((it) => it.filter(is).length),
    );
    console.log(`| ${[row, desktop.length, ...counts].join(" | ")} |`);
    counts.forEach((count, place) => (totals[place] = (totals[place] ?? 0) + count));
  }
  console.log(`| ${["All", clips.length, ...totals].join(" | ")} |`);
});

function right({ heard, intent }: Clip): boolean {
  return String(heard) === (intent ?? "");
}

function wrong({ heard, intent }: Clip): boolean {
  return heard.some((other) => other !== intent);
}
