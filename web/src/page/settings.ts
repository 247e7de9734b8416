/** The settings, a family's pack, and the saves. */

import { picksFolders } from "../platform";
import type { Action, Send, View } from "../view";
import { button, each, element, type Child } from "./dom";
import { filePicker, languages, pick, slider, themes, toggle, voices } from "./fields";
import { icon } from "./icons";
import { players } from "./players";
import { sheet } from "./sheet";
import { line, word } from "./words";

export function settings(soundCheck: HTMLElement, send: Send): HTMLDialogElement {
  return sheet(
    "settings",
    send,
    element("p", { hidden: (view) => view.logbook !== null }, line("loading")),
    element(
      "div",
      { class: "sections", hidden: (view) => view.logbook === null },
      section("crew", players(send), toggle("shares", send, true)),
      section(
        "voyage",
        element("p", { class: "hint", hidden: (view) => !view.play?.voyage }, line("hint_voyage")),
        element("label", { class: "menu" }, line("setting_theme"), themes(send)),
        pick("level", ["", "easy", "normal", "expert"], send),
        pick("variant", ["classic", "sea_wolves", "challenge", "endless"], send),
        pick("reading", ["once", "slow", "twice"], send),
      ),
      section(
        "turns",
        pick("spyglass", ["open", "ear", "secret"], send),
        pick("pace", ["full", "brisk"], send),
        pick("narration", ["full", "brief"], send),
        toggle("pictures", send, true),
      ),
      section(
        "sound",
        element("label", { class: "menu" }, line("setting_language"), languages(send)),
        element("label", { class: "menu" }, line("setting_voice"), voices(send)),
        slider("speed", { min: 0.7, max: 3, step: 0.1 }, send),
        slider("volume", { min: 1, max: 10, step: 1 }, send),
        slider("effects", { min: 0, max: 10, step: 1 }, send),
        row(soundCheck),
      ),
      section(
        "ways",
        ...(["profile", "screen_reader", "push_to_talk", "switch", "interruption"] as const).map(
          (name) => toggle(name, send, true),
        ),
      ),
      section("words", ...words(send)),
      section("pack", ...pack(send)),
      section("saves", ...saves(send)),
    ),
  );
}

function words(send: Send): Child[] {
  const box = element("textarea", {
    rows: 5,
    autocapitalize: "off",
    dir: "auto",
    "aria-label": line("section_words"),
    "aria-describedby": "words-hint",
  });
  const add = (): void => send({ type: "add_words", text: box.value });
  return [
    element("p", { id: "words-hint", class: "hint" }, line("hint_words")),
    box,
    row(button({ class: "small strong" }, add, line("words_add"))),
  ];
}

function pack(send: Send): Child[] {
  const add = (files: File[]): void => {
    send({ type: "add_pack", files });
  };
  const list = each(
    element("ul", { class: "packs", tabindex: -1 }),
    (view) =>
      view.packs.map((it) => ({ ...it, remove: `${word(view, "pack_remove")}: ${it.label}` })),
    ({ value, label, remove }) =>
      element(
        "li",
        {},
        element("bdi", {}, label),
        button(
          { "aria-label": remove },
          () => send({ type: "remove_pack", pack: value }),
          icon("close"),
        ),
      ),
  );
  return [
    element("p", {}, line("pack_none")),
    list,
    element("p", { hidden: (view) => !inUse(view) }, (view) =>
      word(view, "pack_in_use", { name: inUse(view) }),
    ),
    row(
      filePicker("pack_zip", { accept: ".zip" }, add),
      picksFolders() ? filePicker("pack_folder", { webkitdirectory: true }, add) : "",
    ),
  ];
}

function inUse({ packs, settings }: View): string {
  return packs.find(({ value }) => value === settings.theme)?.label ?? "";
}

function saves(send: Send): Child[] {
  return [
    element("p", {}, line("saves_about")),
    row(
      command("saves_export", { type: "export" }, send),
      filePicker("saves_import", { multiple: true }, (files) => {
        send({ type: "import", files });
      }),
    ),
  ];
}

function command(id: string, action: Action, send: Send): HTMLElement {
  return button(
    { class: "small" },
    () => {
      send(action);
    },
    line(id),
  );
}

function section(id: string, ...content: Child[]): HTMLElement {
  return element("section", {}, element("h3", {}, line(`section_${id}`)), ...content);
}

function row(...content: Child[]): HTMLElement {
  return element("div", { class: "row" }, ...content);
}
