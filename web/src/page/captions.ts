/** What the Captain says, to be read by eye or browsed by a screen reader. */

import type { Caption, View } from "../view";
import { each, element } from "./dom";
import { picture, thingPicture } from "./pictures";
import { line, unbroken, word } from "./words";

export function captions(): HTMLElement {
  const box = element("div", {
    id: "captions",
    role: "region",
    tabindex: 0,
    "data-home": true,
    hidden: (view) => !view.play && !view.farewell,
    "aria-label": line("captions"),
  });
  const illustrated = (view: View) =>
    captionsOf(view).map((it) => ({
      ...it,
      drawn: it.secret && !view.play?.voiced && thingPicture(view, it.shows),
    }));
  return each(box, illustrated, ({ text, kind, secret, drawn }) =>
    element(
      "p",
      { class: kind, "data-secret": secret },
      drawn ? picture(drawn) : "",
      unbroken(text),
    ),
  );
}

/** Before the game has loaded, and after it has closed, the page speaks for it. */
export function captionsOf(view: View): readonly Caption[] {
  const only = (id: number, text: string): Caption[] =>
    text ? [{ id, text, kind: "speech", aside: false, secret: false, shows: "" }] : [];
  if (!view.play) return only(-2, view.farewell);
  if (view.play.scene === "starting") return only(-1, word(view, "welcome"));
  return view.play.captions;
}
