/** Before play: the Play button, the download, and the way to the home screen. */

import { STOPS_PLAY, type Send, type View } from "../view";
import { button, element } from "./dom";
import { languages, toggle } from "./fields";
import { icon } from "./icons";
import { line, word } from "./words";

export function greeting(): HTMLElement {
  const text = (view: View): string => view.waiting || word(view, "tagline");
  return element("p", { id: "greeting", class: "tagline", hidden: (view) => !!view.play }, text);
}

export function welcome(soundCheck: HTMLElement, send: Send): HTMLElement {
  return element(
    "div",
    { id: "welcome", hidden: (view) => view.play !== null },
    element(
      "div",
      { class: "row", hidden: (view) => view.waiting !== "" }, // The Captain asks about that first.
      button(
        { class: "small" },
        () => send({ type: "play", daily: true }),
        icon("day"),
        line("daily"),
      ),
      element("p", { class: "hint", hidden: (view) => !view.logbook?.days }, (view) =>
        word(view, "days", { count: view.logbook?.days ?? 0 }),
      ),
    ),
    element("div", { class: "row" }, toggle("screen_reader", send), toggle("profile", send)),
    install(send),
    element("div", { class: "row" }, languages(send), soundCheck),
    element("p", { class: "hint" }, line("privacy")),
  );
}

export function playButton(send: Send): HTMLElement {
  return button(
    { id: "play", hidden: (view) => view.play !== null, "aria-describedby": "greeting" },
    () => {
      send({ type: "play" });
    },
    icon("play"),
    line("play"),
  );
}

/** It stays after Play for as long as the game is waited for. */
export function download(): HTMLElement {
  const part = (view: View): string => view.download?.part ?? "";
  const done = (view: View): boolean => part(view) === "done";
  const unmeasured = (view: View): boolean => done(view) || !view.download?.total;
  const megabytes = (bytes = 0): number => Math.round(bytes / 1e6);
  return element(
    "div",
    {
      id: "download",
      "data-part": part,
      hidden: ({ download, play, troubles }) =>
        !download ||
        (play !== null && (play.scene !== "starting" || download.part === "done")) ||
        troubles.some((it) => STOPS_PLAY.includes(it)),
    },
    element("p", {}, icon("tick"), (view) => word(view, `download_${part(view)}`)),
    element("progress", {
      hidden: done,
      "aria-hidden": "true", // A screen reader would keep breaking in with percentages.
      max: (view) => view.download?.total ?? null,
      value: (view) => view.download?.bytes ?? null,
    }),
    element("p", { class: "hint", hidden: unmeasured }, (view) =>
      word(view, "download_size", {
        done: megabytes(view.download?.bytes),
        total: megabytes(view.download?.total),
      }),
    ),
  );
}

function install(send: Send): HTMLElement {
  const how = (way: string, picture: string): HTMLElement =>
    element("p", { hidden: (view) => view.install !== way }, icon(picture), line(`install_${way}`));
  return element(
    "div",
    { id: "install", hidden: (view) => view.install === null },
    button(
      { class: "small", hidden: (view) => view.install !== "prompt" },
      () => {
        send({ type: "install" });
      },
      icon("install"),
      line("install_prompt"),
    ),
    how("share", "share"),
    how("menu", "install"),
  );
}
