/** What passes between the host and the game's Python. `frontends/browser/ports.py` is its mirror. */

import type { Action, Trouble, View } from "./view";

export type Bytes = Uint8Array<ArrayBuffer>;

/** "cut" is by something else, such as a phone call. */
export type Saying = "spoken" | "cut" | "failed";

/** A browser never says how a download ended. A share sheet does. */
export type Offered = "downloaded" | "shared" | "unsaved";

export interface Setup {
  system_language: string;
  seed: number | null;
  had_files: boolean;
  touch_points: number;
}

export interface Devices {
  /** A "closed" one is allowed, and opens again when the game listens. */
  microphone: "off" | "refused" | "missing" | "starting" | "on" | "closed" | "lost";
  /** A call, a locked screen or another app has taken the sound. */
  away: boolean;
  /** The names of the offline voices that work, by language, the best first. */
  voices: Record<string, string[]>;
}

export type Change = Extract<Action, { type: "set" | "board" | "rename_player" }>;

export type Message =
  | Exclude<Action, { files: unknown } | { type: "install" | "share" | "retry" | "dismiss" }>
  | (Change & { change: number })
  | { type: "add_pack" | "import" }
  | { type: "devices"; devices: Devices }
  | { type: "tell"; trouble: Trouble }
  | { type: "new_route" | "try_voice" | "hearing_failed" | "storage_lost" };

/** `changed` is the number of the latest `change` that has been dealt with. */
export type Shown = Partial<Omit<View, "languages">> & { languages?: string[]; changed?: number };

export interface Page {
  /** A `Shown`, as JSON. */
  show(changes: string): void;
  trouble(name: Trouble, present: boolean): void;
  has_files(any: boolean): void;
  say(text: string, language: string, voice: string, rate: number, gain: number): Promise<Saying>;
  /** Ends once the sound has left the speaker. False if it cannot be played. */
  play(sound: Bytes, gain: number, balanced: boolean): Promise<boolean>;
  hush(): void;
  load_sea(sound: Bytes): void;
  set_sea(gain: number): void;
  offer(name: string, content: Bytes): Promise<Offered>;
}

export const PAGE_METHODS = [
  "show",
  "trouble",
  "has_files",
  "say",
  "play",
  "hush",
  "load_sea",
  "set_sea",
  "offer",
] as const satisfies readonly (keyof Page)[];
