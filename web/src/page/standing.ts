/** How the voyage stands, in words: the chart only draws it. */

import type { Crew, View } from "../view";
import { element, type Child, type Read } from "./dom";
import { icon } from "./icons";
import { capitalised, line, word } from "./words";

export function standing(): HTMLElement {
  const counted = (id: string) => (view: View) => word(view, id, { ...view.play?.voyage });
  const fact = (picture: Child, words: Read<string>) =>
    element("li", { hidden: (view) => !words(view) }, picture, element("bdi", {}, words));
  const atSea = (words: Read<string>) => (view: View) => (winners(view) ? "" : words(view));
  const ashore = (words: (view: View, crew: Crew) => string) => (view: View) => {
    const crew = winners(view);
    return crew ? words(view, crew) : "";
  };
  const spyglass = element("span", { role: "img", "aria-label": line("holder") }, icon("spyglass"));
  return element(
    "ul",
    { id: "standing", hidden: (view) => !view.play?.voyage },
    fact(
      spyglass,
      atSea((view) => view.play?.voyage?.holder ?? ""),
    ),
    fact(icon("keep"), atSea(counted("kept"))),
    fact(icon("sail"), atSea(counted("sails"))),
    fact(
      icon("rank"),
      ashore((_, { rank }) => capitalised(rank)),
    ),
    fact(
      icon("star"),
      ashore((view, { stars }) => word(view, "stars", { count: stars })),
    ),
    fact(
      icon("read_map"),
      ashore((view, { best_challenge: count }) =>
        count ? word(view, "best_challenge", { count }) : "",
      ),
    ),
  );
}

/** The crew that has just won, as the logbook now has it. */
function winners(view: View): Crew | undefined {
  return view.play?.scene === "won" ? view.logbook?.crews[0] : undefined;
}
