/** Keeps the start of each reply in view together with its answers, however little room there is. */

import { STOPS_PLAY, type View } from "../view";
import { captionsOf } from "./captions";
import { watch } from "./dom";

const MARGIN = 10; // Pixels, which leave room for the focus's ring.

interface Parts {
  troubles: HTMLElement;
  /** What must be seen, from the thing's name down to the last answer. */
  name: HTMLElement;
  captions: HTMLElement;
  moves: HTMLElement;
}

/** Call it once the page is built. The chart gives way first, and then the end of the reply. */
export function keepInView({ troubles, name, captions, moves }: Parts): void {
  let seen: readonly number[] = [];
  let start: Element | null = null;
  let whole = false;
  let stopped = false;
  let left = 0; // Where the page was last scrolled to. Anywhere else is the player's own doing.

  const markMore = (): void => {
    const below = captions.scrollHeight - captions.clientHeight - captions.scrollTop;
    captions.toggleAttribute("data-more", below > 2 * MARGIN);
  };
  const fit = (): void => {
    const followed = Math.abs(scrollY - left) < 1;
    const from = whole ? captions.firstElementChild : start;
    const spanned = box(captions.lastElementChild).bottom - box(from).top;
    const others =
      box(moves).bottom - box(captions).bottom + box(name).height + box(troubles).height;
    captions.style.setProperty("--wanted", `${spanned}px`);
    captions.style.setProperty("--room", `${innerHeight - others - 4 * MARGIN}px`);
    if (followed) scroll();
    markMore();
  };
  const scroll = (): void => {
    // The answers matter more than a warning, unless it has stopped the game.
    const first = [stopped ? troubles : name, captions, moves]
      .map(box)
      .find(({ height }) => height);
    const overhang = Math.min(box(moves).bottom + MARGIN - innerHeight, (first?.top ?? 0) - MARGIN);
    scrollBy(0, overhang);
    document.querySelector("main [aria-current]")?.scrollIntoView({ block: "nearest" });
    left = scrollY;
  };

  watch(layout, ({ ids, scanned, written, stops }) => {
    const fresh = ids.findIndex((id) => !seen.includes(id));
    // A choice that is offered to a switch shows on its button, and leaves the reply where it is.
    const moved = fresh === 0 || (fresh > 0 && !scanned);
    if (moved || !start?.isConnected) start = captions.children.item(Math.max(fresh, 0));
    [seen, whole, stopped] = [ids, written, stops];
    if (fresh <= 0 || written) left = scrollY;
    fit();
    if (moved) captions.scrollTop += box(start).top - box(captions).top - 2 * MARGIN;
    markMore();
  });
  captions.addEventListener("scroll", markMore);
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
}

/** All that can move the reply or its answers. */
function layout(view: View) {
  const { play, troubles, notice, language, waiting } = view;
  return {
    ids: captionsOf(view).map(({ id }) => id),
    written: !play?.voiced,
    stops: troubles.some((it) => STOPS_PLAY.includes(it)),
    scanned: [...(play?.answers ?? []), ...(play?.extras ?? [])].find(({ scanned }) => scanned),
    rest: [
      play?.answers,
      play?.scene,
      play?.thing,
      play?.talk,
      troubles,
      notice,
      language,
      waiting,
    ],
  };
}

function box(it: Element | null): DOMRect {
  return it?.getBoundingClientRect() ?? new DOMRect();
}
