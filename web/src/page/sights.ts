/** What lies over the chart on the way: the treasure map, and the thing in the spyglass. */

import type { Picture, View } from "../view";
import { each, element, watch } from "./dom";
import { picture, thingPicture, tile } from "./pictures";

export function treasureMap(): HTMLElement {
  const map = each(element("div", { id: "map" }), listed, ({ drawn }) =>
    element("div", {}, drawn ? picture(drawn) : ""),
  );
  watch(
    (view) => listed(view).length,
    (count) => tile(map, count, 4), // A written list leaves the chart little height.
  );
  return map;
}

export function spyglass(): HTMLElement {
  return each(element("div", { id: "spyglass" }), sighted, (drawn) =>
    element("div", { class: "glass" }, picture(drawn)),
  );
}

/**
 * A picture lasts as long as its words: read aloud, until the next thing is named, and written,
 * until "ready". A thing with no picture keeps its place, so that the map is never too short.
 */
function listed(view: View): { thing: string; drawn: Picture | null }[] {
  const { play } = view;
  if (play?.scene !== "list" || play.paused) return [];
  const named = play.captions.filter(({ secret, shows }) => secret && shows);
  const things = new Set((play.voiced ? named.slice(-1) : named).map(({ shows }) => shows));
  const map = [...things].map((thing) => ({ thing, drawn: thingPicture(view, thing) }));
  return map.some(({ drawn }) => drawn) ? map : [];
}

function sighted(view: View): Picture[] {
  const drawn = view.play && !view.play.paused && thingPicture(view, view.play.picture);
  return drawn ? [drawn] : [];
}
