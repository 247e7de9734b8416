/** Keeps the start of each reply in view together with its answers, however little room there is. */

import { STOPS_PLAY, type View } from "../view";
import { captionsOf } from "./captions";
import { watch } from "./dom";

const MARGIN = 10; // Pixels, which leave room for the focus's ring.
const TWO_LINES = 90; // Pixels of the reply, which a picture never takes.

interface Parts {
  frame: HTMLElement;
  troubles: HTMLElement;
  /** What must be seen, from the thing's name down to the last answer. */
  name: HTMLElement;
  captions: HTMLElement;
  moves: HTMLElement;
  /** It holds Play, in their place. */
  start: HTMLElement;
}

/** Call it once the page is built. The chart gives way first, unless it shows the game's things. */
export function keepInView(parts: Parts): void {
  const { frame, troubles, name, captions } = parts;
  const last = () =>
    [parts.start, parts.moves].find((it) => it.getClientRects().length) ?? captions;
  let seen: readonly number[] = [];
  let start: Element | null = null;
  let whole = false;
  let stopped = false;
  let pictured = false;
  let left = 0; // Where the page was last scrolled to. Anywhere else is the player's own doing.

  const markMore = (): void => {
    const below = captions.scrollHeight - captions.clientHeight - captions.scrollTop;
    captions.toggleAttribute("data-more", below > 2 * MARGIN);
  };
  const isAbove = (it: Element): boolean => box(it).top < box(captions).top;
  const fit = (): void => {
    const followed = Math.abs(scrollY - left) < 1;
    const from = whole ? captions.firstElementChild : start;
    const spanned = box(captions.lastElementChild).bottom - box(from).top;
    const roomBelow = (top: Element): number =>
      innerHeight - 2 * MARGIN - (box(last()).bottom - box(top).top - box(captions).height);
    const showsChart = pictured && roomBelow(frame) >= TWO_LINES;
    const top = showsChart ? frame : [troubles, name].find((it) => box(it).height && isAbove(it));
    captions.style.setProperty("--wanted", `${spanned}px`);
    captions.style.setProperty("--room", `${roomBelow(top ?? captions)}px`);
    if (followed) scroll();
    markMore();
  };
  const scroll = (): void => {
    // The answers matter more than a warning, unless it has stopped the game.
    const first = [stopped ? troubles : name, captions, last()]
      .map(box)
      .find(({ height }) => height);
    const overhang = Math.min(
      box(last()).bottom + MARGIN - innerHeight,
      (first?.top ?? 0) - MARGIN,
    );
    scrollBy(0, overhang);
    document.querySelector("main [aria-current]")?.scrollIntoView({ block: "nearest" });
    left = scrollY;
  };

  watch(layout, ({ ids, opening, scanned, written, stops, shows }) => {
    const fresh = ids.findIndex((id) => !seen.includes(id));
    // Spoken, the text keeps up with the voice, except for a switch's choice, which shows on its
    // button. Written, nothing that comes unasked takes the reader from the start of the reply.
    const moved = written ? fresh === opening : fresh === 0 || (fresh > 0 && !scanned);
    if (moved || !start?.isConnected) start = captions.children.item(Math.max(fresh, 0));
    [seen, whole, stopped, pictured] = [ids, written, stops, shows];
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
    opening: Math.max(
      captionsOf(view).findIndex(({ aside }) => aside),
      0,
    ),
    written: !play?.voiced,
    stops: troubles.some((it) => STOPS_PLAY.includes(it)),
    shows: Boolean(play?.picture) || Boolean(play?.landed.length),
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
      view.result,
    ],
  };
}

function box(it: Element | null): DOMRect {
  return it?.getBoundingClientRect() ?? new DOMRect();
}
