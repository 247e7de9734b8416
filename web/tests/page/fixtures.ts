/** A view of every screen, and the way to put one on the page. */

import type { Page } from "@playwright/test";
import type {
  Action,
  Caption,
  Choice,
  Logbook,
  Play,
  Player,
  Settings,
  View,
} from "../../src/view";
import { landed, listing, pictures, type Pictured } from "./pictured";

export type Fixture = Omit<View, "lines">;
export interface Screen {
  view: Fixture;
  /** The id of the sheet that is open over it. */
  sheet?: string;
}

export const SETTINGS: Settings = {
  language: "en",
  speed: 1,
  volume: 7,
  effects: 7,
  voice: "",
  narration: "full",
  reading: "once",
  level: "normal",
  variant: "classic",
  shares: false,
  spyglass: "open",
  pace: "full",
  theme: "",
  profile: "home",
  screen_reader: false,
  push_to_talk: false,
  switch: false,
  interruption: true,
  pictures: true,
};

export const HOME: Fixture = {
  language: "en",
  languages: [
    { value: "en", label: "English" },
    { value: "fr", label: "Français" },
    { value: "es", label: "Español" },
  ],
  download: { part: "done", bytes: 78e6, total: 78e6 },
  install: null,
  troubles: [],
  play: null,
  farewell: "",
  waiting: "",
  result: null,
  question: null,
  settings: SETTINGS,
  changing: false,
  logbook: {
    voyages: 0,
    wins: 0,
    streak: 0,
    best_streak: 0,
    days: 0,
    players: [],
    treasures: [],
    stories: 30,
  },
  voices: [{ value: "daniel", label: "Daniel" }],
  themes: [{ value: "coral", label: "the Coral Islands" }],
  packs: [],
  check: null,
  notice: null,
};

export function choice(intent: string, label: string, key = "", slot = ""): Choice {
  return { intent, slot, label, key, scanned: false };
}

let captionId = 0;

/** A text in brackets is a sound. */
export function said(texts: string[], secret = false): Caption[] {
  return texts.map((text) => ({
    id: ++captionId,
    text: text.replace(/^\(|\)$/g, ""),
    kind: text.startsWith("(") ? "sound" : "speech",
    aside: false,
    secret,
    shows: "",
  }));
}

const KEEP = choice("keep", "keep it", "k");
const DISCARD = choice("discard", "throw it back", "t");
const EXPLAIN = choice("explain", "what's that?", "w");
const PAUSE = choice("pause", "pause", "p");
const YES_OR_NO = [choice("yes", "yes", "y"), choice("no", "no", "n")];
const AGAIN = [...YES_OR_NO, choice("read_map", "read the map")];
export const CALLS = [
  choice("island_in_sight", "island in sight", "i"),
  choice("under_attack", "we are under attack", "a"),
];

export function voyage(kept: number, sails: number, stars = 0) {
  return { kept, goal: 5, sails, holder: "Ana", away: [], islands: "coral", stars };
}

const DECIDING: Play = {
  scene: "sea",
  paused: false,
  title: "The Dancing Octopus",
  voyage: voyage(2, 3),
  thing: "",
  picture: "",
  landed: [],
  promoted: null,
  secret: null,
  peek: null,
  captions: said(["A bamboo raft, bobbing along! Keep it, or throw it back?"]),
  heard: "island in sight",
  voiced: true,
  speaking: false,
  microphone: "listening",
  talk: null,
  listens: true,
  answers: [KEEP, DISCARD, EXPLAIN],
  extras: [
    choice("new_map", "new map", "m"),
    choice("repeat", "say that again", "g"),
    choice("help", "help", "h"),
    choice("status", "where are we?", "s"),
    PAUSE,
    choice("quit", "quit the game", "q"),
  ],
};

export function playing(
  { pictures = {}, ...play }: Pictured = {},
  settings: Partial<Settings> = {},
): Fixture {
  const view = { play: { ...DECIDING, ...play }, settings: { ...SETTINGS, ...settings } };
  return { ...HOME, ...view, pictures };
}

export const LIST: Partial<Play> = {
  scene: "list",
  voyage: voyage(0, 3),
  captions: said(["A secret cave, dripping.", "(drips)"], true),
  heard: "ready",
  speaking: true,
  answers: [],
  extras: [PAUSE, choice("missed_list", "I didn't hear")],
};

const NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight"];
const CREWS = ["one player", ...NUMBERS.map((number) => `${number} players`)];
const KEPT = ["the volcano", "the raft", "the owl", "the bell tower", "the frog"];
const ALL_RIGHT = { volcano: true, raft: true, owl: true, bell_tower: true, frog: true };
const TREASURES = [
  { name: "the long lost biscuit tin", story: "The Biscuit Tin" },
  { name: "a small, damp, bashful cloud", story: "The Little Cloud" },
  { name: "a rooster in a dressing gown", story: "Wake the Rooster" },
];
export function player(id: string, name: string, stars: number, aboard = true): Player {
  const ranks = { rank: "navigator", next_rank: "treasure hunter", next_at: 24 };
  const best = stars > 10 ? 6 : 0;
  const records = { best_challenge: best, best_endless: best, days: best };
  return { id, name, aboard, stars, ...ranks, anchors: 0, ...records };
}

export const LOGBOOK: Logbook = {
  voyages: 12,
  wins: 9,
  streak: 2,
  best_streak: 5,
  days: 4,
  players: [player("a", "Ana", 19), player("b", "Ben", 7), player("c", "Ben", 0, false)],
  treasures: TREASURES,
  stories: 30,
};
export const SECRET = {
  secret: { whispers: true },
  captions: said(["A secret for Ana."]),
  answers: CALLS,
};
const ASHORE = { title: "", voyage: null, heard: "" };

export const HOUSEHOLD = {
  ...HOME,
  logbook: LOGBOOK,
  packs: [{ value: "ours", label: "Our holiday" }],
};
export const QUESTION = { text: "Remove Ben, who has 7 stars?", yes: "Remove", no: "Keep" };
export const WRITTEN = { voiced: false, microphone: "off" } as const;
const THINGS = [
  "parrot",
  "secret cave",
  "bamboo raft",
  "windmill",
  "steel drum",
  "volcano",
  "frog",
];
export const WRITTEN_LIST = {
  ...LIST,
  ...WRITTEN,
  captions: said(
    THINGS.flatMap((it) => [`A ${it}, as plain as can be.`, "(its own sound)"]),
    true,
  ),
  speaking: false,
  answers: [choice("ready", "ready", "r")],
};

export const SCREENS = {
  "first-visit": {
    view: {
      ...HOME,
      download: { part: "game", bytes: 12e6, total: 78e6 },
      install: "share",
      settings: {},
      logbook: null,
    },
  },
  welcome: { view: { ...HOME, install: "prompt", logbook: LOGBOOK } },
  waiting: { view: { ...HOME, waiting: "Ana and Ben have a voyage waiting: The Little Cloud." } },
  farewell: { view: { ...HOME, farewell: "The voyage is saved. Fair winds!" } },
  starting: {
    view: playing({
      ...ASHORE,
      scene: "starting",
      captions: [],
      microphone: "loading",
      answers: [],
      extras: [],
    }),
  },
  harbour: {
    view: playing({
      ...ASHORE,
      scene: "harbour",
      captions: said(["Ahoy, and welcome aboard!", "How many of you are taking turns?"]),
      answers: CREWS.map((label, n) => choice("players", label, "", String(n + 1))),
    }),
  },
  list: { view: playing(LIST) },
  "written-list": { view: playing(WRITTEN_LIST) },
  "list-pictured": { view: playing({ ...LIST, ...listing("parrot", "cave") }) },
  "written-pictured": { view: playing({ ...WRITTEN_LIST, ...listing("woodpecker", "cave") }) },
  call: {
    view: playing({
      voyage: voyage(1, 3),
      captions: said([
        "Ana, the spyglass.",
        "(surf and gulls)",
        "There's a smudge of green out there.",
      ]),
      heard: "keep it",
      speaking: true,
      answers: CALLS,
    }),
  },
  decide: {
    view: playing({
      voyage: voyage(3, 2),
      thing: "a bamboo raft",
      picture: "raft",
      pictures: pictures("raft"),
    }),
  },
  battle: {
    view: playing({
      scene: "battle",
      picture: "flag_2",
      voyage: voyage(2, 1),
      captions: said(["Two skulls! Ana, to the cannon!"]),
      heard: "we are under attack",
      answers: [choice("fire", "fire", "f")],
    }),
  },
  landing: {
    view: playing({
      scene: "landing",
      voyage: voyage(5, 2),
      captions: said(["There is the island! Shall we land, or throw one back?"]),
      heard: "keep it",
      answers: [
        choice("land", "land ho", "l"),
        ...KEPT.map((name) => choice("throw_back", `throw back ${name}`, "", name)),
      ],
    }),
  },
  reveal: {
    view: playing({
      ...landed({ volcano: true, raft: null }, 3),
      scene: "landing",
      voyage: voyage(5, 2),
      captions: said(["The raft?"]),
      heard: "land ho",
      answers: [],
    }),
  },
  peek: {
    view: playing({
      ...SECRET,
      peek: { lines: ["Land! A bamboo raft, bobbing along."], pirates: false, shows: "raft" },
      pictures: pictures("raft"),
    }),
  },
  won: {
    view: {
      ...playing({
        ...landed(ALL_RIGHT),
        scene: "won",
        promoted: { rank: "navigator", players: ["Ana"] },
        voyage: voyage(5, 3, 2),
        captions: said(["You have found eight very small dancing shoes!", "Another voyage?"]),
        heard: "land ho",
        answers: AGAIN,
      }),
      logbook: LOGBOOK,
      result: { text: "Map of 2026-12-31, Normal: won with 2 stars.", state: "ready" },
    },
  },
  lost: {
    view: playing({
      ...landed({ ...ALL_RIGHT, frog: false }),
      scene: "lost",
      voyage: voyage(5, 2),
      captions: said(["This is the wrong island.", "Another voyage?"]),
      heard: "land ho",
      answers: AGAIN,
    }),
  },
  sunk: {
    view: playing({
      scene: "sunk",
      voyage: voyage(2, 0),
      captions: said(["That was our last sail.", "Another voyage?"]),
      heard: "fire",
      answers: AGAIN,
    }),
  },
  paused: {
    view: playing({
      paused: true,
      captions: said(['We are paused. Say "carry on" when you are ready.']),
      heard: "pause",
      answers: [choice("resume", "carry on", "c")],
      extras: [choice("help", "help", "h"), choice("quit", "quit the game", "q")],
    }),
  },
  "screen-reader": {
    view: playing({ ...WRITTEN, microphone: "closed", talk: "closed" }, { screen_reader: true }),
  },
  switch: {
    view: playing({ answers: [KEEP, { ...DISCARD, scanned: true }, EXPLAIN] }, { switch: true }),
  },
  car: { view: playing({ thing: "a bamboo raft" }, { profile: "car" }) },
  trouble: {
    view: {
      ...playing({ voiced: false, microphone: "off", heard: "" }),
      troubles: ["microphone_refused", "no_voice"],
    },
  },
  "troubles-ashore": { view: { ...HOME, troubles: ["second_tab", "update_ready"] } },
  settings: {
    view: HOUSEHOLD,
    sheet: "settings",
  },
  question: { view: { ...HOUSEHOLD, question: QUESTION }, sheet: "settings" },
  "settings-refused": {
    view: { ...HOME, notice: { text: "That zip has no pack.toml in it.", failed: true } },
    sheet: "settings",
  },
  "logbook-empty": { view: HOME, sheet: "logbook" },
  logbook: { view: { ...HOME, logbook: LOGBOOK }, sheet: "logbook" },
  "sound-check": {
    view: {
      ...HOME,
      check: { step: "listening", loudness: 0.5, heard: "", text: 'Now say "island in sight".' },
    },
    sheet: "check",
  },
} satisfies Record<string, Screen>;

export async function show(page: Page, view: Fixture): Promise<void> {
  await page.evaluate((given) => {
    window.show(given);
  }, view);
}

export async function showScreen(page: Page, { view, sheet }: Screen): Promise<void> {
  await show(page, { ...view, question: null });
  await page.evaluate(async (id) => {
    for (const dialog of document.querySelectorAll("dialog")) {
      if (dialog.id === id) dialog.showModal();
      else dialog.close();
    }
    await document.fonts.ready;
  }, sheet);
  await show(page, view);
}

/** What the page has sent since this was last asked. */
export function sent(page: Page): Promise<Action[]> {
  return page.evaluate(() => window.sent.splice(0));
}
