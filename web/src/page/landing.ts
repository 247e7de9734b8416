/** The kept things as cards, which turn over as the Captain names them and then stay in view. */

import type { Picture, View } from "../view";
import crossImage from "./art/answers/no.svg?inline";
import tickImage from "./art/answers/yes.svg?inline";
import { each, element, watch } from "./dom";
import { picture, thingPicture } from "./pictures";
import { capitalised, line, word } from "./words";

interface Face {
  name: string;
  drawn: Picture | null;
  right: boolean | null;
  judgement: string;
}

export function landing(): HTMLElement {
  const list = element("ul", {
    id: "landed",
    hidden: (view) => cards(view).length === 0,
    "aria-label": line("landed"),
  });
  watch(
    (view) => cards(view).length,
    (count) => tile(list, count),
  );
  return each(list, cards, ({ place, face }) => {
    const card = face ? faceUp(face) : element("li", { class: "back", "aria-hidden": "true" });
    card.style.setProperty("--place", String(place));
    return card;
  });
}

/** Tells the styles how to lay out so many cards on the chart, which is wider than it is high. */
function tile(list: HTMLElement, count: number): void {
  const rows = Math.ceil(Math.sqrt(count / 2));
  list.style.setProperty("--along", String(count > 7 ? Math.ceil(count / 2) : count)); // At its foot.
  list.style.setProperty("--rows", String(rows));
  list.style.setProperty("--columns", String(Math.ceil(count / rows)));
}

function cards(view: View): { place: number; face?: Face }[] {
  return (view.play?.landed ?? []).map((card, place) => {
    if (!card) return { place };
    const { thing, name, right } = card;
    const judgement = word(view, right ? "landed_right" : "landed_wrong");
    return { place, face: { name, drawn: thingPicture(view, thing), right, judgement } };
  });
}

function faceUp({ name, drawn, right, judgement }: Face): HTMLElement {
  const mark = { class: "mark", src: right ? tickImage : crossImage, alt: judgement };
  return element(
    "li",
    { "data-right": right === null ? null : String(right) },
    drawn ? picture(drawn) : "",
    element("span", { class: "name" }, capitalised(name)),
    right === null ? "" : element("img", mark),
  );
}
