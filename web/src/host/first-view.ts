/** What the page shows until the game has loaded. */

import { LINES } from "../lines";
import type { Play, Settings, View } from "../view";
import { wayToInstall } from "./install";
import { named, systemLanguage } from "./languages";
import { lastVisit, unsavedSettings } from "./last-visit";

export function firstView(): View {
  const { language = systemLanguage(), settings } = lastVisit.read();
  const view: View = {
    language,
    languages: named(Object.keys(LINES)),
    lines: LINES[language] ?? LINES.en ?? {},
    download: null,
    install: wayToInstall(),
    troubles: [],
    play: null,
    settings: settings ?? {},
    changing: false,
    logbook: null,
    voices: [],
    themes: [],
    packs: [],
    check: null,
    notice: null,
    farewell: "",
    waiting: "",
    result: null,
    question: null,
  };
  return withSettings(view, unsavedSettings.read());
}

/** A screen reader or a language is needed at once. */
export function withSettings(view: View, chosen: Partial<Settings>): View {
  const language = chosen.language || view.language;
  const lines = (language !== view.language && LINES[language]) || view.lines;
  return { ...view, language, lines, settings: { ...view.settings, ...chosen } };
}

export function starting({ screen_reader, push_to_talk }: Partial<Settings>): Play {
  return {
    scene: "starting",
    paused: false,
    title: "",
    voyage: null,
    thing: "",
    picture: "",
    landed: [],
    promoted: null,
    secret: null,
    peek: null,
    captions: [],
    heard: "",
    speaking: false,
    voiced: !screen_reader,
    microphone: "loading",
    talk: null,
    listens: !screen_reader && !push_to_talk,
    answers: [],
    extras: [],
  };
}
