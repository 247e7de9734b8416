/** The stars of one voyage. */

import type { View } from "../view";
import starArt from "./art/star.svg?raw";
import { bind, drawing, element } from "./dom";
import { word } from "./words";

function starsWon({ play }: View): number {
  return play?.scene === "won" ? (play.voyage?.stars ?? 0) : 0;
}

export function stars(): HTMLElement {
  return element(
    "div",
    {
      id: "stars",
      role: "img",
      hidden: (view) => !starsWon(view),
      "aria-label": (view) => word(view, "stars_won", { count: starsWon(view) }),
    },
    ...[1, 2, 3].map((n) => bind(drawing(starArt), { "data-won": (view) => starsWon(view) >= n })),
  );
}
