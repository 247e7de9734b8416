/** Keeps the screen on during play, since a locked phone stops the microphone. */

import { IOS_HOME_SCREEN, isIosBefore } from "../platform";

const HAS_NO_EFFECT = IOS_HOME_SCREEN && isIosBefore(18, 4); // Though it is granted.

export class WakeLock {
  /** Whether the screen will lock all the same. Undefined until a lock has been asked for. */
  fails: boolean | undefined;
  #lock: Promise<WakeLockSentinel | null> | null = null;

  constructor(private readonly changed: () => void) {}

  /** The browser lets go of the lock whenever the page is hidden. */
  follow(playing: boolean): void {
    if (playing && !document.hidden) {
      this.#lock ??= this.#request();
    } else {
      void this.#lock?.then((lock) => lock?.release());
      this.#lock = null;
    }
  }

  async #request(): Promise<WakeLockSentinel | null> {
    const locks = navigator.wakeLock as Navigator["wakeLock"] | undefined;
    const lock = (await locks?.request("screen").catch(() => null)) ?? null;
    if (!document.hidden) this.fails = !lock || HAS_NO_EFFECT;
    this.changed();
    return lock;
  }
}
