/** Keeps the focus somewhere useful as buttons come and go. */

import { topLayer } from "./dom";

/** It never leaves the page, so no reply has to move the focus from it. */
export function focusHome(): void {
  topLayer().querySelector<HTMLElement>("[data-home]")?.focus({ preventScroll: true });
}

/** Call what it returns after each render. A focus that was not lost by one is left alone. */
export function focusKeeper(first: HTMLElement): () => void {
  const trails = new Map<Element, EventTarget[]>(); // The latest focus in each layer, and its ancestors.
  document.addEventListener("focusin", (event) => trails.set(topLayer(), event.composedPath()));

  return () => {
    const trail = trails.get(topLayer()) ?? [];
    const [last] = trail;
    if (trails.size === 0) first.focus({ preventScroll: true });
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
