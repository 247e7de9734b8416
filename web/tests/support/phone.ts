/** A browser with its own profile, which can be closed and opened again. */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type BrowserContext, type Page } from "@playwright/test";
import { CHROMIUM } from "../chromium.ts";
import type { Device } from "./devices.ts";
import type { Room } from "./room.ts";
import { BLANK } from "./site.ts";
import { storedFiles, type Files } from "./store.ts";

/** Only a failure waits this long, so it can allow for a loaded machine. */
export const PATIENCE = Number(process.env.ISLA_PATIENCE ?? 120) * 1000;

export class Phone {
  /** Whatever a page threw or logged as an error. */
  readonly errors: string[] = [];
  /** Those that a test causes on purpose, as by cutting the connection. They may be logged late. */
  readonly expected = [/net::ERR_|integrity/];
  readonly profile = mkdtempSync(join(tmpdir(), "phone"));
  #context: BrowserContext | null = null;

  get context(): BrowserContext {
    if (!this.#context) throw new Error("The phone is off.");
    return this.#context;
  }

  /** Outside a room it has no voice, and is refused the microphone. */
  async start(room?: Room, device?: Device): Promise<this> {
    await this.#context?.close();
    this.#context = await chromium.launchPersistentContext(this.profile, {
      ...CHROMIUM,
      args: [
        ...CHROMIUM.args,
        "--host-resolver-rules=MAP plain.test 127.0.0.1",
        ...(room
          ? ["--enable-speech-dispatcher"]
          : [
              "--disable-speech-api",
              "--use-fake-device-for-media-stream",
              "--deny-permission-prompts",
            ]),
      ],
      ignoreDefaultArgs: room ? ["--mute-audio"] : [],
      env: room?.environment,
      permissions: room ? ["microphone", "screen-wake-lock"] : [],
      viewport: { width: 390, height: 780 },
      userAgent: device?.userAgent,
      locale: "en-GB",
      reducedMotion: "reduce",
    });
    // A blank tab has no microphone to wrap.
    if (device) await this.#context.addInitScript(`if (isSecureContext) {${device.page.join("")}}`);
    this.#context.setDefaultTimeout(PATIENCE);
    this.#context.on("weberror", (thrown) => this.errors.push(thrown.error().message));
    this.#context.on("console", (line) => {
      if (line.type() === "error") this.errors.push(line.text());
      if (process.env.ISLA_CONSOLE) console.log(line.text());
    });
    return this;
  }

  /** With `files`, as if an earlier visit had left them. */
  async open(url: string, files?: Files): Promise<Page> {
    const page = await this.context.newPage();
    if (files) {
      await page.goto(new URL(BLANK, url).href);
      await page.evaluate(storedFiles, files);
    }
    await page.goto(url);
    return page;
  }

  /** What each open page shows, to explain a failure. */
  screens(): Promise<string[]> {
    const text = (page: Page) => page.locator("body").innerText({ timeout: 5000 }).catch(String);
    return Promise.all(this.#context?.pages().map(text) ?? []);
  }

  async stop(): Promise<void> {
    await this.#context?.close();
    rmSync(this.profile, { recursive: true, force: true, maxRetries: 3 });
  }
}
