/** Keeps the focus somewhere useful as buttons come and go. */

import { topLayer, watch } from "./dom";

/** The last such place that is shown. In play it stays, so no reply has to move the focus. */
export function focusHome(): void {
  const homes = [...topLayer().querySelectorAll<HTMLElement>("[data-home]")];
  homes.findLast(isShown)?.focus({ preventScroll: true });
}

/** Call what it returns after each render. A focus that was not lost by one is left alone. */
export function focusKeeper(playButton: HTMLElement): () => void {
  const trails = new Map<Element, EventTarget[]>(); // The latest focus in each layer, and its ancestors.
  document.addEventListener("focusin", (event) => trails.set(topLayer(), event.composedPath()));
  // The controls get the focus with the first reply. Until then it rests on the captions.
  watch(
    ({ play }) => play && play.scene !== "starting",
    (underWay) => {
      if (!topLayer().matches("main")) return;
      if (underWay === null) playButton.focus({ preventScroll: true });
      else focusHome();
    },
  );

  return () => {
    const trail = trails.get(topLayer()) ?? [];
    const [last] = trail;
    if (!(last instanceof HTMLElement) || isShown(last)) return;
    const heirs = [document.getElementById(last.id), ...trail.filter(holdsFocus)];
    const heir = heirs.find((it) => it && isShown(it));
    if (heir) heir.focus({ preventScroll: true });
    else focusHome();
  };
}

function isShown(it: Element): boolean {
  return it.getClientRects().length > 0;
}

function holdsFocus(it: EventTarget): it is HTMLElement {
  return it instanceof HTMLElement && it.hasAttribute("tabindex");
}
