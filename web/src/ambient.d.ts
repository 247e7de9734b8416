declare module "virtual:payload" {
  const payload: readonly {
    part: "game" | "hearing" | "whisper";
    name: string;
    url: string;
    size: number;
    sha256: string;
  }[];
  export default payload;
}

// What TypeScript's own libraries leave out.

interface BeforeInstallPromptEvent extends Event {
  prompt(): Promise<unknown>;
}

interface WindowEventMap {
  beforeinstallprompt: BeforeInstallPromptEvent;
}

interface Navigator {
  /** Only on iOS, where it is true for an app on the home screen. */
  standalone?: boolean;
  /** Only in Safari. */
  audioSession?: { type: "auto" | "playback" | "play-and-record" };
}

declare const sampleRate: number;
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
  process(inputs: Float32Array[][]): boolean;
}
