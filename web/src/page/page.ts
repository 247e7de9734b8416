/** Puts the page together. */

import type { Mount } from "../view";
import { captions } from "./captions";
import { chart } from "./chart";
import { check } from "./check";
import { answers, extras } from "./choices";
import { bind, button, element, refresh, watch } from "./dom";
import { focusKeeper } from "./focus";
import { listen } from "./input";
import { logbook } from "./logbook";
import { microphone, talk } from "./microphone";
import { notice } from "./notice";
import { peek } from "./peek";
import { settings } from "./settings";
import { opener } from "./sheet";
import { standing } from "./standing";
import "./styles/index.css";
import { troubles } from "./troubles";
import { playButton, welcome } from "./welcome";
import { line, word } from "./words";

export const mount: Mount = (root, send) => {
  const checkSheet = check(send);
  const logbookSheet = logbook(send);
  const settingsSheet = settings(opener(checkSheet, "small", "speaker", send), send);
  const play = playButton(send);
  const answerGroup = answers(send);
  const press = (): void => {
    send({ type: "press" });
  };

  const game = element(
    "main",
    { tabindex: -1 },
    element(
      "header",
      {},
      element("h1", {}, (view) => (view.play?.title ? view.play.title : word(view, "title"))),
      opener(logbookSheet, "round", "logbook", send),
      opener(settingsSheet, "round", "settings", send),
    ),
    element("div", { class: "frame" }, chart(), standing()),
    element(
      "div",
      { class: "panel" },
      troubles(send),
      notice(settingsSheet),
      welcome(play, opener(checkSheet, "small", "speaker", send), send),
      element(
        "div",
        { id: "playing", hidden: (view) => view.play === null },
        captions(),
        microphone(),
        button({ class: "wide", hidden: (view) => !view.settings.switch }, press, line("press")),
        talk(send),
        peek(send),
        answerGroup,
        extras(send),
      ),
    ),
  );
  listen(game, send);
  root.append(game, logbookSheet, settingsSheet, checkSheet);

  bind(document.documentElement, {
    lang: (view) => view.language,
    "data-car": (view) => view.settings.profile === "car" && view.play !== null,
  });
  bind(root, {
    "data-scene": (view) => view.play?.scene ?? "welcome",
    "data-islands": (view) => view.play?.voyage?.islands ?? null,
    "data-speaking": ({ play }) => play !== null && play.speaking && !play.paused,
    "data-voiced": (view) => view.play?.voiced ?? true,
  });
  watch(line("title"), (title) => (document.title = title));

  // The group takes the focus, not its first button, so one press too many decides nothing.
  const keepFocus = focusKeeper(root, (view) => (view.play ? answerGroup : play));
  return (view) => {
    refresh(view);
    keepFocus(view);
  };
};
