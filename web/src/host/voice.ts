/** The device's own voices. Only those that work offline are used: the others send the text away. */

import type { Saying } from "../bridge";

const MOST_VOICES = 6; // For each language.
const LONGEST_NAME = 80; // As in the settings.
// Milliseconds.
const LISTING = 3000; // Voices load late.
const STARTING = 8000;
const FASTEST_LETTER = 8;
const SLOWEST_LETTER = 250;
const POLL = 250;

export class Voice {
  /** Ends once the voices are known, or it is clear that there are none. */
  readonly listed: Promise<void>;
  readonly #synthesis = window.speechSynthesis as SpeechSynthesis | undefined;
  #voices = new Map<string, SpeechSynthesisVoice[]>();
  #stop: (() => void) | null = null;

  constructor(changed: () => void) {
    this.listed = new Promise((resolve) => {
      const list = () => {
        this.#voices = byLanguage(this.#synthesis?.getVoices() ?? []);
        if (this.#voices.size) resolve();
      };
      setTimeout(resolve, LISTING);
      list();
      this.#synthesis?.addEventListener("voiceschanged", () => {
        list();
        changed();
      });
    });
  }

  names(): Record<string, string[]> {
    return Object.fromEntries(
      [...this.#voices].map(([code, voices]) => [code, voices.map(nameOf)]),
    );
  }

  /** Engines lose events and hang, so "spoken" needs a start, and a believable time to the end. */
  say(text: string, language: string, name: string, rate: number, gain: number): Promise<Saying> {
    this.hush();
    const [synthesis, voices = []] = [this.#synthesis, this.#voices.get(language)];
    const voice = voices.find((voice) => nameOf(voice) === name) ?? voices[0];
    if (!synthesis || !voice) return Promise.resolve("failed");
    const utterance = new SpeechSynthesisUtterance(text);
    Object.assign(utterance, { voice, lang: voice.lang, rate, volume: Math.min(gain, 1) });
    const letters = (text.match(/\p{L}/gu)?.length ?? 0) / rate;

    return new Promise((resolve) => {
      const asked = performance.now();
      let started = false;
      const finish = (saying: Saying, cancel = false) => {
        clearInterval(watchdog);
        utterance.onend = utterance.onerror = this.#stop = null;
        if (cancel) synthesis.cancel();
        resolve(saying);
      };
      const ended = () =>
        finish(performance.now() - asked >= letters * FASTEST_LETTER ? "spoken" : "failed");
      const watchdog = setInterval(() => {
        const allowed = STARTING + (started ? letters * SLOWEST_LETTER : 0);
        if (started && !synthesis.speaking) ended();
        else if (performance.now() - asked > allowed) finish("failed", true);
      }, POLL);
      utterance.onstart = () => (started = true);
      utterance.onend = ended;
      utterance.onerror = ({ error }) =>
        finish(["interrupted", "canceled", "audio-busy"].includes(error) ? "cut" : "failed");
      this.#stop = () => finish("cut", true);
      synthesis.speak(utterance);
    });
  }

  /** iOS lets a page speak only once it has done so from inside a tap. */
  unlock(): void {
    if (navigator.standalone === undefined) return;
    // Not an empty one, which some engines never finish.
    this.#synthesis?.speak(Object.assign(new SpeechSynthesisUtterance("a"), { volume: 0 }));
  }

  hush(): void {
    this.#stop?.();
  }
}

function nameOf(voice: SpeechSynthesisVoice): string {
  return voice.name.slice(0, LONGEST_NAME).trim();
}

function byLanguage(all: SpeechSynthesisVoice[]): Map<string, SpeechSynthesisVoice[]> {
  const locales = navigator.languages.map((tag) => tag.toLowerCase());
  const ranked = all
    .filter((voice) => voice.localService)
    .map((voice) => ({ voice, merit: merit(voice, locales) }))
    .sort((one, other) => other.merit - one.merit);
  const best = new Map<string, SpeechSynthesisVoice[]>();
  for (const { voice } of ranked) {
    const [code = ""] = voice.lang.toLowerCase().split(/[-_]/);
    const voices = best.get(code) ?? [];
    if (voices.length < MOST_VOICES && !voices.some((other) => nameOf(other) === nameOf(voice))) {
      best.set(code, [...voices, voice]);
    }
  }
  return best;
}

function merit(voice: SpeechSynthesisVoice, locales: string[]): number {
  // Apple lists its novelty voices beside the real ones, and eSpeak a hundred variants of each.
  const novelty = /speech\.synthesis\.voice|eloquence|\+/i.test(voice.voiceURI);
  const fine = /premium|enhanced|natural/i.test(voice.voiceURI);
  const tag = voice.lang.toLowerCase().replace("_", "-");
  const homeland = /^(\w+)(-\1)?$/.test(tag); // Or the alphabet would choose Belgium for French.
  const virtues = [!novelty, fine, locales.includes(tag), voice.default, homeland];
  return virtues.reduce((sum, virtue) => 2 * sum + Number(virtue), 0); // The first counts most.
}
