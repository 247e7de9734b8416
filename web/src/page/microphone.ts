/** Whether the game is listening, what it heard, and the button that opens the microphone. */

import type { Send, View } from "../view";
import { button, element } from "./dom";
import { icon } from "./icons";
import { capitalised, line, word } from "./words";

export function microphone(): HTMLElement {
  const state = ({ play }: View): string => {
    if (play?.speaking && play.voiced) return play.scene === "list" ? "reading" : "speaking";
    return play?.microphone ?? "off";
  };
  const heard = (view: View): string =>
    view.play?.heard ? word(view, "heard", { text: capitalised(view.play.heard) }) : "";
  return element(
    "div",
    { id: "microphone", hidden: (view) => !view.play, "data-state": state },
    element("p", { class: "state" }, icon("microphone"), icon("speaker"), (view) =>
      word(view, `microphone_${state(view)}`),
    ),
    element("p", { id: "heard" }, heard),
  );
}

export function talk(send: Send): HTMLElement {
  return button(
    {
      class: "wide",
      hidden: ({ play }) => !play?.talk,
      "aria-pressed": ({ play }) => String(play?.talk === "open"),
    },
    () => {
      send({ type: "talk" });
    },
    icon("microphone"),
    line("talk"),
  );
}
