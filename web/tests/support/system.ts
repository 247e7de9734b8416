/**
 * A phone's operating system, as a page sees it. It wraps Chromium's real audio and microphone, so
 * that they can be taken away. Its speech engine makes no sound: it only keeps time and a record.
 * This runs in the page, so it can use nothing from outside its own function.
 */

export interface Spoken {
  text: string;
  voice: string;
  /** Times the usual. */
  speed: number;
  whole: boolean;
}

export interface System {
  voices: SpeechSynthesisVoice[];
  spoken: Spoken[];
  /** Lines and sounds that the game sent, and nobody could hear. */
  lost: string[];
  shared: File[];
  /** Each may refuse a line, with the error to give for it, or with "" for no word at all. */
  onSpeak: ((utterance: SpeechSynthesisUtterance) => string | undefined)[];
  speedAt(rate: number): number;
  stopSpeech(event?: "end" | "interrupted"): void;
  /** How often the microphone was asked for. */
  requests: number;
  tracks: MediaStreamTrack[];
  mute(track: MediaStreamTrack, muted: boolean): void;
  contexts: AudioContext[];
  /** It cannot be resumed while it is held. Null leaves it suspended. */
  hold(context: AudioContext, state: AudioContextState | null): void;
  /** Whether new tracks and contexts are born muted and interrupted. */
  audioIsTaken: boolean;
  hide(hidden: boolean): void;
  call(ringing: boolean): void;
}

declare global {
  var system: System;
}

export function operatingSystem(voices: Partial<SpeechSynthesisVoice>[]): void {
  const LETTER = 15; // Milliseconds at the usual speed. A real voice takes four times as long.
  const define = (target: object, name: string, value: unknown) =>
    Object.defineProperty(target, name, { value, configurable: true });
  const fire = (line: SpeechSynthesisUtterance, type: "start" | "end" | "error", error = "") => {
    line[`on${type}`]?.({ error } as SpeechSynthesisErrorEvent);
  };
  const held = new Map<AudioContext, AudioContextState | null>();
  let current: { utterance: SpeechSynthesisUtterance; timer: number } | null = null;

  globalThis.system = {
    voices: voices.map(
      (voice) =>
        ({
          localService: true,
          default: false,
          voiceURI: voice.name,
          ...voice,
        }) as SpeechSynthesisVoice,
    ),
    spoken: [],
    lost: [],
    shared: [],
    onSpeak: [],
    speedAt: (rate) => rate,
    stopSpeech(event) {
      if (!current) return;
      const { utterance, timer } = current;
      clearTimeout(timer);
      current = null;
      if (event) fire(utterance, event === "end" ? "end" : "error", event);
    },
    requests: 0,
    tracks: [],
    mute(track, muted) {
      if (track.muted === muted || track.readyState === "ended") return;
      define(track, "muted", muted);
      track.enabled = !muted;
      track.dispatchEvent(new Event(muted ? "mute" : "unmute"));
    },
    contexts: [],
    hold(context, state) {
      if (context.state === "closed" || (held.get(context) ?? null) === state) return;
      held.set(context, state);
      void context.suspend().catch(() => undefined);
      setTimeout(() => context.dispatchEvent(new Event("statechange")));
    },
    audioIsTaken: false,
    hide(hidden) {
      define(document, "hidden", hidden);
      document.dispatchEvent(new Event("visibilitychange"));
    },
    call: () => undefined,
  };

  globalThis.AudioContext = class extends AudioContext {
    constructor() {
      super();
      system.contexts.push(this);
      if (system.audioIsTaken) system.hold(this, "interrupted");
    }
    override get state(): AudioContextState {
      return super.state === "closed" ? "closed" : (held.get(this) ?? super.state);
    }
    override resume() {
      return held.get(this) ? Promise.resolve() : super.resume();
    }
  };

  const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (constraints) => {
    system.requests++;
    const stream = await getUserMedia(constraints);
    for (const track of stream.getTracks()) {
      system.tracks.push(track);
      system.mute(track, system.audioIsTaken);
    }
    return stream;
  };

  const synthesis = Object.assign(new EventTarget(), {
    getVoices: () => system.voices,
    cancel: () => system.stopSpeech("interrupted"),
    speak(utterance: SpeechSynthesisUtterance) {
      const { text, voice, rate, volume } = utterance;
      const error = system.onSpeak.map((hook) => hook(utterance)).find((it) => it !== undefined);
      if (error === "") system.lost.push(text);
      else if (error) setTimeout(() => fire(utterance, "error", error));
      if (error !== undefined) return;
      const spoken = { text, voice: voice?.name ?? "", speed: system.speedAt(rate), whole: false };
      if (volume) system.spoken.push(spoken);
      const end = () => {
        spoken.whole = true;
        system.stopSpeech("end");
      };
      current = { utterance, timer: window.setTimeout(end, (LETTER * text.length) / spoken.speed) };
      setTimeout(() => fire(utterance, "start"));
    },
  });
  Object.defineProperty(synthesis, "speaking", { get: () => current !== null });
  define(window, "speechSynthesis", synthesis);
  define(window, "SpeechSynthesisUtterance", function (text: string) {
    return { text, rate: 1, volume: 1 };
  });
}
