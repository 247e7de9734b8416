/** What the Captain says. Where the game has no voice, a screen reader reads it from here. */

import type { Caption, View } from "../view";
import { each, element, watch } from "./dom";
import { line, unbroken } from "./words";

export function captions(): HTMLElement {
  const log = element("div", {
    id: "captions",
    role: "log",
    tabindex: 0,
    "aria-label": line("captions"),
    "aria-live": (view) => (view.play?.voiced ? "off" : "polite"),
  });
  each(log, shown, ({ text, kind, secret }) =>
    element("p", { class: kind, "data-secret": secret }, unbroken(text)),
  );
  watch(shown, () => {
    showLatest(log);
  });
  new ResizeObserver(() => showLatest(log)).observe(log);
  return log;
}

/** The box grows to hold the line being said, so that nobody has to scroll to keep up. */
function showLatest(log: HTMLElement): void {
  requestAnimationFrame(() => {
    const height = log.lastElementChild?.clientHeight ?? 0;
    log.style.setProperty("--latest", `calc(${height}px + 2em)`);
    log.scrollTop = log.scrollHeight;
  });
}

/** The list leaves with its scene. Read aloud, each thing stays only until the next is named. */
function shown({ play }: View): readonly Caption[] {
  if (!play) return [];
  if (play.scene !== "list" || play.paused) return play.captions.filter(({ secret }) => !secret);
  if (!play.voiced || !play.captions.some(({ secret }) => secret)) return play.captions;
  const latest = play.captions.map(({ kind }) => kind).lastIndexOf("speech");
  return play.captions.slice(Math.max(latest, 0));
}
