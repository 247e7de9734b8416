/** Pictures of things and of answers. Each stands beside its words, so none has words of its own. */

import type { Choice, Picture, View } from "../view";
import { element } from "./dom";

const OWN = import.meta.glob<string>(["./art/answers/*.svg", "./art/flag_*.svg"], {
  query: "?inline",
  import: "default",
  eager: true,
});

/** An image runs no script and fetches nothing, whatever a pack has put in it. */
export function picture(given: Picture): HTMLElement {
  return "image" in given
    ? element("img", { class: "picture", src: given.image, alt: "", draggable: "false" })
    : element("span", { class: "picture", "aria-hidden": "true" }, given.emoji);
}

export function thingPicture(view: View, thing: string): Picture | null {
  return view.pictures ? (view.pictures[thing] ?? own(thing)) : null;
}

export function answerPicture(view: View, { intent, slot }: Choice): Picture | null {
  if (view.settings.pictures === false) return null;
  if (intent === "throw_back") return thingPicture(view, slot);
  return own(`answers/${intent}-${slot}`) ?? own(`answers/${intent}`);
}

function own(name: string): Picture | null {
  const image = OWN[`./art/${name}.svg`];
  return image ? { image } : null;
}
