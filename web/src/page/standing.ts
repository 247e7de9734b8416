/** How the voyage stands, in words: the chart only draws it. After a win, each player's stars. */

import type { View } from "../view";
import { each, element, type Child, type Read } from "./dom";
import { icon } from "./icons";
import { capitalised, line, word } from "./words";

export function standing(): HTMLElement {
  const counted = (id: string) => (view: View) => word(view, id, { ...view.play?.voyage });
  const fact = (picture: Child, words: Read<string>) =>
    element("li", { hidden: (view) => !words(view) }, picture, element("bdi", {}, words));
  const spyglass = element("span", { role: "img", "aria-label": line("holder") }, icon("spyglass"));
  const atSea = element(
    "ul",
    { hidden: (view) => winners(view).length > 0 },
    fact(spyglass, (view) => view.play?.voyage?.holder ?? ""),
    fact(icon("keep"), counted("kept")),
    fact(icon("sail"), counted("sails")),
  );
  const ashore = each(
    element("ul", { hidden: (view) => winners(view).length === 0 }),
    winners,
    ({ name, stars, total }) =>
      element(
        "li",
        {},
        element("bdi", { translate: "no" }, name),
        element("span", { role: "img", "aria-label": total }, icon("star"), String(stars)),
      ),
  );
  return element("div", { id: "standing", hidden: (view) => !view.play?.voyage }, atSea, ashore);
}

/** Those who have just won, as the logbook now has them. A new rank is the Captain's news. */
function winners(view: View) {
  const players = view.play?.scene === "won" ? (view.logbook?.players ?? []) : [];
  return players
    .filter(({ aboard, name }) => aboard || view.play?.voyage?.away.includes(name))
    .map(({ id, name, stars }) => ({
      id,
      name: capitalised(name),
      stars,
      total: word(view, "stars", { count: stars }),
    }));
}
