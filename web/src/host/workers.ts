/** Starts the game's worker, and the models' once there is a microphone to hear. */

import { createEndpoint, proxy, transfer, wrap, type Remote } from "comlink";
import type { Message, Page, Setup } from "../bridge";
import { within } from "../time";
import type { Game } from "../workers/game";
import gameUrl from "../workers/game?worker&url";
import type { Inference } from "../workers/inference";
import inferenceUrl from "../workers/inference?worker&url";
import { FILES } from "./download";
import { unsavedSettings } from "./last-visit";
import { isServedOffline } from "./offline";

const LARGEST_UPLOAD = 60e6; // Bytes. The game refuses less, and says why.
const STARTING = 120_000; // Milliseconds. A worker that the system has killed sends no word.

export class Workers {
  hasHearingFiles = false;
  whisperArrived = (): void => undefined;
  readonly #whisperFiles = new Promise<void>((resolve) => (this.whisperArrived = resolve));
  readonly whenReady: Promise<void>;
  #becomeReady = (): void => undefined;
  #game: Remote<Game> | null = null;
  #early: Message[] = [];
  #workers: { game?: Worker; inference?: Worker } = {};

  constructor(private readonly crashed: (error: unknown) => void) {
    this.whenReady = new Promise((resolve) => (this.#becomeReady = resolve));
  }

  get ready(): boolean {
    return this.#game !== null;
  }

  async start(page: Page, setup: Setup): Promise<void> {
    const worker = (this.#workers.game = startWorker(gameUrl));
    const game = wrap<Game>(worker);
    await started(worker, game.start(FILES, proxy(page), setup));
    worker.onerror = this.crashed;
    this.#game = game;
    const settings = unsavedSettings.read();
    unsavedSettings.write({});
    if (Object.keys(settings).length) this.send({ type: "set", settings });
    for (const message of this.#early.splice(0)) this.send(message);
    this.#becomeReady();
  }

  needHearing(): void {
    if (this.hasHearingFiles && this.ready && !this.#workers.inference) this.startHearing();
  }

  /** Afresh each time, which also frees the memory of a runtime that has failed. */
  startHearing(): void {
    this.#workers.inference?.terminate();
    const worker = (this.#workers.inference = startWorker(inferenceUrl));
    const fit = async () => {
      const endpoint = await wrap<Inference>(worker)[createEndpoint]();
      await this.#game?.fitHearing(FILES, transfer(endpoint, [endpoint]));
    };
    const fitted = async () => {
      await started(worker, fit());
      await this.#whisperFiles; // The taught commands are heard meanwhile.
      if (worker === this.#workers.inference && this.#game)
        await started(worker, this.#game.fitWhisper(FILES));
    };
    fitted().catch((error: unknown) => {
      console.error(error);
      if (worker === this.#workers.inference) this.send({ type: "hearing_failed" });
    });
  }

  send(message: Message): void {
    if (this.#game) this.#game.receive(message).catch(this.crashed);
    else this.#early.push(message);
  }

  hear(samples: Float32Array): void {
    this.#game?.hear(transfer(samples, [samples.buffer])).catch(this.crashed);
  }

  /** A file has no content if it could not be read, or was too much to. */
  async upload(type: "add_pack" | "import", files: readonly File[]): Promise<void> {
    let room = LARGEST_UPLOAD;
    const uploads = files.map(async (file): Promise<[string, ArrayBuffer | undefined]> => {
      const content = (room -= file.size) < 0 ? undefined : file.arrayBuffer();
      return [file.webkitRelativePath || file.name, await content?.catch(() => undefined)];
    });
    await this.#game?.upload({ type }, await Promise.all(uploads)).catch(this.crashed);
  }

  stop(): void {
    this.#game = null;
    for (const worker of Object.values(this.#workers)) worker.terminate();
  }
}

/** A worker made from a blob inherits the page's policy. Later, the service worker adds it. */
function startWorker(url: string): Worker {
  const source = `import ${JSON.stringify(new URL(url, document.baseURI))};`;
  const blob = new Blob([source], { type: "text/javascript" });
  return new Worker(isServedOffline() ? url : URL.createObjectURL(blob), { type: "module" });
}

function started(worker: Worker, work: Promise<void>): Promise<void> {
  const failure = new Promise<never>((_, reject) => (worker.onerror = reject));
  return within(STARTING, Promise.race([work, failure]));
}
