/** Keys, the switch, and taps that land on no control. */

import type { Action, Send, View } from "../view";
import { topLayer, watch } from "./dom";
import { focusHome } from "./focus";

const CONTROLS = "button, label, select, input, textarea";

/** `takeOffer` says whether the page's own round has taken a press of the switch. */
export function listen(send: Send, takeOffer: () => boolean): void {
  let keys: Record<string, Action> = {};
  let tap: Action | undefined;
  let bySwitch = false;
  watch(keysFor, (now) => (keys = now));
  watch(tapFor, (now) => (tap = now));
  watch(
    (view) => Boolean(view.settings.switch),
    (now) => {
      bySwitch = now;
      // The settings may have closed already, and left the focus on their button.
      if (now && document.activeElement?.matches("main [aria-haspopup]")) focusHome();
    },
  );
  const act = (action: Action | undefined, isSwitch: boolean): boolean => {
    if (isSwitch && takeOffer()) return true;
    if (!action || !topLayer().matches("main")) return false;
    send(action);
    return true;
  };

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const presses = key === " " || key === "enter";
    if (event.ctrlKey || event.metaKey || event.altKey || (presses && onAControl(event))) return;
    // A key or a switch that is held down would answer question after question.
    if (event.repeat ? keys[key] && !onAControl(event) : act(keys[key], presses)) {
      event.preventDefault();
    }
  });
  document.addEventListener("click", (event) => {
    if (!onAControl(event)) act(tap, true);
    // Left on a button that someone has tapped, the switch would press that from then on.
    else if (bySwitch && event.detail && !isTyping()) focusHome();
  });
  document.addEventListener("close", () => bySwitch && focusHome(), { capture: true });
}

function keysFor({ play, settings }: View): Record<string, Action> {
  if (!play) return { enter: { type: "play" }, " ": { type: "play" } };
  const keys: Record<string, Action> = {
    escape: { type: "interrupt" },
    enter: { type: "press" },
    " ": { type: play.talk && !settings.switch ? "talk" : "press" },
  };
  for (const { key, intent, slot } of [...play.extras, ...play.answers]) {
    if (key) keys[key] = { type: "choose", intent, slot };
  }
  return keys;
}

function tapFor({ play, settings }: View): Action | undefined {
  if (!play) return settings.switch ? { type: "play" } : undefined;
  return { type: settings.switch ? "press" : "interrupt" };
}

function onAControl(event: Event): boolean {
  return event.composedPath().some((step) => step instanceof Element && step.matches(CONTROLS));
}

function isTyping(): boolean {
  return document.activeElement?.matches("select, textarea, input:not([type])") ?? false;
}
