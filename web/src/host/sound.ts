/** The voice, the speaker and the microphone together, and whether something has taken them. */

import wakeUrl from "../../../audio/wake.flac?url";
import type { Devices } from "../bridge";
import type { Trouble } from "../view";
import { Microphone } from "./microphone";
import { Speaker } from "./speaker";
import { Voice } from "./voice";

interface Listener {
  sound(samples: Float32Array): void;
  changed(trouble: Trouble | null): void;
  /** Something was plugged in or out, so what was known about echo no longer holds. */
  rerouted(): void;
}

export class Sound {
  readonly speaker = new Speaker();
  readonly voice: Voice;
  readonly microphone: Microphone;
  readonly #bell = fetch(wakeUrl)
    .then((response) => response.arrayBuffer())
    .catch(() => new ArrayBuffer(0));
  #cancelEcho: boolean | null = null; // Null while the microphone is not wanted.

  constructor(listener: Listener) {
    const { context } = this.speaker;
    this.voice = new Voice(() => listener.changed(null));
    this.microphone = new Microphone(context, listener);
    context.addEventListener("statechange", () => listener.changed(null));
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.recover();
      listener.changed(null);
    });
    if (!isSecureContext) return;
    navigator.mediaDevices.addEventListener("devicechange", () => {
      listener.rerouted();
      this.recover();
    });
  }

  get devices(): Devices {
    const interrupted = this.speaker.context.state === "interrupted";
    return {
      microphone: this.microphone.taken ? "lost" : this.microphone.state,
      away: document.hidden || interrupted,
      voices: this.voice.names(),
    };
  }

  /** Call it from inside a tap. */
  unlock(): void {
    this.voice.unlock();
    void this.speaker.context.resume();
  }

  async ring(): Promise<void> {
    await this.speaker.play(new Uint8Array((await this.#bell).slice(0)), 0.5, true);
  }

  listen(cancelEcho: boolean): void {
    this.#cancelEcho = cancelEcho;
    if (isSecureContext) void this.microphone.open(cancelEcho);
  }

  /** Follow a change of settings, unless the microphone was refused. */
  adjust(cancelEcho: boolean): void {
    if (this.microphone.state === "on") this.listen(cancelEcho);
  }

  stopListening(): void {
    this.#cancelEcho = null;
    this.microphone.close();
  }

  hush(): void {
    this.voice.hush();
    this.speaker.hush();
  }

  recover(): void {
    if (this.#cancelEcho === null) return;
    void this.speaker.context.resume();
    if (this.microphone.state === "lost") this.listen(this.#cancelEcho);
  }
}
