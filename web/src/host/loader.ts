/** Gets the game, then its hearing, then the means to play offline. It tries again until it has. */

import type { Download } from "../view";
import { Downloader, TOTAL } from "./download";
import { canKeepOffline, isServedOffline, keepOffline } from "./offline";
import type { Troubles } from "./troubles";

const FIRST_RETRY = 2000; // Milliseconds. Each wait is twice the last, since data may be dear.

interface Listener {
  progress(download: Download | null): void;
  /** It may be called again after a retry. */
  gameArrived(): Promise<void>;
  hearingArrived(): void;
  whisperArrived(): void;
  cut(): void;
}

export class Loader {
  #stored = isServedOffline();
  #loading: Promise<void> | null = null;
  #retry: ReturnType<typeof setTimeout> | undefined;
  readonly #downloader = new Downloader({
    progress: (download) => {
      if (!this.#stored) this.listener.progress(download);
    },
    arrived: () => this.troubles.clear("download_cut"),
    outOfRoom: () => this.troubles.raise("storage_full"),
  });

  constructor(
    private readonly troubles: Troubles,
    private readonly listener: Listener,
  ) {}

  start(): void {
    this.listener.progress({ part: this.#stored ? "done" : "game", bytes: 0, total: TOTAL });
    addEventListener("online", () => this.retry());
    this.#load();
  }

  retry(): void {
    if (!this.troubles.has("download_cut")) return;
    this.troubles.clear("download_cut");
    this.#load();
  }

  /** The browser has cleared what was stored. */
  async startAgain(): Promise<void> {
    await this.#loading;
    this.#stored = false;
    this.#load();
  }

  #load(delay = FIRST_RETRY): void {
    clearTimeout(this.#retry);
    if (this.troubles.stopPlay) return;
    this.#loading ??= this.#loadAll()
      .then(
        () => this.troubles.clear("download_cut"),
        () => {
          this.#retry = setTimeout(() => this.#load(2 * delay), delay);
          this.listener.cut();
          this.troubles.raise("download_cut");
        },
      )
      .finally(() => (this.#loading = null));
  }

  /** The game comes first, so that the buttons work while its hearing is on its way. */
  async #loadAll(): Promise<void> {
    if (!isSecureContext) {
      this.listener.progress(null);
      return this.listener.gameArrived();
    }
    const hasGame = await this.#downloader.fetch("game");
    await this.listener.gameArrived();
    const hasHearing = await this.#downloader.fetch("hearing");
    this.listener.hearingArrived();
    const hasWhisper = await this.#downloader.fetch("whisper");
    this.listener.whisperArrived();
    const canStore = hasGame && hasHearing && hasWhisper && canKeepOffline();
    if (canStore) await keepOffline(() => this.troubles.raise("update_ready"));
    this.#stored = canStore;
    this.listener.progress(canStore ? { part: "done", bytes: TOTAL, total: TOTAL } : null);
  }
}
