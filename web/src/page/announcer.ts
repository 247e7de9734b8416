/** All that a screen reader is told unasked, once and in order. */

import type { Caption, View } from "../view";
import { captionsOf } from "./captions";
import { element, topLayer, watch } from "./dom";
import { sharing } from "./result";
import { word } from "./words";

// Milliseconds. A reader drops what it is saying when the focus moves, so that must come first.
const AFTER_THE_FOCUS = 300;
// Long enough for any reader to take it. Left for good, it would be met again when browsing.
const LINGER = 5000;

/** Each layer needs its own, since a dialog hides all beneath it. A name would be read each time. */
export function liveRegion(): HTMLElement {
  return element("div", { class: "announcer unseen", "aria-live": "polite" });
}

/** What arrives together is given as one text: Orca reads several new elements in any order. */
export function announcer(): (text: string) => void {
  let current = new Map<string, string>();
  const untold = new Set<string>();
  const told = new Map<Element, string[]>();
  let timer: number | undefined;
  let focusedAt = -Infinity;

  const say = (text: string): Element => {
    const said = element("p", {}, text);
    topLayer().querySelector(".announcer")?.append(said);
    setTimeout(() => forget(said), LINGER);
    return said;
  };
  const forget = (said: Element): void => {
    said.remove();
    told.delete(said);
  };
  const tell = (): void => {
    const wait = focusedAt + AFTER_THE_FOCUS - performance.now();
    timer = wait > 0 ? window.setTimeout(tell, wait) : undefined;
    if (timer) return;
    const keys = [...current.keys()].filter((key) => untold.has(key));
    if (keys.length) told.set(say(keys.map((key) => current.get(key)).join(" ")), keys);
    untold.clear();
  };

  document.addEventListener("focusin", () => (focusedAt = performance.now()));
  watch(news, (items) => {
    for (const [key, text] of items) if (text && !current.has(key)) untold.add(key);
    current = new Map(items);
    // The list must not outlast its place on the screen.
    for (const [said, keys] of told) if (!keys.every((key) => current.has(key))) forget(said);
    timer ??= window.setTimeout(tell);
  });
  return say;
}

/** A text is told when its key first appears. Only the way to answer follows the question. */
function news(view: View): [key: string, text: string][] {
  const { play, download, notice, troubles } = view;
  const waits = !play || play.scene === "starting";
  const texts = [
    ...troubles.map((trouble) => word(view, `trouble_${trouble}`)),
    notice?.text ?? "",
    view.check?.text ?? "",
  ];
  const written = play ? !play.voiced : true;
  const talks = written && play?.talk && !view.settings.switch;
  return [
    [download?.part ?? "none", download && waits ? word(view, `download_${download.part}`) : ""],
    ...texts.map((text): [string, string] => [text, text]),
    ...captionsOf(view).map((caption, place, all): [string, string] => [
      String(caption.id),
      written ? read(caption, all[place - 1]) : "",
    ]),
    [`result ${sharing(view)}`, sharing(view)],
    [talks ? "talks" : "", talks ? word(view, "talk_first") : ""],
  ];
}

/** A sound that is played again and again is named once. */
function read({ kind, text }: Caption, before?: Caption): string {
  if (kind === "speech") return text;
  return text === before?.text ? "" : `(${text}).`;
}
