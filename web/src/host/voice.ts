/** Speaks one sentence at a time, with the device's own voice. */

import type { Page, Saying } from "../bridge";
import { Voices } from "./voices";

// Milliseconds.
const STARTING = 8000;
const CANCELLING = 250; // Before Safari 27, a cancel also takes whatever is spoken just after it.
const FASTEST_LETTER = 8;
const SLOWEST_LETTER = 250;
const POLL = 250;
const APPLE_TOP_SPEED = 4; // Times the usual, roughly. Safari reaches it at a rate of 2.

export type Line = Parameters<Page["say"]>;

/** "hushed" is by the game itself. */
export type Outcome = Saying | "hushed";

export class Voice {
  readonly voices: Voices;
  /** iOS lets a page speak only once it has done so from inside a tap. */
  locked = navigator.standalone !== undefined;
  readonly #synthesis = window.speechSynthesis as SpeechSynthesis | undefined;
  #stop: (() => void) | null = null;
  #cancelledAt = -Infinity;

  constructor(changed: () => void) {
    this.voices = new Voices(this.#synthesis, changed);
  }

  async say(...[text, language, name, speed, gain]: Line): Promise<Outcome> {
    this.hush();
    const voice = this.voices.choose(language, name);
    if (!voice) return "failed";
    const utterance = new SpeechSynthesisUtterance(text);
    const rate = rateFor(voice, speed);
    Object.assign(utterance, { voice, lang: voice.lang, rate, volume: Math.min(gain, 1) });
    const outcome = await this.#utter(utterance, (text.match(/\p{L}/gu)?.length ?? 0) / speed);
    if (outcome === "failed") this.voices.distrust(voice);
    return outcome;
  }

  /** Call it from inside a tap. */
  async unlock(): Promise<void> {
    if (this.#stop) return;
    // Not an empty one, which some engines never finish.
    await this.#utter(Object.assign(new SpeechSynthesisUtterance("a"), { volume: 0 }), 0);
  }

  hush(): void {
    this.#stop?.();
  }

  /** Engines lose events and hang, so "spoken" needs a believable time to the end. */
  #utter(utterance: SpeechSynthesisUtterance, letters: number): Promise<Outcome> {
    const synthesis = this.#synthesis;
    if (!synthesis) return Promise.resolve("failed");
    return new Promise((resolve) => {
      let [asked, started] = [Infinity, false];
      let timer: ReturnType<typeof setTimeout>;
      const finish = (outcome: Outcome, cancel = false) => {
        clearTimeout(timer);
        utterance.onend = utterance.onerror = this.#stop = null;
        if (cancel) {
          synthesis.cancel();
          this.#cancelledAt = performance.now();
        }
        resolve(outcome);
      };
      const ended = () =>
        finish(performance.now() - asked >= letters * FASTEST_LETTER ? "spoken" : "failed");
      const watch = () => {
        const allowed = STARTING + (started ? letters * SLOWEST_LETTER : 0);
        timer = setTimeout(watch, POLL);
        if (performance.now() - asked > allowed) finish("failed", true);
        else if (synthesis.speaking || synthesis.pending) return;
        else if (started) ended();
        else finish("cut"); // It was dropped from the queue, with no word.
      };
      const speak = () => {
        [asked, timer] = [performance.now(), setTimeout(watch, POLL)];
        synthesis.speak(utterance);
      };
      utterance.onstart = () => ([started, this.locked] = [true, false]);
      utterance.onend = ended;
      utterance.onerror = ({ error }) =>
        finish(["interrupted", "canceled", "audio-busy"].includes(error) ? "cut" : "failed");
      this.#stop = () => finish("hushed", asked < Infinity);
      const delay = this.#cancelledAt + CANCELLING - performance.now();
      if (delay > 0) timer = setTimeout(speak, delay);
      else speak();
    });
  }
}

function rateFor(voice: SpeechSynthesisVoice, speed: number): number {
  const isSteep = voice.voiceURI.startsWith("com.apple.") && speed > 1;
  return isSteep ? 1 + (speed - 1) / (APPLE_TOP_SPEED - 1) : speed;
}
