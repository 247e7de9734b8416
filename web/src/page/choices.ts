/** A large button for each answer, and small ones for all else that fits now. */

import type { Choice, Send, View } from "../view";
import { bind, button, each, element, watch, type Read } from "./dom";
import { focusHome } from "./focus";
import { icon } from "./icons";
import { answerPicture, picture } from "./pictures";
import { capitalised, line } from "./words";

export function answers(send: Send): HTMLElement {
  const group = choices((view) => view.play?.answers ?? [], send);
  return bind(group, { id: "answers" });
}

/** A narrow screen has room for three, and keeps the others behind "More". */
export function extras(send: Send): HTMLElement {
  const others: Read<Choice[]> = (view) =>
    view.play?.extras.filter((choice) => !nearest(view).includes(choice)) ?? [];
  const expand = (open: boolean): void => {
    more.setAttribute("aria-expanded", String(open));
    if (open) drawer.scrollIntoView({ block: "nearest" });
  };
  const more = button(
    { class: "more", "aria-expanded": "false", hidden: (view) => others(view).length === 0 },
    () => {
      expand(more.getAttribute("aria-expanded") === "false");
    },
    icon("dots"),
    line("more"),
  );
  const drawer = choices(others, (action) => {
    expand(false);
    send(action);
  });
  watch(
    (view) => view.play?.answers.map(({ intent }) => intent),
    () => expand(false),
  );
  watch((view) => others(view).some(({ scanned }) => scanned), expand);
  return element(
    "div",
    { id: "extras", role: "group", hidden: (view) => !view.play, "aria-label": line("extras") },
    choices(nearest, send),
    more,
    drawer,
  );
}

function nearest({ play }: View): Choice[] {
  const extras = play?.extras ?? [];
  if (extras.length <= 4) return [...extras];
  const find = (intent: string) => extras.find((choice) => choice.intent === intent);
  return [find("repeat"), find("undo") ?? find("skip") ?? find("help"), find("pause")].filter(
    (choice) => choice !== undefined,
  );
}

function choices(read: Read<readonly Choice[]>, send: Send): HTMLElement {
  const group = each(
    element("div", { class: "choices" }),
    (view) =>
      read(view).map((choice) => {
        const { intent, slot, label, key } = choice;
        return { intent, slot, label, key, drawn: answerPicture(view, choice) };
      }),
    ({ intent, slot, label, key, drawn }) =>
      button(
        { "data-intent": intent, "data-slot": slot, "aria-keyshortcuts": key || null },
        () => {
          focusHome(); // Before the reply, and so that one Enter too many presses no new button.
          send({ type: "choose", intent, slot });
        },
        drawn ? picture(drawn) : icon(intent),
        element("span", {}, capitalised(label)),
        key && element("kbd", { "aria-hidden": "true", translate: "no" }, key),
      ),
  );
  watch(read, (all) => {
    [...group.children].forEach((child, place) => {
      bind(child, { "aria-current": all[place]?.scanned ? "true" : null });
    });
  });
  return group;
}
