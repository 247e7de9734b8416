/** What a crew does on the page. It cheats by reading the saved voyage, so that it can win. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page, type Worker } from "@playwright/test";
import { storedFiles, type Files } from "./store.ts";

/** A short voyage with a battle and a thing to throw back, which a good memory wins. */
export const SEED = 91;

const SHORT_VOYAGE = ["--level", "easy", "--seed", "23"]; // The same, at the easy level.
export const THINGS = "from isla_voice.packs.loading import load_pack; load_pack().things";

export interface Game {
  seed: number;
  phase: "study" | "call" | "decide" | "fire" | "land" | "over";
  card: { elements: string[] };
  spyglass: (string | number)[];
}

export function answer(page: Page, intent: string): Locator {
  return page.locator(`#answers [data-intent=${intent}]`);
}

/** By script, since a finger would have to wait out the guard against a second tap. */
export async function choose(page: Page, intent: string): Promise<void> {
  await answer(page, intent).waitFor();
  await answer(page, intent).dispatchEvent("click");
}

export function trouble(page: Page, name: string): Locator {
  return page.locator(`[data-trouble=${name}]`);
}

/** Until the next tap or key would no longer be taken for a repeat of the last. */
export function settled(page: Page): Promise<void> {
  return page.locator("body:not([data-guard])").waitFor();
}

export async function press(page: Page, name: string): Promise<void> {
  await page.locator("body:not([data-guard=tap])").waitFor();
  await page.getByRole("button", { name, exact: true }).click();
}

export async function toggle(page: Page, name: string): Promise<void> {
  await press(page, "Settings");
  await page.getByRole("dialog").getByRole("switch", { name }).click();
  await page.keyboard.press("Escape");
}

export async function storedOffline(page: Page): Promise<void> {
  await expect(page.locator("#download")).toHaveAttribute("data-part", "done");
}

export async function microphoneIs(page: Page, state: string): Promise<void> {
  // The default backs off to a second, and so would miss a short line.
  await page.waitForFunction(
    (state) => document.getElementById("microphone")?.dataset.state === state,
    state,
    { polling: 20 },
  );
}

/** Chooses files in the settings, which the game must accept. */
export async function upload(
  page: Page,
  picker: string,
  files: Parameters<Locator["setInputFiles"]>[0],
) {
  await press(page, "Settings");
  await expect(page.getByRole("button", { name: "Export" })).toBeVisible();
  await page.locator(`input[data-for=${picker}]`).setInputFiles(files);
  await expect(page.locator("#notice")).not.toBeEmpty();
  await expect(page.locator("#notice")).not.toHaveAttribute("data-failed");
  await page.keyboard.press("Escape");
}

export function desktop(home: string, ...words: string[]): void {
  const env = { ...process.env, ISLA_HOME: home };
  execFileSync("python", ["-m", "isla_voice", ...words], { env, input: "" });
}

/** The files of a phone on which a short voyage waits. Dealing it on the desktop spares its story. */
export function waitingVoyage(home: string, settings: string, ...flags: string[]): Files {
  desktop(home, "play", "--text", ...SHORT_VOYAGE, ...flags);
  const seeded = readFileSync(join(home, "voyage-1.json"), "utf8");
  const voyage = seeded.replace('"seeded": true', '"seeded": false'); // So that its stars count.
  return { "settings.toml": settings, "voyage-1.json": voyage };
}

export function stored(page: Page): Promise<Files> {
  return page.evaluate(storedFiles, {});
}

export function gameIn(files: Files): Game {
  return (JSON.parse(files["voyage-1.json"] ?? "") as { voyage: { game: Game } }).voyage.game;
}

export async function savedGame(page: Page): Promise<Game> {
  return gameIn(await stored(page));
}

export function rightMove({ phase, card, spyglass: [token = ""] }: Game): string {
  if (phase === "call") return typeof token === "number" ? "under_attack" : "island_in_sight";
  if (phase === "decide") return card.elements.includes(String(token)) ? "keep" : "discard";
  return phase === "study" ? "ready" : phase;
}

export async function sailByButtons(page: Page, until: Game["phase"]): Promise<Game> {
  for (let game = await savedGame(page); ; game = await savedGame(page)) {
    if (game.phase === until) return game;
    await makeMove(page, game);
  }
}

/** Ends once the page shows the answer. */
export async function makeMove(page: Page, game: Game): Promise<void> {
  const before = await page.locator("#captions p").first().elementHandle();
  await choose(page, rightMove(game));
  await page.waitForFunction((caption) => !caption.isConnected, before);
}

/** Runs code in the page's own Python, and returns its last expression. */
export async function inPython(page: Page, code: string): Promise<unknown> {
  type Scope = { python?: { runPythonAsync(code: string): Promise<unknown> } };
  const worker = await gameWorker(page);
  return worker.evaluate((code) => (globalThis as Scope).python?.runPythonAsync(code), code);
}

export async function gameWorker(page: Page): Promise<Worker> {
  for (const worker of page.workers()) {
    if (await worker.evaluate(() => "python" in globalThis)) return worker;
  }
  throw new Error("Python has not started.");
}
