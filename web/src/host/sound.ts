/** The voice, the speaker and the microphone together, and whether something has taken them. */

import wakeUrl from "../../../audio/wake.flac?url";
import type { Bytes, Devices, Saying } from "../bridge";
import { wait } from "../time";
import type { Trouble } from "../view";
import { Interruptions } from "./interruptions";
import { Microphone, type Wish } from "./microphone";
import { IOS_HOME_SCREEN } from "../platform";
import { Speaker } from "./speaker";
import { Voice, type Line, type Outcome } from "./voice";

// Milliseconds.
const BREATH = 300; // With no new line by then, the Captain has finished.
const SETTLING = 1500; // The system gives the speaker and the microphone back one at a time.
const POLL = 50;

const FAILURES: Partial<Record<Devices["microphone"], Trouble>> = {
  refused: IOS_HOME_SCREEN ? "microphone_refused_app" : "microphone_refused",
  missing: "microphone_missing",
  lost: "microphone_lost",
};

interface Listener {
  sound(samples: Float32Array): void;
  /** `devices` or `trouble` may have. */
  changed(): void;
  /** Something was plugged in or out, so what was known about echo no longer holds. */
  rerouted(): void;
}

export class Sound {
  readonly speaker = new Speaker(() => this.#changed());
  readonly #voice = new Voice(() => this.#changed());
  readonly voices = this.#voice.voices;
  readonly #microphone = new Microphone(this.speaker, {
    sound: (samples) => this.listener.sound(samples),
    changed: () => this.#changed(),
  });
  readonly #interruptions = new Interruptions();
  readonly #bell = fetch(wakeUrl)
    .then((response) => response.arrayBuffer())
    .catch(() => new ArrayBuffer(0));
  #wish: Wish | null = null;
  #lines = 0;
  #settled = 0; // The last line that ended a breath ago. A later one may yet take the audio.
  #speaking = false;
  #mending: Promise<void> | null = null;
  #silenced = false; // The voice took the audio, and it could not be won back.
  #mutedSince = Infinity;

  constructor(private readonly listener: Listener) {
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#recover();
      this.#changed();
    });
    if (!isSecureContext) return;
    navigator.mediaDevices.addEventListener("devicechange", () => {
      listener.rerouted();
      this.#recover();
    });
  }

  get devices(): Devices {
    const { state } = this.#microphone;
    return {
      microphone: this.#silenced && state === "closed" ? "off" : this.#muted ? "lost" : state,
      away: this.#away,
      voices: this.voices.names(),
    };
  }

  /** What is wrong with the microphone. */
  get trouble(): Trouble | null {
    const { state } = this.#microphone;
    if (this.#silenced && state === "closed") return "microphone_silenced";
    if (performance.now() - this.#mutedSince >= SETTLING) return "microphone_muted";
    return FAILURES[state] ?? null;
  }

  /** Null when no game or sound check is under way. */
  follow(wish: Wish | null): void {
    this.#wish = wish;
    this.#silenced &&= wish !== null;
    this.#microphone.follow(wish && { ...wish, open: wish.open && !this.#silenced });
  }

  /** Call it from inside each tap, the only place where iOS will start some things. */
  tapped(needsVoice: boolean): void {
    this.#interruptions.tapped();
    if (this.speaker.stopped && !this.#speaking) void this.#renew();
    this.#recover();
    if (needsVoice && this.#voice.locked && !this.#speaking) {
      void this.#speak(() => this.#voice.unlock().then(() => "hushed"));
    }
    this.#changed();
  }

  retryMicrophone(): void {
    if (this.#microphone.state === "on" && !this.#microphone.muted) return;
    this.#silenced = false;
    this.follow(this.#wish);
    void this.#microphone.reopen();
  }

  async say(...line: Line): Promise<Saying> {
    const outcome = await this.#speak(() => this.#voice.say(...line));
    return outcome === "hushed" ? "cut" : outcome;
  }

  play(sound: Bytes, gain: number, balanced: boolean): Promise<boolean> {
    // Mending may wait on the crew's leave to use the microphone.
    return this.speaker.play(sound, gain, balanced, Promise.race([this.#mend(), wait(SETTLING)]));
  }

  async ring(): Promise<void> {
    await this.speaker.play(new Uint8Array((await this.#bell).slice(0)), 0.5, true);
  }

  hush(): void {
    this.#voice.hush();
    this.speaker.hush();
  }

  get #away(): boolean {
    return document.hidden || (this.speaker.stopped && !this.#interruptions.byVoice);
  }

  get #muted(): boolean {
    return this.#microphone.muted && !this.#interruptions.byVoice;
  }

  get #works(): boolean {
    return this.speaker.context.state === "running" && !this.#microphone.muted;
  }

  async #speak(speak: () => Promise<Outcome>): Promise<Outcome> {
    const line = ++this.#lines;
    this.#speaking = true;
    const proof = this.#works && this.#microphone.state !== "starting" && this.#wish !== null;
    this.#interruptions.lineBegins();
    const outcome = await speak();
    if (line === this.#lines) {
      this.#speaking = false;
      this.#interruptions.lineEnds(outcome, proof && this.#works); // Its event may be late.
      this.#changed();
      setTimeout(() => {
        this.#settled = line;
        void this.#mend();
      }, BREATH);
    }
    return outcome;
  }

  /** Win back what the voice took, or else go on by buttons. */
  async #mend(): Promise<void> {
    if (!this.#interruptions.byVoice || this.#speaking || this.#silenced || !this.#wish) return;
    if (!this.#interruptions.needsMending) this.#mended();
    else await (this.#mending ??= this.#winBack().finally(() => (this.#mending = null)));
  }

  async #winBack(): Promise<void> {
    const lines = this.#lines;
    if (!this.#works) await this.#renew();
    for (let left = SETTLING; left > 0 && lines === this.#lines && !this.#works; left -= POLL) {
      await wait(POLL);
    }
    const takenAgain = lines !== this.#lines;
    if (takenAgain) setTimeout(() => void this.#mend());
    else if (this.#works) this.#mended();
    else this.#silenced = true;
    this.follow(this.#wish);
    this.#changed();
  }

  #mended(): void {
    if (this.#settled === this.#lines) this.#interruptions.mended();
  }

  async #renew(): Promise<void> {
    this.speaker.renew();
    if (["on", "starting"].includes(this.#microphone.state)) await this.#microphone.reopen();
  }

  #recover(): void {
    this.speaker.resume();
    if (this.#microphone.state === "lost") void this.#microphone.reopen();
  }

  #changed(): void {
    this.#interruptions.follow(this.speaker.stopped || this.#microphone.muted);
    if (!this.#muted || this.#away) this.#mutedSince = Infinity;
    else if (this.#mutedSince === Infinity) {
      this.#mutedSince = performance.now();
      setTimeout(() => this.#changed(), SETTLING + POLL);
    }
    this.listener.changed();
  }
}
