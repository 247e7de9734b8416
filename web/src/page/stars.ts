/** What a crew has earned: the stars of one voyage, and its page in the logbook. */

import type { Crew, View } from "../view";
import starArt from "./art/star.svg?raw";
import { bind, drawing, each, element } from "./dom";
import { capitalised, word } from "./words";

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

export function crews(): HTMLElement {
  const pages = (view: View) => view.logbook?.crews.map((crew) => worded(view, crew)) ?? [];
  return each(element("ul", { class: "crews" }), pages, ({ crew, total, next, honours }) =>
    element(
      "li",
      {},
      element(
        "span",
        { class: "total", role: "img", "aria-label": total },
        drawing(starArt),
        `${crew.stars}`,
      ),
      element("b", { class: "rank" }, capitalised(crew.rank)),
      element("bdi", {}, capitalised(crew.name)),
      element("progress", { value: crew.stars, max: crew.next_at, "aria-hidden": "true" }),
      ...[next, ...honours].map((text) => element("span", { class: "hint" }, text)),
    ),
  );
}

function worded(view: View, crew: Crew) {
  const goal = { count: crew.next_at, rank: crew.next_rank };
  return {
    crew,
    total: word(view, "stars", { count: crew.stars }),
    next: word(view, crew.next_rank ? "next_rank" : "next_anchor", goal),
    honours: (["best_challenge", "anchors"] as const)
      .filter((name) => crew[name])
      .map((name) => word(view, name, { count: crew[name] })),
  };
}
