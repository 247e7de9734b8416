/** What has gone wrong, and what the crew can do about it. */

import { STOPS_PLAY, type Send, type Trouble, type View } from "../view";
import { button, each, element } from "./dom";
import { icon } from "./icons";
import { word } from "./words";

/** The line on the button that may cure each one. */
const CURES: Partial<Record<Trouble, string>> = {
  microphone_refused: "retry",
  microphone_refused_app: "restart",
  microphone_missing: "retry",
  microphone_lost: "retry",
  microphone_silenced: "retry",
  hearing_failed: "retry",
  no_voice: "retry",
  download_cut: "retry",
  storage_failed: "restart",
  second_tab: "play_here",
  update_ready: "update",
  crashed: "restart",
};

export function troubles(send: Send): HTMLElement {
  const list = element("div", { id: "troubles" });
  return each(list, worded, ({ trouble, text, cure, dismiss }) => {
    const offer = (type: "retry" | "dismiss", label: string) =>
      label &&
      button(
        {
          class: type === "retry" ? "small strong" : "small",
          "aria-describedby": `trouble-${trouble}`,
        },
        () => {
          send({ type, trouble });
        },
        label,
      );
    const picture = trouble === "update_ready" ? "surprise" : "warning";
    return element(
      "div",
      { class: "card trouble", "data-trouble": trouble },
      element("p", { id: `trouble-${trouble}` }, icon(picture), text),
      element("div", { class: "row" }, offer("retry", cure), offer("dismiss", dismiss)),
    );
  });
}

function worded(view: View) {
  return view.troubles.map((trouble) => {
    const cure = trouble === "update_ready" && view.play ? undefined : CURES[trouble];
    const stays = STOPS_PLAY.includes(trouble) || (trouble === "download_cut" && !view.play);
    return {
      trouble,
      text: word(view, `trouble_${trouble}`),
      cure: cure ? word(view, cure) : "",
      dismiss: stays ? "" : word(view, "dismiss"),
    };
  });
}
