/** The logbook: each player's stars, the tallies, and the treasures found. */

import type { Player, Send, View } from "../view";
import chestArt from "./art/chest.svg?raw";
import starArt from "./art/star.svg?raw";
import { drawing, each, element } from "./dom";
import { sheet } from "./sheet";
import { capitalised, line, word } from "./words";

const TALLIES = ["voyages", "wins", "streak", "best_streak"] as const;

export function logbook(send: Send): HTMLDialogElement {
  const tallies = TALLIES.map((name) =>
    element(
      "div",
      {},
      element("dt", {}, line(`logbook_${name}`)),
      element("dd", {}, (view) => String(view.logbook?.[name] ?? 0)),
    ),
  );
  const found = (view: View) => view.logbook?.treasures ?? [];
  const treasures = each(element("ul", { class: "treasures" }), found, ({ name, story }) =>
    element(
      "li",
      {},
      drawing(chestArt),
      element("b", {}, capitalised(name)),
      element("span", { class: "hint" }, story),
    ),
  );
  return sheet(
    "logbook",
    send,
    element("p", { hidden: (view) => view.logbook !== null }, line("loading")),
    element(
      "section",
      { hidden: (view) => view.logbook === null },
      players(),
      element("dl", { class: "tallies" }, ...tallies),
      element("h3", {}, (view) =>
        word(view, "logbook_treasures", {
          found: found(view).length,
          total: view.logbook?.stories ?? 0,
        }),
      ),
      element(
        "p",
        { class: "empty", hidden: (view) => found(view).length > 0 },
        drawing(chestArt),
        line("logbook_empty"),
      ),
      treasures,
    ),
  );
}

function players(): HTMLElement {
  const pages = (view: View) => view.logbook?.players.map((player) => worded(view, player)) ?? [];
  return each(element("ul", { class: "ranks" }), pages, ({ player, total, next, honours }) =>
    element(
      "li",
      {},
      element("bdi", { class: "rank", translate: "no" }, capitalised(player.name)),
      element(
        "span",
        { class: "total", role: "img", "aria-label": total },
        drawing(starArt),
        `${player.stars}`,
      ),
      element("b", {}, capitalised(player.rank)),
      element("progress", { value: player.stars, max: player.next_at, "aria-hidden": "true" }),
      ...[next, ...honours].map((text) => element("span", { class: "hint" }, text)),
    ),
  );
}

function worded(view: View, player: Player) {
  const goal = { count: player.next_at, rank: capitalised(player.next_rank) };
  return {
    player,
    total: word(view, "stars", { count: player.stars }),
    next: word(view, player.next_rank ? "next_rank" : "next_anchor", goal),
    honours: (["days", "best_endless", "best_challenge", "anchors"] as const)
      .filter((name) => player[name])
      .map((name) => word(view, name, { count: player[name] })),
  };
}
