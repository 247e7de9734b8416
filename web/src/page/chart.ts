/** The sea chart, and the boat's way across it. The styles choose what else a scene shows. */

import type { View } from "../view";
import boatArt from "./art/boat.svg?raw";
import chestArt from "./art/chest.svg?raw";
import crabArt from "./art/crab.svg?raw";
import octopusArt from "./art/octopus.svg?raw";
import piratesArt from "./art/pirates.svg?raw";
import seaArt from "./art/sea.svg?raw";
import { confetti, medal } from "./celebration";
import { bind, drawing, each, element, watch } from "./dom";
import { landing } from "./landing";
import { spyglass, treasureMap } from "./sights";
import { stars } from "./stars";
import { capitalised, word } from "./words";

const WIDTH = 600;
const HEIGHT = 480;
const ON_THE_COVER = 0.56; // How far along the route the boat is drawn before play.
const SAILING = { duration: 1600, easing: "ease-in-out" };
const LEGS = 16;

export function chart(): HTMLElement {
  const sea = drawing(seaArt);
  const route = part(sea, ".route") as SVGPathElement;
  const at = (share: number): DOMPoint => route.getPointAtLength(share * route.getTotalLength());

  each(part(sea, ".stops"), stops, ({ share, reached }) => {
    const { x, y } = at(share);
    const stop = document.createElementNS("http://www.w3.org/2000/svg", "circle");
    return bind(stop, { cx: x, cy: y, r: 9, "data-reached": reached });
  });

  const scenery = [octopusArt, chestArt, crabArt, piratesArt].map(drawing);
  const picture = element(
    "div",
    { class: "chart" },
    element("div", { class: "stage" }, sea, ...scenery, boat(at)),
    treasureMap(),
    spyglass(),
    element("p", { class: "ribbon", hidden: (view) => !ribbon(view) }, ribbon),
    landing(),
    stars(),
    medal(),
    confetti(),
  );
  return element("div", { class: "chart-space" }, picture);
}

function boat(at: (share: number) => DOMPoint): HTMLElement {
  const art = drawing(boatArt);
  art.querySelectorAll(".sail").forEach((sail, place) => {
    bind(sail, { "data-torn": (view) => place >= (view.play?.voyage?.sails ?? Infinity) });
  });

  const position = element("div", { class: "position" }, element("div", { class: "hull" }, art));
  const translate = (share: number): string => {
    const { x, y } = at(share);
    return `${(100 * x) / WIDTH}% ${(100 * y) / HEIGHT}%`;
  };
  let last: number | undefined;
  watch(progress, (to) => {
    const from = last ?? to;
    last = to;
    position.style.translate = translate(to);
    if (from === to || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const way = Array.from({ length: LEGS + 1 }, (_, leg) => from + ((to - from) * leg) / LEGS);
    position.animate({ translate: way.map(translate) }, SAILING);
  });
  return position;
}

function progress({ play }: View): number {
  if (!play) return ON_THE_COVER;
  return play.voyage ? play.voyage.kept / play.voyage.goal : 0;
}

function stops({ play }: View): { share: number; reached: boolean }[] {
  const { kept = 0, goal = 0 } = play?.voyage ?? {};
  return Array.from({ length: goal }, (_, n) => ({ share: (n + 1) / goal, reached: n < kept }));
}

/** Only some scenes have a line. */
function ribbon(view: View): string {
  const { play } = view;
  if (play?.paused) return word(view, "paused");
  return play ? capitalised(play.thing) || word(view, `scene_${play.scene}`) : "";
}

function part(art: Element, selector: string): Element {
  const found = art.querySelector(selector);
  if (!found) throw new Error(`The chart has no ${selector}`);
  return found;
}
