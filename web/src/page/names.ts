/** The crew's names, in the order of their turns. */

import type { Send, View } from "../view";
import { button, each, element, watch } from "./dom";
import { icon } from "./icons";
import { line, word } from "./words";

export function names(send: Send): HTMLElement {
  const crew = (view: View): readonly string[] => view.settings.players ?? [];
  let players: readonly string[] = [];
  watch(crew, (now) => (players = now));
  const change = (next: readonly string[]): void => {
    send({ type: "set", settings: { players: next } });
  };

  const input = element("input", { id: "name", autocomplete: "off", autocapitalize: "words" });
  const list = each(
    element("ol", { class: "names" }),
    (view) =>
      crew(view).map((name, place) => ({
        name,
        place,
        label: word(view, "name_remove", { name }),
      })),
    ({ name, place, label }) => {
      const remove = (): void => {
        add.focus();
        change(players.filter((_, other) => other !== place));
      };
      return element(
        "li",
        {},
        element("bdi", {}, name),
        button({ "aria-label": label }, remove, icon("close")),
      );
    },
  );
  const add = element("button", { class: "small strong" }, line("name_add"));
  const form = element(
    "form",
    {},
    list,
    element(
      "label",
      { for: "name" },
      line("name"),
      " ",
      element("span", { class: "hint" }, line("hint_name")),
    ),
    element("div", { class: "row" }, input, add),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = input.value
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
    if (typed.length) change([...players, ...typed]);
    input.value = "";
  });
  return form;
}
