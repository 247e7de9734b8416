/** The crew's logbook: its tallies, and the treasures found. */

import type { Send, View } from "../view";
import chestArt from "./art/chest.svg?raw";
import { drawing, each, element } from "./dom";
import { sheet } from "./sheet";
import { crews } from "./stars";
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
      crews(),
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
