/** What lies over the chart on the way: the thing that the list names, or that is in the spyglass. */

import type { Picture, View } from "../view";
import { each, element } from "./dom";
import { picture, thingPicture } from "./pictures";

/** Read aloud, a picture lasts until the next thing is named. A written list has its own. */
export function treasureMap(): HTMLElement {
  const named = ({ play }: View) =>
    play?.voiced ? play.captions.findLast(({ secret, shows }) => secret && shows)?.shows : "";
  return each(element("div", { id: "map" }), seen(named), picture);
}

export function spyglass(): HTMLElement {
  return each(
    element("div", { id: "spyglass" }),
    seen(({ play }) => play?.picture),
    (drawn) => element("div", { class: "glass" }, picture(drawn)),
  );
}

function seen(thing: (view: View) => string | undefined): (view: View) => Picture[] {
  return (view) => {
    const drawn = !view.play?.paused && thingPicture(view, thing(view) ?? "");
    return drawn ? [drawn] : [];
  };
}
