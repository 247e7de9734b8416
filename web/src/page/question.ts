/** What the game asks before it removes or replaces anything. */

import type { Send } from "../view";
import { liveRegion } from "./announcer";
import { button, element, watch } from "./dom";

export function question(send: Send): HTMLDialogElement {
  const answer = (yes: boolean) => (): void => {
    send({ type: "answer", yes });
  };
  // The answer that changes nothing comes first, and is what Enter and Escape give.
  const no = button(
    { class: "small strong", autofocus: true },
    answer(false),
    (view) => view.question?.no ?? "",
  );
  const dialog = element(
    "dialog",
    { id: "question", role: "alertdialog", "aria-labelledby": "question-text" },
    element(
      "div",
      { class: "leaf", tabindex: -1, "data-home": true },
      element("p", { id: "question-text" }, (view) => view.question?.text ?? ""),
      element(
        "div",
        { class: "row" },
        no,
        button({ class: "small" }, answer(true), (view) => view.question?.yes ?? ""),
      ),
    ),
    liveRegion(),
  );
  dialog.addEventListener("cancel", answer(false));
  watch(
    (view) => view.question,
    (asked) => (asked ? dialog.showModal() : dialog.close()),
  );
  return dialog;
}
