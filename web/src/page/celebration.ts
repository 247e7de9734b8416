/** What a win adds to its stars: confetti, and a medal for a new rank. */

import type { View } from "../view";
import medalImage from "./art/medal.svg?inline";
import { each, element } from "./dom";
import { capitalised, word } from "./words";

const PIECES = 24;

export function medal(): HTMLElement {
  const worded = (view: View) =>
    view.play?.promoted ? [{ ...view.play.promoted, news: word(view, "promoted") }] : [];
  return each(element("div", { id: "medal" }), worded, ({ news, rank, players }) =>
    element(
      "p",
      {},
      element("img", { src: medalImage, alt: "" }),
      element(
        "span",
        {},
        `${news} `,
        element("b", { class: "rank" }, `${capitalised(rank)} `),
        element("bdi", { translate: "no" }, players.map(capitalised).join(", ")),
      ),
    ),
  );
}

/** It falls once for the win, and again for each new rank. */
export function confetti(): HTMLElement {
  const causes = ({ play }: View) => (play?.scene === "won" ? [play.promoted] : []);
  return each(element("div", { id: "confetti" }), causes, () =>
    element("div", {}, ...Array.from({ length: PIECES }, piece)),
  );
}

function piece(): HTMLElement {
  const made = element("i");
  made.style.left = `${100 * Math.random()}%`;
  made.style.animationDelay = `${1.5 * Math.random()}s`;
  return made;
}
