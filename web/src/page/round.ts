/** One switch's round of the page's own buttons. The game goes round its choices by itself. */

import { STOPS_PLAY, type Send, type View } from "../view";
import { topLayer, watch } from "./dom";
import { focusHome } from "./focus";
import { sharing } from "./result";
import { word } from "./words";

const DWELL = 2500; // Milliseconds, as in the game's round.
const READING = 60; // Milliseconds a letter at the usual speed, for what is read before the first offer.

/** Call it once the page is built. What it returns takes the offer, and is false if there is none. */
export function round(send: Send, announce: (text: string) => void): () => boolean {
  let offered: HTMLElement | undefined;
  let timer: number | undefined;
  let speaking = false;

  const offer = (next: HTMLElement | undefined): void => {
    if (next === offered) return;
    offered?.removeAttribute("aria-current");
    offered = next;
    offered?.setAttribute("aria-current", "true");
    offered?.scrollIntoView({ block: "nearest" });
    document.body.toggleAttribute("data-round", offered !== undefined);
    const text = offered?.textContent ?? "";
    if (text) announce(text);
    send({ type: "offer", text });
  };
  const goRound = (buttons: HTMLElement[], place: number, dwell: number): void => {
    offer(buttons[place % buttons.length]);
    if (buttons.length < 2) return;
    timer = window.setTimeout(() => {
      goRound(buttons, speaking || !isOnTop(offered) ? place : place + 1, DWELL);
    }, dwell);
  };

  watch(
    (view) => Boolean(view.play?.speaking),
    (now) => (speaking = now),
  );
  watch(asked, ({ text, selector, reading }) => {
    clearTimeout(timer);
    const buttons = text ? [...document.querySelectorAll<HTMLElement>(selector)] : [];
    if (isOnTop(buttons[0])) focusHome(); // On a button, the switch would press that one.
    goRound(buttons, 0, DWELL + reading * text.length);
  });
  return () => {
    if (!isOnTop(offered)) return false;
    offered.click();
    return true;
  };
}

function isOnTop(button: HTMLElement | undefined): button is HTMLElement {
  return button !== undefined && topLayer().contains(button);
}

/** A question, a warning or a line to share has the switch until it is dealt with. */
function asked(view: View): { text: string; selector: string; reading: number } {
  const { settings, question, troubles, result, play } = view;
  const reading = !play || play.voiced ? 0 : READING / (settings.speed ?? 1);
  if (!settings.switch) return { text: "", selector: "", reading };
  if (question) return { text: question.text, selector: "#question button", reading };
  if (result && !troubles.length)
    return { text: sharing(view), selector: "#result button", reading };
  const mayPlay = !play && !troubles.some((it) => STOPS_PLAY.includes(it));
  return {
    text: troubles.map((it) => word(view, `trouble_${it}`)).join(" "),
    selector: mayPlay ? "#troubles button, #play" : "#troubles button",
    reading,
  };
}
