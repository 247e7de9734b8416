/** A sheet of paper laid over the chart, and the button that brings it out. */

import type { Send } from "../view";
import { liveRegion } from "./announcer";
import { button, element, type Child } from "./dom";
import { icon } from "./icons";
import { line } from "./words";

export function sheet(id: string, send: Send, ...content: Child[]): HTMLDialogElement {
  const close = (): void => {
    dialog.close();
  };
  const dialog = element(
    "dialog",
    { id, "aria-labelledby": `${id}-title` },
    element(
      "header",
      { role: "none" }, // Or it is announced as the page's banner.
      element("h2", { id: `${id}-title` }, line(id)),
      button(
        { class: "round", "data-home": true, "aria-label": line("close") },
        close,
        icon("close"),
      ),
    ),
    element(
      "div",
      { class: "leaf", tabindex: 0, role: "group", "aria-labelledby": `${id}-title` },
      ...content,
    ),
    liveRegion(),
  );
  dialog.addEventListener("close", () => {
    send({ type: "cover", covered: document.querySelector("dialog[open]") !== null });
  });
  return dialog;
}

export function opener(
  dialog: HTMLDialogElement,
  look: string,
  picture: string,
  send: Send,
): HTMLElement {
  const open = (): void => {
    dialog.showModal();
    send({ type: "cover", covered: true });
  };
  return button({ class: look, "aria-haspopup": "dialog" }, open, icon(picture), line(dialog.id));
}
