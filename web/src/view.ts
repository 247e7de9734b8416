/** All that passes between the host and the page: a `View` one way, and `Action`s the other. */

export interface View {
  language: string;
  /** Every language on offer, each by its own name (its `page_language` line). */
  languages: readonly Option[];
  /** The lines of `lines/page.toml` in that language, by id, with `{placeholders}` unfilled. */
  lines: Readonly<Record<string, string>>;
  /** Null where nothing can be stored for offline use, as on plain HTTP. */
  download: Download | null;
  /** How this browser adds an app to the home screen. Null once it is added. */
  install: "prompt" | "share" | "menu" | null;
  troubles: readonly Trouble[];
  /** Null until Play is pressed, and again after the game has said goodbye. */
  play: Play | null;
  /** By id, the pictures of just those things that `play` names. Null where there are none. */
  pictures?: Readonly<Record<string, Picture>> | null;
  /** The goodbye, once a written game has closed, or "". */
  farewell: string;
  /** A sentence that names the voyage that is waiting, or "". */
  waiting: string;
  /** The line to share once a map of the day is over, and what came of copying it. */
  result: { text: string; state: "ready" | "copied" | "uncopied" } | null;
  /** Asked before anything is removed or replaced. `yes` and `no` are its buttons' labels. */
  question: { text: string; yes: string; no: string } | null;
  /** Until the game has loaded, only what the last visit left and what has been chosen since. */
  settings: Partial<Settings>;
  /** A change to a setting or a player has been sent, and the game has yet to deal with it. */
  changing: boolean;
  /** Null until the game has loaded. */
  logbook: Logbook | null;
  /** The device's offline voices for this language, the best few only. */
  voices: readonly Option[];
  /** The sets of islands and the family's own packs, each by its id. */
  themes: readonly Option[];
  packs: readonly Option[];
  check: Check | null;
  /** What came of the latest setting, pack or import. It may have several lines. */
  notice: { text: string; failed: boolean } | null;
}

export interface Option {
  value: string;
  label: string;
}

export interface Download {
  /** What is being fetched. "done" means that everything is stored for offline use. */
  part: "game" | "hearing" | "done";
  bytes: number;
  total: number;
}

/** Each has a line `page_trouble_<name>`, which the host says aloud and the page shows. */
export type Trouble =
  | "microphone_refused"
  | "microphone_refused_app"
  | "microphone_missing"
  | "microphone_lost"
  | "microphone_muted"
  | "microphone_silenced"
  | "hearing_failed"
  | "no_voice"
  | "screen_locks"
  | "download_cut"
  | "storage_full"
  | "storage_failed"
  | "storage_cleared"
  | "second_tab"
  | "old_browser"
  | "plain_http"
  | "update_ready"
  | "crashed";

export const STOPS_PLAY: readonly Trouble[] = ["second_tab", "old_browser", "crashed"];

export interface Play {
  scene: "starting" | "harbour" | "list" | "sea" | "battle" | "landing" | "won" | "lost" | "sunk";
  paused: boolean;
  /** The story's title, or "" before there is one. */
  title: string;
  voyage: Voyage | null;
  /** The thing that is being decided on, once everyone has been told its name, or "". */
  thing: string;
  /** The id of what is in the spyglass, on the same terms: a thing, "flag_1", "flag_2", or "". */
  picture: string;
  /** The kept things at the landing. Each is null until it is named, and so is its verdict. */
  landed: readonly ({ thing: string; name: string; right: boolean | null } | null)[];
  /** The latest rank that the Captain has awarded for this voyage, and the names of its winners. */
  promoted: { rank: string; players: readonly string[] } | null;
  /** Null unless the holder of the spyglass has a secret. It says nothing of what that is. */
  secret: { whispers: boolean } | null;
  /** The secret itself, only while the holder is looking. */
  peek: { lines: readonly string[]; pirates: boolean; shows: string } | null;
  /** What is to be read now. A caption that stays keeps its id, and ids only ever rise. */
  captions: readonly Caption[];
  /** The crew's latest command in words, or "". */
  heard: string;
  /** False when a screen reader speaks for the game, or the device has no voice. */
  voiced: boolean;
  speaking: boolean;
  /** "closed" is open on a press; "waiting" is between lines; "off" is play by buttons alone. */
  microphone: "off" | "loading" | "closed" | "waiting" | "listening" | "hearing";
  /** The Talk button, or null where the microphone does not wait for it. */
  talk: "closed" | "open" | null;
  /** Whether the game has a use for the microphone now. */
  listens: boolean;
  /** Each answer to the open question, the likeliest first. */
  answers: readonly Choice[];
  /** What else fits now: repeat, help, undo, pause and so on. */
  extras: readonly Choice[];
}

/** An image is a data URL. */
export type Picture = { image: string } | { emoji: string };

export interface Voyage {
  kept: number;
  goal: number;
  sails: number;
  /** Who has the spyglass. */
  holder: string;
  /** Those who have left the boat. They still win its stars. */
  away: readonly string[];
  /** The id of its set of islands, or "all". */
  islands: string;
  /** None until it is won. */
  stars: number;
}

export interface Caption {
  id: number;
  text: string;
  kind: "speech" | "sound";
  /** It answers a command that moves nothing, such as help, and stands under what was there. */
  aside: boolean;
  /** Part of the list. */
  secret: boolean;
  /** The id of the thing that it names, where its picture may be shown, or "". */
  shows: string;
}

export interface Choice {
  intent: string;
  slot: string;
  /** The phrase that the game teaches for it. */
  label: string;
  /** Its one-letter key, or "". */
  key: string;
  /** The switch would take this one now. */
  scanned: boolean;
}

/** The game's own settings, by their own names. */
export interface Settings {
  language: string;
  speed: number;
  volume: number;
  effects: number;
  voice: string;
  narration: "full" | "brief";
  reading: "once" | "slow" | "twice";
  level: "easy" | "normal" | "expert" | null;
  variant: "classic" | "sea_wolves" | "challenge" | "endless";
  shares: boolean;
  spyglass: "open" | "ear" | "secret";
  pace: "full" | "brisk";
  theme: string;
  profile: "home" | "car";
  screen_reader: boolean;
  push_to_talk: boolean;
  switch: boolean;
  interruption: boolean;
  pictures: boolean;
}

export interface Logbook {
  voyages: number;
  wins: number;
  streak: number;
  best_streak: number;
  /** The days in a row on which anyone has sailed the map of the day. */
  days: number;
  /** Those aboard come first, in the order of their turns. */
  players: readonly Player[];
  /** Each treasure found, with its story's title. */
  treasures: readonly { name: string; story: string }[];
  /** How many stories there are, and so how many treasures. */
  stories: number;
}

export interface Player {
  id: string;
  name: string;
  aboard: boolean;
  stars: number;
  rank: string;
  /** It is "" at the top, where stars win golden anchors. */
  next_rank: string;
  /** The stars that the next rank or anchor takes. */
  next_at: number;
  anchors: number;
  /** The longest list that they have won the challenge with. */
  best_challenge: number;
  /** The most wins in one endless voyage. */
  best_endless: number;
  days: number;
}

/** The sound check: a sound and `page_check_voice` are played, then `page_check_say` is asked. */
export interface Check {
  step:
    "speaking" | "loading" | "asking" | "listening" | "passed" | "unheard" | "silent" | "failed";
  /** What to show for that step. */
  text: string;
  /** The microphone's loudness, from 0 to 1. */
  loudness: number;
  heard: string;
}

export type Action =
  /** Sent from inside the tap, so that sound may start. */
  | { type: "play"; daily?: boolean }
  | { type: "choose"; intent: string; slot: string }
  /** A tap on the chart, or Escape: stop speaking, and listen. */
  | { type: "interrupt" }
  /** The switch, or Enter or Space away from any control. */
  | { type: "press" }
  /** The page's own round has the switch, and offers this. "" gives the switch back. */
  | { type: "offer"; text: string }
  /** Open the microphone for one answer, or close it again. */
  | { type: "talk" }
  /** Show the secret until "stop", or for a few seconds, or say it quietly. */
  | { type: "peek"; how: "hold" | "stop" | "glance" | "whisper" }
  /** The settings or the logbook now cover the chart, or no longer do. Ends a sound check. */
  | { type: "cover"; covered: boolean }
  | { type: "set"; settings: Partial<Settings> }
  | { type: "add_player"; name: string }
  | { type: "rename_player"; player: string; name: string }
  | { type: "board"; player: string; aboard: boolean }
  | { type: "remove_player"; player: string }
  /** To the view's `question`. */
  | { type: "answer"; yes: boolean }
  | { type: "check" }
  /** One zip, or a folder's files with their `webkitRelativePath`. */
  | { type: "add_pack"; files: readonly File[] }
  /** A list as it was typed, to be made into a theme. */
  | { type: "add_words"; text: string }
  | { type: "remove_pack"; pack: string }
  | { type: "export" }
  | { type: "import"; files: readonly File[] }
  /** The view's `result`, or else put it away. */
  | { type: "share"; share: boolean }
  | { type: "install" }
  /** Try again: ask for the microphone, go on downloading, take over from the other tab, reload. */
  | { type: "retry"; trouble: Trouble }
  | { type: "dismiss"; trouble: Trouble };

export type Send = (action: Action) => void;

/** `mount` in `page/page.ts`. Call what it returns after every change: it touches only what differs. */
export type Mount = (root: HTMLElement, send: Send) => (view: View) => void;
