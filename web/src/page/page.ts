/** Puts the page together. */

import type { Mount } from "../view";
import { announcer, liveRegion } from "./announcer";
import { captions } from "./captions";
import { chart } from "./chart";
import { check } from "./check";
import { answers, extras } from "./choices";
import { debounced } from "./debounce";
import { bind, button, element, refresh, watch } from "./dom";
import { focusKeeper } from "./focus";
import { listen } from "./input";
import { logbook } from "./logbook";
import { microphone, talk } from "./microphone";
import { notice } from "./notice";
import { peek } from "./peek";
import { question } from "./question";
import { result } from "./result";
import { round } from "./round";
import { keepInView } from "./scrolling";
import { settings } from "./settings";
import { opener } from "./sheet";
import { standing } from "./standing";
import "./styles/index.css";
import { troubles } from "./troubles";
import { download, greeting, playButton, welcome } from "./welcome";
import { capitalised, line, word } from "./words";

export const mount: Mount = (root, deliver) => {
  const send = debounced(root, deliver);
  const checkSheet = check(send);
  const logbookSheet = logbook(send);
  const settingsSheet = settings(opener(checkSheet, "small", "speaker", send), send);
  const play = playButton(send);
  const press = (): void => {
    send({ type: "press" });
  };

  const parts = {
    frame: element("div", { class: "frame" }, chart(), standing()),
    troubles: troubles(send),
    name: element("p", { id: "thing" }, (view) => capitalised(view.play?.thing ?? "")),
    captions: captions(),
    start: element(
      "div",
      { class: "moves", tabindex: -1, "data-home": true, hidden: (view) => view.play !== null },
      play,
    ),
    moves: element(
      "div",
      { class: "moves" },
      peek(send),
      answers(send),
      result(send),
      talk(send),
      button(
        { class: "wide", hidden: (view) => !(view.play && view.settings.switch) },
        press,
        line("press"),
      ),
    ),
  };
  // In a toolbar, a screen reader lets the one-letter keys through. An application would do too,
  // but Orca does not notice the focus entering one, or leaving it.
  const controls = element(
    "div",
    {
      id: "controls",
      role: "toolbar",
      tabindex: -1,
      "data-home": true,
      hidden: ({ play }) => !play || play.scene === "starting",
      "aria-label": line("controls"),
    },
    parts.moves,
    extras(send),
  );
  const game = element(
    "main",
    {},
    element(
      "header",
      {},
      element("h1", {}, (view) => (view.play?.title ? view.play.title : word(view, "title"))),
      opener(logbookSheet, "round", "logbook", send),
      opener(settingsSheet, "round", "settings", send),
    ),
    parts.frame,
    element(
      "div",
      { class: "panel" },
      parts.troubles,
      notice(settingsSheet),
      parts.name,
      parts.captions,
      greeting(),
      microphone(),
      parts.start,
      controls,
      download(),
      welcome(opener(checkSheet, "small", "speaker", send), send),
    ),
    liveRegion(),
  );
  root.append(game, logbookSheet, settingsSheet, checkSheet, question(send));

  bind(document.documentElement, {
    lang: (view) => view.language,
    "data-car": (view) => view.settings.profile === "car",
  });
  bind(root, {
    "data-scene": (view) => view.play?.scene ?? "welcome",
    "data-islands": (view) => view.play?.voyage?.islands ?? null,
    "data-speaking": ({ play }) => play !== null && play.speaking && !play.paused,
    "data-voiced": (view) => view.play?.voiced ?? true,
  });
  watch(line("title"), (title) => (document.title = title));

  const keepFocus = focusKeeper(play);
  listen(send, round(send, announcer()));
  keepInView(parts);
  return (view) => {
    refresh(view);
    keepFocus();
  };
};
