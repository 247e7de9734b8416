/** The secret spyglass: the buttons that give the holder the secret, and the lens that shows it. */

import type { Send, View } from "../view";
import islandArt from "./art/island.svg?raw";
import piratesArt from "./art/pirates.svg?raw";
import { button, drawing, each, element, watch } from "./dom";
import { icon } from "./icons";
import { picture, thingPicture } from "./pictures";
import { capitalised, line, word } from "./words";

export function peek(send: Send): HTMLElement {
  const lens = each(
    element("div", { id: "lens", "aria-live": "polite" }),
    (view) => {
      const seen = view.play?.peek;
      return seen ? [{ ...seen, drawn: thingPicture(view, seen.shows) }] : [];
    },
    ({ lines, pirates, drawn }) =>
      element(
        "div",
        {},
        element(
          "div",
          { class: "glass" },
          drawn ? picture(drawn) : drawing(pirates ? piratesArt : islandArt),
        ),
        ...lines.map((text) => element("p", {}, capitalised(text))),
      ),
  );
  const whisper = button(
    { id: "whisper", hidden: ({ play }) => !play?.secret?.whispers },
    () => {
      send({ type: "peek", how: "whisper" });
    },
    icon("ear"),
    line("whisper"),
  );
  const buttons = element(
    "div",
    { id: "secret", hidden: ({ play }) => !play?.secret },
    peekButton(lens, send),
    whisper,
  );
  return element("div", { class: "peeking" }, buttons, lens);
}

/** A screen reader or a switch cannot hold a button down, so there a press gives a short glance. */
function cannotHold({ settings }: View): boolean {
  return Boolean(settings.screen_reader) || Boolean(settings.switch);
}

function peekButton(lens: HTMLElement, send: Send): HTMLElement {
  let byGlance = false;
  let held = false;
  watch(cannotHold, (now) => (byGlance = now));

  const look = (how: "hold" | "glance"): void => {
    held = how === "hold";
    lens.hidden = false;
    send({ type: "peek", how });
  };
  const release = (): void => {
    if (!held) return;
    held = false;
    lens.hidden = lens.hasChildNodes(); // At once, however busy the game is.
    send({ type: "peek", how: "stop" });
  };
  // A click that no pointer made comes from voice control, or some other aid.
  const made = button(
    { id: "peek", class: "wide" },
    ({ detail }) => {
      if (byGlance || detail === 0) look("glance");
    },
    icon("spyglass"),
    (view) => word(view, cannotHold(view) ? "peek" : "peek_hold"),
  );
  made.addEventListener("pointerdown", ({ pointerId }) => {
    made.setPointerCapture(pointerId);
    if (!byGlance) look("hold");
  });
  const onKey = (event: KeyboardEvent): void => {
    if (byGlance || ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.type === "keyup") release();
    else if (!event.repeat) look("hold");
  };
  made.addEventListener("keydown", onKey);
  made.addEventListener("keyup", onKey);
  made.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["pointerup", "pointercancel", "blur"]) {
    made.addEventListener(type, release);
  }
  // A screen reader only notices news in a region that was there before.
  watch(
    ({ play }) => Boolean(play?.peek),
    (showing) => (lens.hidden &&= showing),
  );
  return made;
}
