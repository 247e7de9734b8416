/** Chromium with no test driver, since Playwright keeps a copy of every download in the page. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { CHROMIUM } from "../tests/chromium.ts";
import type { Room } from "../tests/support/room.ts";

const FLAGS = [
  ...["--headless", "--no-sandbox", "--no-first-run", "--remote-debugging-pipe"],
  ...["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  ...["--enable-speech-dispatcher", "--use-fake-ui-for-media-stream", "--window-size=390,780"],
  "--force-prefers-reduced-motion", // With no graphics card, the processor would draw the waves.
];

export class Bare {
  readonly #child;
  readonly #waiting = new Map<number, (result: unknown) => void>();
  #session: string | undefined;
  #most = { peak: 0, own: 0 };

  constructor(room: Room) {
    const flags = [...CHROMIUM.args, ...FLAGS, `--user-data-dir=${join(room.folder, "profile")}`];
    this.#child = spawn(CHROMIUM.executablePath, [...flags, "about:blank"], {
      env: room.environment,
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    let unread = "";
    (this.#child.stdio[4] as Readable).on("data", (data: Buffer) => {
      const messages = (unread + String(data)).split("\0");
      unread = messages.pop() ?? "";
      for (const message of messages) {
        const { id, result } = JSON.parse(message) as { id: number; result: unknown };
        this.#waiting.get(id)?.(result);
      }
    });
  }

  async open(url: string): Promise<void> {
    const tab = await this.#send<object>("Target.createTarget", { url: "about:blank" });
    const attach = this.#send<{ sessionId: string }>("Target.attachToTarget", {
      ...tab,
      flatten: true,
    });
    this.#session = (await attach).sessionId;
    await sleep(2000); // A browser is busy for a while after it starts.
    await this.#send("Page.navigate", { url }, this.#session);
  }

  /** As if in a tap. */
  async run<T>(expression: string): Promise<T | undefined> {
    const how = { expression, awaitPromise: true, returnByValue: true, userGesture: true };
    const ran = this.#send<{ result: { value: T } } | undefined>(
      "Runtime.evaluate",
      how,
      this.#session,
    );
    return (await ran)?.result.value;
  }

  /** Returns the milliseconds from the start of the page's loading. */
  async until(selector: string): Promise<number> {
    for (;;) {
      const now = await this.run<number>(
        `document.querySelector("${selector}") && performance.now()`,
      );
      if (now) return now;
      await sleep(20);
    }
  }

  async click(selector: string): Promise<void> {
    await this.until(selector);
    await this.run(`document.querySelector("${selector}").click()`);
  }

  /**
   * The most memory so far, in megabytes, of the process that holds the page and its workers.
   * Call it often, since Chromium resets the peak that Linux keeps.
   */
  async memory(): Promise<{ peak: number; own: number }> {
    type Processes = { processInfo: { type: string; id: number }[] };
    const { processInfo } = await this.#send<Processes>("SystemInfo.getProcessInfo", {});
    for (const { id } of processInfo.filter(({ type }) => type === "renderer")) {
      const status = await readFile(`/proc/${id}/status`, "utf8").catch(() => "");
      const size = (field: string) =>
        Math.round((Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) * 1024) / 1e6);
      const peak = size("VmHWM");
      if (peak > this.#most.peak) this.#most = { peak, own: peak - size("RssFile") };
    }
    return this.#most;
  }

  async close(): Promise<void> {
    this.#child.kill();
    await once(this.#child, "exit");
  }

  #send<T>(method: string, params: object, sessionId?: string): Promise<T> {
    const id = this.#waiting.size + 1;
    (this.#child.stdio[3] as Writable).write(
      `${JSON.stringify({ id, method, params, sessionId })}\0`,
    );
    return new Promise((resolve) => this.#waiting.set(id, resolve as (result: unknown) => void));
  }
}
