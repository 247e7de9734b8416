/** Fetches the large files into the service worker's cache. A cut download keeps its whole files. */

import payload from "virtual:payload";
import { cacheName, isOutOfRoom, release, typeOf, type Addresses } from "../stored";
import type { Download } from "../view";

type Item = (typeof payload)[number];

const SCOPE = new URL(".", document.baseURI).href;
const STEP = 19; // Progress is shown each half megabyte.
const STALLED = 30_000; // Milliseconds without a byte.

export const TOTAL = payload.reduce((sum, item) => sum + item.size, 0);
export const FILES: Addresses = Object.fromEntries(
  payload.map((item) => [item.name, SCOPE + item.url]),
);

interface Listener {
  progress(download: Download): void;
  /** A whole file has come. */
  arrived(): void;
  outOfRoom(): void;
}

export class Downloader {
  readonly #bytes = new Map<Item, number>();
  readonly #asked = new Set<Item>();

  constructor(private readonly listener: Listener) {}

  /** Whether it was all stored. Rejects if the connection fails, or gives anything but the very file. */
  async fetch(part: Item["part"]): Promise<boolean> {
    const cache = await caches.open(cacheName(SCOPE)).catch(() => null);
    let stored = cache !== null;
    for (const item of payload.filter((item) => item.part === part)) {
      if (!(await cache?.match(SCOPE + item.url).catch(() => undefined))) {
        const response = await this.#whole(item);
        this.listener.arrived();
        await cache?.put(SCOPE + item.url, response).catch((error: unknown) => {
          stored = false;
          if (isOutOfRoom(error)) this.listener.outOfRoom();
        });
      }
      this.#report(item, item.size);
    }
    return stored;
  }

  async #whole(item: Item): Promise<Response> {
    const stall = new AbortController();
    let timer = setTimeout(() => stall.abort(), STALLED);
    const cache = this.#asked.has(item) ? "reload" : "default"; // The last copy may have been bad.
    this.#asked.add(item);
    const { body } = await fetch(SCOPE + item.url, { signal: stall.signal, cache });
    const content = new Uint8Array(item.size);
    const reader = body?.getReader();
    for (let bytes = 0, read; (read = await reader?.read())?.value;) {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALLED);
      if (bytes >> STEP !== (bytes + read.value.length) >> STEP) this.#report(item, bytes);
      content.set(read.value, bytes);
      bytes += read.value.length;
      if (read.value.length === read.value.buffer.byteLength) release(read.value);
    }
    clearTimeout(timer);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
    if (btoa(String.fromCharCode(...digest)) !== item.sha256) throw new Error(item.url);
    // A blob copies at once. Given the bytes themselves, WebKit would store an empty file.
    const response = new Response(new Blob([content], { type: typeOf(item.url) }));
    release(content);
    return response;
  }

  #report(item: Item, bytes: number): void {
    this.#bytes.set(item, bytes);
    const sum = [...this.#bytes.values()].reduce((sum, bytes) => sum + bytes);
    const part = item.part === "game" ? "game" : "hearing";
    this.listener.progress({ part, bytes: sum, total: TOTAL });
  }
}
