/** The household's players: who is aboard, and each one's name. Two may share one. */

import type { Player, Send, View } from "../view";
import { button, each, element, watch } from "./dom";
import { icon } from "./icons";
import { line, word } from "./words";

export function players(send: Send): HTMLElement {
  // A change that the game takes makes its row afresh, so undoing shows only after a refusal.
  const undoings: (() => void)[] = [];
  const list = each(element("ul", { class: "players", tabindex: -1 }), rows, (it) =>
    row(it, send, (undo) => undoings.push(undo)),
  );
  watch(
    (view) => view.changing,
    (changing) => changing || undoings.splice(0).forEach((undo) => undo()),
  );
  const input = element("input", { id: "name", autocomplete: "off", autocapitalize: "words" });
  const form = element(
    "form",
    {},
    element(
      "label",
      { for: "name" },
      line("name"),
      " ",
      element("span", { class: "hint" }, line("hint_name")),
    ),
    element(
      "div",
      { class: "row" },
      input,
      element("button", { class: "small strong" }, line("name_add")),
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const names = input.value.split(",").map((name) => name.trim());
    for (const name of names.filter(Boolean)) send({ type: "add_player", name });
    input.value = "";
  });
  const about = element("p", { class: "hint" }, (view) =>
    view.logbook?.players.length ? word(view, "hint_players") : "",
  );
  return element("div", { class: "household" }, about, list, form);
}

/** A row is made afresh when its place changes. */
function rows(view: View) {
  return (view.logbook?.players ?? []).map(({ id, name, aboard, stars }: Player, place) => ({
    id,
    name,
    aboard,
    place,
    stars: word(view, "stars", { count: stars }),
    labels: ["aboard", "rename", "remove"].map((it) => word(view, `name_${it}`, { name })),
  }));
}

function row(
  { id: player, name, aboard, stars, labels }: ReturnType<typeof rows>[number],
  send: Send,
  onceAnswered: (undo: () => void) => void,
): HTMLElement {
  // The ids let the focus find its way back, and the stars tell two of one name apart.
  const named = (place: number) => ({
    id: `player-${player}-${place}`,
    "aria-label": labels[place] ?? "",
    "aria-describedby": `player-${player}`,
  });
  const box = element("input", { ...named(0), type: "checkbox", role: "switch", checked: aboard });
  box.addEventListener("change", () => {
    send({ type: "board", player, aboard: box.checked });
    onceAnswered(() => (box.checked = aboard));
  });
  const field = element("input", { ...named(1), value: name, autocomplete: "off", dir: "auto" });
  field.addEventListener("change", () => {
    field.value = field.value.trim() || name;
    if (field.value === name) return;
    send({ type: "rename_player", player, name: field.value });
    onceAnswered(() => (field.value = name));
  });
  const remove = (): void => {
    send({ type: "remove_player", player });
  };
  return element(
    "li",
    {},
    element("label", { class: "toggle" }, box),
    field,
    element("span", { id: `player-${player}`, class: "hint" }, stars),
    button({ ...named(2), class: "round" }, remove, icon("close")),
  );
}
