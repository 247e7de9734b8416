/** The device's voices, without those that it says would send the text away. */

const MOST_VOICES = 6; // For each language.
const LONGEST_NAME = 80; // As in the settings.
// Milliseconds.
const LISTING = 3000;
const POLL = 500;

export class Voices {
  /** Ends once the voices are known, or there seem to be none. */
  readonly listed: Promise<void>;
  #byLanguage = new Map<string, SpeechSynthesisVoice[]>();
  readonly #failed = new Set<string>();
  #found = (): void => undefined;

  constructor(
    private readonly synthesis: SpeechSynthesis | undefined,
    private readonly changed: () => void,
  ) {
    this.listed = new Promise((resolve) => {
      this.#found = resolve;
      setTimeout(resolve, LISTING);
    });
    if (!synthesis) return;
    synthesis.addEventListener("voiceschanged", () => this.refresh());
    // They load late, and not every browser says when.
    const poll = () => {
      if (synthesis.getVoices().length) this.refresh();
      else setTimeout(poll, POLL);
    };
    queueMicrotask(poll);
  }

  names(): Record<string, string[]> {
    return Object.fromEntries(
      [...this.#byLanguage].map(([code, voices]) => [code, voices.map(nameOf)]),
    );
  }

  /** The one of that name, or else the best. Any that has failed comes last. */
  choose(language: string, name: string): SpeechSynthesisVoice | undefined {
    const voices = this.#byLanguage.get(language) ?? [];
    const wished = [...voices.filter((voice) => nameOf(voice) === name), ...voices];
    return wished.find((voice) => !this.#failed.has(voice.name)) ?? wished[0];
  }

  /** Android lists voices that are not installed, and only speaking shows which. */
  distrust(voice: SpeechSynthesisVoice): void {
    this.#failed.add(voice.name);
  }

  refresh(): void {
    this.#failed.clear();
    this.#byLanguage = byLanguage(this.synthesis?.getVoices() ?? []);
    if (this.#byLanguage.size) this.#found();
    this.changed();
  }
}

function nameOf(voice: SpeechSynthesisVoice): string {
  return voice.name.slice(0, LONGEST_NAME).trim();
}

/** As "en" and "us". Android writes en_US, eng-US-f000 or eng-USA. */
function localeOf(voice: SpeechSynthesisVoice): [language: string, region: string] {
  const [, language = "und", region = ""] =
    /^([a-z]{2,3})(?:$|[-_]([a-z]{2})?)/.exec(voice.lang.toLowerCase()) ?? [];
  return [new Intl.Locale(language).baseName, region];
}

function byLanguage(all: SpeechSynthesisVoice[]): Map<string, SpeechSynthesisVoice[]> {
  const locales = navigator.languages.map((tag) => tag.toLowerCase());
  const ranked = all
    .filter((voice) => voice.localService)
    .map((voice) => ({ voice, locale: localeOf(voice) }))
    .map(({ voice, locale }) => ({ voice, code: locale[0], merit: merit(voice, locale, locales) }))
    .sort((one, other) => other.merit - one.merit);
  const best = new Map<string, SpeechSynthesisVoice[]>();
  for (const { voice, code } of ranked) {
    const voices = best.get(code) ?? [];
    if (voices.length < MOST_VOICES && !voices.some((other) => nameOf(other) === nameOf(voice))) {
      best.set(code, [...voices, voice]);
    }
  }
  return best;
}

function merit(
  voice: SpeechSynthesisVoice,
  [language, region]: string[],
  wished: string[],
): number {
  // Apple lists its novelty voices beside the real ones, and eSpeak a hundred variants of each.
  const novelty = /speech\.synthesis\.voice|eloquence|\+/i.test(voice.voiceURI);
  const fine = /premium|enhanced|natural/i.test(voice.voiceURI);
  const local = wished.includes([language, region].filter(Boolean).join("-"));
  // Or the alphabet would choose Belgium for French.
  const homeland = region === language || voice.lang === language;
  const virtues = [!novelty, fine, local, voice.default, homeland];
  return virtues.reduce((sum, virtue) => 2 * sum + Number(virtue), 0); // The first counts most.
}
