/** A second tap or key, made before the next question could be taken in, does not answer it. */

import type { Action, Send } from "../view";
import { bind, watch } from "./dom";

const SETTLING = 700; // Milliseconds, from the press, from its reply, and from each repeat.
const REACH = 44; // Pixels that an unsteady finger may drift.

/** Each of these puts something new under the finger. */
const MOVES_ON: readonly Action["type"][] = [
  "play",
  "choose",
  "press",
  "answer",
  "add_player",
  "board",
  "remove_player",
  "add_words",
  "remove_pack",
  "retry",
  "dismiss",
  "share",
];

/** Any other key, or a tap anywhere else, is meant, and is taken at once, unless it is the switch. */
export function debounced(root: HTMLElement, send: Send): Send {
  let latest: Gesture = { key: "" };
  let guarded: Gesture | null = null;
  let unanswered: Gesture | null = null;
  let timer: number | undefined;

  const guard = (gesture: Gesture | null): void => {
    guarded = gesture;
    clearTimeout(timer);
    if (gesture) timer = window.setTimeout(() => guard(null), SETTLING);
    mark(root, gesture);
  };
  const screen = (event: Event, gesture: Gesture): void => {
    if (guarded && repeats(gesture, guarded)) {
      event.preventDefault();
      event.stopPropagation();
      guard(guarded);
    } else {
      latest = gesture;
      unanswered = null;
      if (gesture.key === "tab") guard(null);
    }
  };
  const onKey = (event: KeyboardEvent): void => {
    const key = event.key === " " ? "enter" : event.key.toLowerCase();
    screen(event, { key });
  };
  const onClick = (event: MouseEvent): void => {
    // One with no count is from a key, a reader or voice control, or else from the page's switch.
    if (event.detail) screen(event, { key: "enter", point: [event.clientX, event.clientY] });
    else if (event.isTrusted) screen(event, { key: "enter" });
    else latest = { key: "enter" };
  };
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("click", onClick, { capture: true });

  // On a slow phone the next question may be a while coming.
  watch(
    ({ play, question }) => [play?.answers.map(({ label }) => label), play?.scene, question],
    () => {
      if (unanswered) guard(unanswered);
      unanswered = null;
    },
  );
  return (action) => {
    if (action.type === "press" && guarded) return guard(guarded);
    if (MOVES_ON.includes(action.type)) guard((unanswered = latest));
    send(action);
  };
}

/** A screen reader turns Enter into a tap, so a tap counts as Enter too. */
interface Gesture {
  key: string;
  point?: readonly [number, number];
}

function repeats({ key, point }: Gesture, first: Gesture): boolean {
  if (!point) return key === first.key;
  return !!first.point && Math.hypot(point[0] - first.point[0], point[1] - first.point[1]) <= REACH;
}

/** A ring shows where a tap has been taken, for as long as another there would not be. */
function mark(root: HTMLElement, guarded: Gesture | null): void {
  const point = guarded?.point;
  bind(root, { "data-guard": guarded && (point ? "tap" : "key") });
  if (point) root.style.setProperty("--tap", `${point[0]}px ${point[1]}px`);
  root.style.setProperty("--reach", `${REACH}px`);
}
