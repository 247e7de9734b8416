/** Serves the built site as a plain static host would: from a sub-path, with no special headers. */

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";

/** A page with the game's storage, and without the game. */
export const BLANK = "blank.html";

const PREFIX = "/games/isla/";
const WORKERS = /^assets\/(game|inference)-.*\.js$/;
const CHECKSUMS = /"integrity":"[^"]*"/g;
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export class Site {
  readonly folder = process.env.ISLA_SITE ?? join(import.meta.dirname, "../../dist");
  readonly added = new Map([[BLANK, '<link rel="icon" href="data:," />']]);
  readonly asked: string[] = [];
  /** The bytes sent of each file. */
  readonly sent = new Map<string, number>();
  /** Stands for a new release, a captive portal or, by giving null, a connection that is cut. */
  tamper = (_: string, content: Buffer): Buffer | string | null => content;
  types = TYPES;
  /** A script that each of the game's workers runs first. */
  beforeWorkers = "";
  url = "";

  readonly #held = new Map<string, Promise<void>>();
  readonly #server = createServer((request, response) => {
    const path = new URL(request.url ?? "", this.url).pathname;
    const name = path.startsWith(PREFIX) ? path.slice(PREFIX.length) || "index.html" : "nothing";
    this.asked.push(name);
    const added = this.added.get(name);
    (added ? Promise.resolve(Buffer.from(added)) : readFile(join(this.folder, name))).then(
      async (whole) => {
        await this.#held.get(basename(name));
        const content = this.tamper(name, this.#withScript(name, whole));
        response.writeHead(200, {
          "Content-Type": this.types[extname(name)] ?? "application/octet-stream",
          "Content-Length": content === null ? whole.length : Buffer.byteLength(content),
          "Cache-Control": "max-age=600", // As on GitHub Pages.
        });
        this.sent.set(name, (this.sent.get(name) ?? 0) + (content?.length ?? 0));
        if (content !== null) response.end(content);
        else response.write(whole.subarray(0, whole.length / 2), () => response.destroy());
      },
      () => response.writeHead(404).end(),
    );
  });

  async start(): Promise<this> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${PREFIX}`;
    return this;
  }

  /** A file of that name is slow to come. */
  hold(name: string): { release(): void } {
    const holder = { release: (): void => undefined };
    this.#held.set(name, new Promise((resolve) => (holder.release = resolve)));
    return holder;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #withScript(name: string, content: Buffer): Buffer {
    if (!this.beforeWorkers) return content;
    if (name === "service.js") return Buffer.from(String(content).replace(CHECKSUMS, '"x":0'));
    return WORKERS.test(name) ? Buffer.from(this.beforeWorkers + String(content)) : content;
  }
}
