/** Keys, the switch, and taps that land on no control. */

import type { Action, Send, View } from "../view";
import { watch } from "./dom";
import { opensOnAPress } from "./microphone";

/** One-letter keys work only while the focus is inside `game`, as WCAG 2.1.4 asks. */
export function listen(game: HTMLElement, send: Send): void {
  let keys: Record<string, Action> = {};
  let tap: Action | undefined;
  watch(keysFor, (now) => (keys = now));
  watch(tapFor, (now) => (tap = now));

  game.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const action = keys[key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    // A key or a switch that is held down would answer question after question.
    if (event.repeat) event.preventDefault();
    else if (!(onAControl(event) && (key === " " || key === "enter"))) {
      event.preventDefault();
      send(action);
    }
  });
  game.addEventListener("click", (event) => {
    if (tap && !onAControl(event)) send(tap);
  });
}

function keysFor(view: View): Record<string, Action> {
  if (!view.play) return { enter: { type: "play" }, " ": { type: "play" } };
  const keys: Record<string, Action> = {
    escape: { type: "interrupt" },
    enter: { type: "press" },
    " ": { type: opensOnAPress(view) && !view.settings.switch ? "talk" : "press" },
  };
  for (const { key, intent, slot } of [...view.play.extras, ...view.play.answers]) {
    if (key) keys[key] = { type: "choose", intent, slot };
  }
  return keys;
}

function tapFor({ play, settings }: View): Action | undefined {
  return play ? { type: settings.switch ? "press" : "interrupt" } : undefined;
}

function onAControl(event: Event): boolean {
  return event
    .composedPath()
    .some((step) => step instanceof Element && step.matches("button, label, select"));
}
