/** Small questions and requests to the browser. */

import type { View } from "../view";
import { isServedOffline } from "./offline";

// The smallest module that uses a vector instruction, which the models' runtime needs.
const VECTORS = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";
const LOCK = "isla-voice";
const RELEASING = 500; // Milliseconds for which a page that was just reloaded may keep its lock.

export function isTooOld(): boolean {
  const vectors = Uint8Array.from(atob(VECTORS), (letter) => letter.charCodeAt(0));
  const needed = ["WebAssembly", "Worker", "AudioContext", "DecompressionStream"];
  const present = needed.every((name) => name in window);
  return !present || !WebAssembly.validate(vectors) || (isSecureContext && !("locks" in navigator));
}

/** Whether this tab may play. Only one may, since they share the saves. */
export async function claimTab(stolen: () => void): Promise<boolean> {
  if (!isSecureContext || (await hold(stolen))) return true;
  await new Promise((resolve) => setTimeout(resolve, RELEASING));
  return hold(stolen);
}

/** Stop the other tab, and start again in this one. */
export async function takeOverTab(): Promise<void> {
  await navigator.locks.request(LOCK, { steal: true }, () => undefined);
  location.reload();
}

function hold(stolen: () => void): Promise<boolean> {
  return new Promise((answer) => {
    const forever = (lock: Lock | null) => {
      answer(lock !== null);
      return lock && new Promise(() => undefined);
    };
    navigator.locks.request(LOCK, { ifAvailable: true }, forever).catch((error: unknown) => {
      if (error instanceof DOMException && error.name === "AbortError") stolen();
      answer(true); // A browser that lets no site store anything has no saves to fight over.
    });
  });
}

/** A worker made from a blob inherits the page's policy. Later, the service worker adds it. */
export function startWorker(url: string): Worker {
  const source = `import ${JSON.stringify(new URL(url, document.baseURI))};`;
  const blob = new Blob([source], { type: "text/javascript" });
  return new Worker(isServedOffline() ? url : URL.createObjectURL(blob), { type: "module" });
}

/** From `?seed=N`, which is then removed, so that a reload carries on and does not start again. */
export function takeSeed(): number | null {
  const seed = Number.parseInt(new URLSearchParams(location.search).get("seed") ?? "");
  if (!Number.isSafeInteger(seed)) return null;
  history.replaceState(null, "", location.pathname);
  return seed;
}

export function wayToInstall(): View["install"] {
  if (navigator.standalone || matchMedia("(display-mode: standalone)").matches) return null;
  return navigator.standalone === false ? "share" : "menu";
}

export function offerFile(name: string, content: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Keeps the screen on during play, since a locked phone stops the microphone. */
export class WakeLock {
  #lock: Promise<WakeLockSentinel | null> | null = null;

  /** The browser lets go of the lock whenever the page is hidden. */
  follow(playing: boolean): void {
    if (playing && !document.hidden && "wakeLock" in navigator) {
      this.#lock ??= navigator.wakeLock.request("screen").catch(() => null);
    } else {
      void this.#lock?.then((lock) => lock?.release());
      this.#lock = null;
    }
  }
}
