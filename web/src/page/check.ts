/** The sound check: can the crew hear the game, and can the game hear the crew? */

import type { Send } from "../view";
import { button, element, watch } from "./dom";
import { icon } from "./icons";
import { sheet } from "./sheet";
import { word } from "./words";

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
      {},
      element("p", { class: "tagline" }, (view) => view.check?.text ?? word(view, "check_about")),
      element("p", {}, (view) =>
        view.check?.heard ? word(view, "heard", { text: view.check.heard }) : "",
      ),
    ),
    button({ class: "wide" }, start, (view) =>
      word(view, view.check ? "check_again" : "check_start"),
    ),
  );
}
