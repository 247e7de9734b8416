/** Small ink drawings, on a grid of 24. Those for choices go by their intent's name. */

import { drawing } from "./dom";

const TICK = "M4 13l5 6L20 5";
const CROSS = "M6 6l12 12M18 6L6 18";
const PLAY = "M7 4l13 8-13 8Z";
const MAP = "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2ZM9 4v14M15 6v14";
const BOOK = "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14";
const BOAT = "M3 17h18l-3 4H6ZM12 17V2c5 3 7 7 7 11H5c1-4 3-7 7-9";
const RING = "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20Z";
const ISLAND =
  "M2 21c4-6 16-6 20 0ZM11 16c0-3 0-6 2-9M13 7C10 4 6 5 5 9M13 7c3-3 7-1 8 3M13 7c0-3-2-5-5-5M13 7c1-3 3-5 6-4";
const PERSON = "M9 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM2 21c0-9 14-9 14 0Z";
const STAR = "M12 2l3 7 7.5.5-5.7 5 1.7 7.5-6.5-4-6.5 4 1.7-7.5-5.7-5L9 9Z";
const SPEAKER = "M3 9h4l5-5v16l-5-5H3ZM16 9q2 3 0 6M19 6q5 6 0 12";
const OVERBOARD = "M3 12C5 2 16 2 17 14m-4-3l4 4 4-5M2 20q2.5 3 5 0 2.5 3 5 0 2.5 3 5 0 2.5 3 5 0";

const PATHS: Record<string, string> = {
  ready: BOAT,
  just_play: BOAT,
  island_in_sight: ISLAND,
  theme: ISLAND,
  under_attack:
    "M12 2c10 0 11 12 5 14v5H7v-5C1 14 2 2 12 2ZM8 10h1v1H8ZM15 10h1v1h-1ZM10.5 18v3M13.5 18v3",
  keep: "M3 20V10c0-7 18-7 18 0v10ZM3 12h7M14 12h7M10 10h4v5h-4Z",
  discard: OVERBOARD,
  throw_back: OVERBOARD,
  fire: "M5 16C0 15 1 9 5 8l11-4 2 7-6 3M9 13a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM9 17h.1M20 4l2-2M21 8h2",
  land: "M12 2a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5ZM12 7v15M8 11h8M3 14c1 10 17 10 18 0M3 14l3 2M21 14l-3 2",
  yes: TICK,
  no: CROSS,
  resume: PLAY,
  pause: "M8 5v14M16 5v14",
  repeat: "M20 12a8 8 0 1 1-3-6.2L20 9M20 3v6h-6",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  skip: "M5 5l10 7-10 7ZM19 5v14",
  help: `${RING}M9 9.5c0-4 6-4 6 0 0 2-3 2-3 4.5M12 17.5h.1`,
  explain: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14ZM15 15l6 6",
  status: `${RING}M16 8l-2 6-6 2 2-6Z`,
  new_map: MAP,
  read_map: MAP,
  missed_list: MAP,
  surprise: "M12 2q1 9 10 10-9 1-10 10-1-9-10-10 9-1 10-10Z",
  list_stories: BOOK,
  logbook: BOOK,
  rules: BOOK,
  clue: "M9 17c0-3-4-4-4-8 0-9 14-9 14 0 0 4-4 5-4 8ZM10 21h4",
  leave: `${PERSON}M16 9h6`,
  join: `${PERSON}M16 9h6M19 6v6`,
  fewer: "M5 12h14",
  more: "M5 12h14M12 5v14",
  record: STAR,
  sounds: SPEAKER,
  quit: "M10 4H4v16h6M10 12h11M17 8l4 4-4 4",
  settings:
    "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14ZM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM12 1v9M12 14v9M1 12h9M14 12h9M4.2 4.2l6.3 6.3M13.5 13.5l6.3 6.3M4.2 19.8l6.3-6.3M13.5 10.5l6.3-6.3",

  play: PLAY,
  tick: TICK,
  close: CROSS,
  day: "M4 5h16v16H4ZM4 10h16M8 2v5M16 2v5M10 14h4v3h-4Z",
  dots: "M4 11.5h1v1H4ZM11.5 11.5h1v1h-1ZM19 11.5h1v1h-1Z",
  microphone: "M9 5c0-4 6-4 6 0v6c0 4-6 4-6 0ZM5 11c0 9 14 9 14 0M12 18v4",
  speaker: SPEAKER,
  spyglass: "M2 17l4-3 2 4-4 2ZM6 13l6-4 3 6-7 3ZM11 8l8-5 4 8-8 4Z",
  ear: "M6 9c0-9 13-9 13 0 0 5-4 5-5 9-1 5-7 4-7 0M10 9c0-3.5 5-3.5 5 0M10 9c3 1 3 4 0 5",
  star: STAR,
  rank: "M12 9a6 6 0 1 0 0 12 6 6 0 0 0 0-12ZM9 10L5 2h5l2 4 2-4h5l-4 8",
  sail: "M4 3h15M6 3q4 9-1 18 7-3 13 0 6-9-1-18",
  warning: "M12 3l10 18H2ZM12 10v5M12 18h.1",
  install: "M7 2h10v20H7ZM12 8v6M9 11h6",
  share: "M8 9H5v12h14V9h-3M12 15V2M8.5 5.5L12 2l3.5 3.5",
};

export function icon(name: string): Element | string {
  const path = PATHS[name];
  if (path === undefined) return "";
  return drawing(
    `<svg xmlns="http://www.w3.org/2000/svg" class="icon" viewBox="0 0 24 24"><path d="${path}"/></svg>`,
  );
}
