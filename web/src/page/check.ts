/** The sound check: can the crew hear the game, and can the game hear the crew? */

import type { Check, Send } from "../view";
import { button, element, watch } from "./dom";
import { icon } from "./icons";
import { sheet } from "./sheet";
import { word } from "./words";

// A screen reader has asked for the call before the microphone opens, and so is not heard making it.
const LINES: Record<Check["step"], string> = {
  speaking: "check_voice",
  loading: "microphone_loading",
  asking: "check_say",
  listening: "check_say",
  passed: "check_passed",
  unheard: "check_unheard",
  silent: "check_silent",
};

export function check(send: Send): HTMLDialogElement {
  const dial = element(
    "div",
    { class: "dial", "data-step": (view) => view.check?.step ?? "idle" },
    ...["speaker", "microphone", "tick", "warning"].map(icon),
  );
  watch(
    (view) => (view.check?.step === "listening" ? view.check.loudness : 0),
    (loudness) => {
      dial.style.setProperty("--loudness", loudness.toFixed(2));
    },
  );
  const start = (): void => {
    send({ type: "check" });
  };
  return sheet(
    "check",
    send,
    dial,
    element(
      "div",
      { role: "status" },
      element("p", { class: "tagline" }, (view) =>
        word(view, view.check ? LINES[view.check.step] : "check_about"),
      ),
      element("p", {}, (view) =>
        view.check?.heard ? word(view, "heard", { text: view.check.heard }) : "",
      ),
    ),
    button({ class: "wide" }, start, (view) =>
      word(view, view.check ? "check_again" : "check_start"),
    ),
  );
}
