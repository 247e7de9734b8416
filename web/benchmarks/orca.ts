/** A desktop with no screen, on which Orca reads Chromium aloud, and a record of what it says. */

import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { chromium, expect, type BrowserContext, type Page } from "@playwright/test";
import { CHROMIUM, onPath } from "../tests/chromium.ts";
import type { Room } from "../tests/support/room.ts";

const QUIET = 1500; // Milliseconds of silence after which a player takes it that Orca has finished.
const PREFERENCES = {
  general: { enableKeyEcho: false, voices: { default: { rate: 100 }, system: { rate: 100 } } },
  profiles: { default: { profile: ["Default", "default"] } },
  pronunciations: {},
  keybindings: {},
};

export interface Utterance {
  text: string;
  fate: "waiting" | "whole" | "cut";
}

export class Orca {
  readonly said: Utterance[] = [];
  readonly #children: ChildProcess[] = [];
  readonly #tap = createServer((orca) => this.#overhear(orca));
  readonly #environment: Record<string, string>;
  #browser: BrowserContext | null = null;
  #lastSound = 0;

  constructor(private readonly room: Room) {
    this.#environment = { ...room.environment, HOME: room.folder, ACCESSIBILITY_ENABLED: "1" };
  }

  async open(url: string): Promise<Page> {
    const { folder } = this.room;
    this.#environment.DISPLAY = `:${await this.#serve("Xvfb", "-displayfd", "1")}`;
    const bus = ["--session", "--nofork", "--print-address", `--address=unix:path=${folder}/bus`];
    this.#environment.DBUS_SESSION_BUS_ADDRESS = await this.#serve("dbus-daemon", ...bus);

    await once(this.#tap.listen(join(folder, "tap")), "listening");
    mkdirSync(join(folder, "orca"));
    writeFileSync(join(folder, "orca/user-settings.conf"), JSON.stringify(PREFERENCES));
    const speech = `SPEECHD_ADDRESS=unix_socket:${folder}/tap`;
    const debug = process.env.ORCA_LOG ? ["--debug-file", process.env.ORCA_LOG] : [];
    this.#spawn("env", speech, onPath("orca"), "--user-prefs", join(folder, "orca"), ...debug);
    await expect.poll(() => this.said.length).toBeGreaterThan(0);

    this.#browser = await chromium.launchPersistentContext(join(folder, "profile"), {
      ...CHROMIUM,
      args: [...CHROMIUM.args, "--force-renderer-accessibility", "--enable-speech-dispatcher"],
      headless: false,
      env: this.#environment,
      permissions: ["microphone"],
      viewport: null,
      locale: "en-GB",
      reducedMotion: "reduce",
    });
    const [page = await this.#browser.newPage()] = this.#browser.pages();
    await page.goto(url);
    // With no window manager, nothing else gives a window the keyboard.
    await this.#xdotool("search", "--sync", "--name", "Isla Voice", "windowfocus", "--sync");
    await page.bringToFront();
    return page;
  }

  /** A real key, which Orca sees before the page does, and may keep for itself. */
  async press(key: string): Promise<void> {
    await this.#xdotool("key", key);
    this.#lastSound = performance.now();
  }

  /** Waits until Orca has finished, and gives all that it has said since this was last asked. */
  async listen(): Promise<Utterance[]> {
    this.#lastSound = performance.now();
    const speaking = () => this.said.some(({ fate }) => fate === "waiting");
    while (speaking() || performance.now() - this.#lastSound < QUIET) await sleep(100);
    return this.said.splice(0);
  }

  async stop(): Promise<void> {
    await this.#browser?.close();
    this.#tap.close();
    const running = this.#children.filter(({ exitCode }) => exitCode === null);
    for (const { pid = NaN } of running.reverse()) process.kill(-pid, "SIGKILL");
  }

  /** Stands between Orca and Speech Dispatcher, whose protocol tells how each message ended. */
  #overhear(orca: Socket): void {
    const dispatcher = connect(join(this.room.folder, "speech"));
    for (const socket of [orca, dispatcher]) socket.on("error", () => undefined);
    orca.pipe(dispatcher).pipe(orca);

    const utterances = new Map<string, Utterance>();
    let sent = "";
    let previous = "";
    orca.on("data", (data) => (sent += String(data)));
    createInterface(dispatcher).on("line", (line) => {
      const [, code, id = ""] = /^(225|702|703)-(\d+)$/.exec(line) ?? [];
      const isFirstOfReply = !previous.startsWith(`${code}-`);
      previous = line;
      if (!code || !isFirstOfReply) return;
      this.#lastSound = performance.now();
      const known = utterances.get(id);
      if (known) known.fate = code === "702" ? "whole" : "cut";
      const markup = /<speak>([^]*)<\/speak>/.exec(sent)?.[1];
      if (code !== "225" || !markup) return;
      const utterance: Utterance = { text: plain(markup), fate: "waiting" };
      utterances.set(id, utterance);
      this.said.push(utterance);
      sent = "";
    });
  }

  /** Starts a server, and gives the address that it prints. */
  async #serve(command: string, ...words: string[]): Promise<string> {
    const [address] = (await once(this.#spawn(onPath(command), ...words).stdout, "data")) as [
      Buffer,
    ];
    return String(address).trim();
  }

  #spawn(command: string, ...words: string[]) {
    const child = spawn(command, words, {
      env: this.#environment,
      stdio: ["ignore", "pipe", "ignore"],
      detached: true, // So that what it starts ends with it.
    });
    this.#children.push(child);
    return child;
  }

  async #xdotool(...words: string[]): Promise<void> {
    await promisify(execFile)(onPath("xdotool"), words, { env: this.#environment });
  }
}

function plain(markup: string): string {
  const text = markup.replace(/<[^>]*>/g, "").replace(/&quot;/g, '"');
  return text
    .replace(/&apos;/g, "'")
    .replace(/\s+/g, " ")
    .trim();
}
