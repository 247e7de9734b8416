/** The result of the map of the day, as a line to share. */

import type { Send, View } from "../view";
import { button, element, type Child } from "./dom";
import { icon } from "./icons";
import { line, word } from "./words";

export function result(send: Send): HTMLElement {
  const offer = (share: boolean, look: string, ...label: Child[]) =>
    button(
      { class: look, "aria-describedby": "result-line" },
      () => send({ type: "share", share }),
      ...label,
    );
  return element(
    "div",
    { id: "result", class: "card", hidden: (view) => !view.result },
    element("p", { id: "result-line" }, (view) => view.result?.text ?? ""),
    element(
      "div",
      { class: "row" },
      element("p", { class: "hint" }, sharing),
      offer(true, "small strong", icon("share"), line("share")),
      offer(false, "small", line("dismiss")),
    ),
  );
}

/** What there is to tell of it, beside the line itself. */
export function sharing(view: View): string {
  return view.result ? word(view, `share_${view.result.state}`) : "";
}
