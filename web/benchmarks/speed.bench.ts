/** Start-up, the time to answer a call, memory and size, beside the desktop game in the same room. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { test } from "../tests/support/fixtures.ts";
import { gameIn, rightMove, SEED } from "../tests/support/play.ts";
import type { Room } from "../tests/support/room.ts";
import { BLANK } from "../tests/support/site.ts";
import { storedFiles, type Files } from "../tests/support/store.ts";
import { Bare } from "./bare.ts";

const STARTS = 3;
const TAKES = 3;
const CALLS: Record<string, string> = {
  island_in_sight: "Island in sight",
  under_attack: "We are under attack",
  fire: "Fire",
};
// With no sea, the first sound after a call is its answer.
const SETTINGS = 'effects = 0\nnarration = "brief"\nspeed = 3\n';
const STORED = "#download[data-part=done]";

test("start-up and size", async ({ site, room }) => {
  const first = new Bare(room);
  await first.open(site.url);
  await first.until(STORED);
  await first.close();
  const megabytes = [...site.sent.values()].reduce((sum, bytes) => sum + bytes) / 1e6;
  console.log(`Download: ${megabytes.toFixed(1)} MB, with no compression by the host.`);

  const speaker = await room.tap("speaker");
  const [typed, buttons, sound]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round < STARTS; round++) {
    const launched = performance.now();
    const game = desktop(room, "--text");
    await once(game.stdout, "data");
    typed.push(performance.now() - launched);
    game.kill();

    const browser = new Bare(room);
    await browser.open(site.url);
    await browser.until("#play");
    const tapped = performance.now();
    await browser.click("#play");
    buttons.push(await browser.until("#answers button"));
    sound.push((await firstAfter(speaker, tapped)) - tapped);
    await browser.close();
  }
  console.log(`A sound after the tap: ${spread(sound)}.`);
  compare("Buttons ready", buttons, typed);
});

test("calls and memory", async ({ site, room }) => {
  await room.rehearse(...Object.values(CALLS));
  const [speaker, microphone] = [await room.tap("speaker"), await room.tap("mic")];
  const call = async (intent: string, number: number) => {
    await sleep(500);
    await room.say(CALLS[intent] ?? "", number % TAKES);
    const ended = microphone.at(-1) ?? 0;
    return (await firstAfter(speaker, ended)) - ended;
  };

  const web: number[] = [];
  const browser = new Bare(room);
  const store = (added: Files) =>
    browser.run<Files>(`(${String(storedFiles)})(${JSON.stringify(added)})`);
  await browser.open(site.url + BLANK);
  await browser.until("link");
  await store({ "settings.toml": SETTINGS });
  await browser.run(`location = "./?seed=${SEED}"`);
  const watch = setInterval(() => void browser.memory(), 1000);
  await browser.until(STORED);
  await browser.click("#play");
  await browser.until("#answers button");
  await browser.click("main"); // Skips the story.
  const saved = async () => gameIn((await store({})) ?? {});
  for (;;) {
    await browser.until("#microphone[data-state=listening]");
    const now = await saved();
    if (now.phase === "land") break;
    const intent = rightMove(now);
    if (intent in CALLS) web.push(await call(intent, web.length));
    else await browser.click(`#answers [data-intent=${intent}]`);
    await expect.poll(saved).not.toEqual(now);
    await sleep(300);
  }
  clearInterval(watch);
  const { peak, own } = await browser.memory();
  console.log(`Most memory: ${peak} MB, or ${own} MB without the browser's own code.`);
  await browser.close();

  const native: number[] = [];
  const log = join(room.folder, "events");
  const game = desktop(room, "--seed", String(SEED), "--events", log);
  game.stdout.resume();
  game.stdin.write("skip\n");
  const prompts = () => (existsSync(log) ? readFileSync(log, "utf8") : "").split('"prompt"').length;
  for (let asked = 1; ;) {
    await expect.poll(prompts, { intervals: [50] }).toBeGreaterThan(asked);
    asked = prompts();
    const save = readFileSync(join(room.folder, "voyage-1.json"), "utf8");
    const now = gameIn({ "voyage-1.json": save });
    if (now.phase === "land") break;
    const intent = rightMove(now);
    if (intent in CALLS) native.push(await call(intent, native.length));
    else game.stdin.write(`${{ keep: "k", discard: "t" }[intent] ?? "r"}\n`);
  }
  game.kill();
  compare("A call answered", web, native);
});

function desktop(room: Room, ...flags: string[]) {
  writeFileSync(join(room.folder, "settings.toml"), SETTINGS);
  writeFileSync(join(room.folder, "alsa.conf"), "pcm.default { type pulse }\n");
  const places = { ISLA_HOME: room.folder, ALSA_CONFIG_PATH: join(room.folder, "alsa.conf") };
  const env = { ...room.environment, ...places };
  return spawn("python", ["-m", "isla_voice", "play", ...flags], { env });
}

async function firstAfter(times: number[], start: number): Promise<number> {
  await expect.poll(() => times.at(-1) ?? 0).toBeGreaterThan(start);
  return times.find((time) => time > start) ?? NaN;
}

function median(times: number[]): number {
  return times.toSorted((one, other) => one - other)[times.length >> 1] ?? NaN;
}

function spread(times: number[]): string {
  const [middle, least, most] = [median(times), Math.min(...times), Math.max(...times)].map((it) =>
    (it / 1000).toFixed(2),
  );
  return `${middle} s (${least} to ${most}, of ${times.length})`;
}

function compare(what: string, web: number[], native: number[]): void {
  const ratio = (median(web) / median(native)).toFixed(1);
  console.log(`${what}: ${spread(web)}. Desktop: ${spread(native)}. That is ${ratio} times.`);
}
