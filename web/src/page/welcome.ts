/** Before play: the Play button, the download, and the way to the home screen. */

import { STOPS_PLAY, type Send, type View } from "../view";
import { button, element } from "./dom";
import { languages, toggle } from "./fields";
import { icon } from "./icons";
import { line, word } from "./words";

export function welcome(play: HTMLElement, soundCheck: HTMLElement, send: Send): HTMLElement {
  return element(
    "div",
    { id: "welcome", hidden: (view) => view.play !== null },
    element("p", { class: "tagline" }, line("tagline")),
    play,
    download(),
    element("div", { class: "row" }, toggle("screen_reader", send), toggle("profile", send)),
    install(send),
    element("div", { class: "row" }, languages(send), soundCheck),
    element("p", { class: "hint" }, line("privacy")),
  );
}

export function playButton(send: Send): HTMLElement {
  return button(
    { id: "play" },
    () => {
      send({ type: "play" });
    },
    icon("play"),
    line("play"),
  );
}

/** A screen reader hears of each part once, and not of each megabyte. */
function download(): HTMLElement {
  const part = (view: View): string => view.download?.part ?? "";
  const done = (view: View): boolean => part(view) === "done";
  const unmeasured = (view: View): boolean => done(view) || !view.download?.total;
  const megabytes = (bytes = 0): number => Math.round(bytes / 1e6);
  return element(
    "div",
    {
      id: "download",
      "data-part": part,
      hidden: (view) => !view.download || view.troubles.some((it) => STOPS_PLAY.includes(it)),
    },
    element("p", { id: "download-part", role: "status" }, icon("tick"), (view) =>
      word(view, `download_${part(view)}`),
    ),
    element("progress", {
      hidden: done,
      "aria-labelledby": "download-part",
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
