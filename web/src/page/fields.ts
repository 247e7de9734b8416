/** A labelled control for each kind of setting. The game checks the values, and has the last word. */

import type { Option, Send, Settings, View } from "../view";
import { bind, button, each, element, watch, type Read } from "./dom";
import { capitalised, line, word } from "./words";

type Switch =
  "screen_reader" | "push_to_talk" | "switch" | "interruption" | "profile" | "pictures" | "shares";
type Pick = "level" | "variant" | "spyglass" | "pace" | "narration" | "reading";

export function toggle(name: Switch, send: Send, hint = false): HTMLElement {
  const box = element("input", { type: "checkbox", role: "switch" });
  follow(
    ({ settings }) => settings[name] === true || settings[name] === "car",
    (on) => (box.checked = on),
  );
  box.addEventListener("change", () => {
    const profile = box.checked ? "car" : "home";
    set(send, name, name === "profile" ? profile : box.checked);
  });
  const words = element("span", {}, line(`setting_${name}`));
  if (hint) words.append(" ", element("span", { class: "hint" }, line(`hint_${name}`)));
  return element("label", { class: "toggle" }, box, words);
}

/** The value "" stands for none. */
export function pick(name: Pick, values: readonly string[], send: Send): HTMLElement {
  const options = values.map((value) => {
    const radio = element("input", { type: "radio", name, value });
    follow(
      ({ settings }) => (settings[name] ?? "") === value,
      (on) => (radio.checked = on),
    );
    radio.addEventListener("change", () => {
      set(send, name, value || null);
    });
    return element("label", {}, radio, line(`${name}_${value || "none"}`));
  });
  return element(
    "fieldset",
    { class: "pick" },
    element("legend", {}, line(`setting_${name}`)),
    element("div", { class: "row" }, ...options),
    element("p", { class: "hint" }, (view) =>
      word(view, `hint_${name}_${view.settings[name] ?? "none"}`),
    ),
  );
}

export function slider(
  name: "speed" | "volume" | "effects",
  range: { min: number; max: number; step: number },
  send: Send,
): HTMLElement {
  const input = element("input", { type: "range", ...range });
  const value: Read<number> = ({ settings }) => settings[name] ?? range.min;
  follow(value, (now) => (input.valueAsNumber = now));
  input.addEventListener("change", () => {
    set(send, name, input.valueAsNumber);
  });
  const figure = element("b", { "aria-hidden": "true" }, (view) =>
    value(view).toLocaleString(view.language, { maximumFractionDigits: 1 }),
  );
  return element(
    "label",
    { class: "slider" },
    element("span", {}, line(`setting_${name}`)),
    figure,
    input,
  );
}

export function languages(send: Send): HTMLElement {
  const list = menu(
    "language",
    (view) => view.languages,
    (view) => view.language,
    send,
  );
  return bind(list, { "aria-label": line("setting_language") });
}

export function voices(send: Send): HTMLElement {
  const options = (view: View) => [{ value: "", label: word(view, "voice_none") }, ...view.voices];
  return menu("voice", options, (view) => view.settings.voice ?? "", send);
}

export function themes(send: Send): HTMLElement {
  const options = (view: View) => [
    { value: "", label: word(view, "theme_none") },
    ...view.themes.map(({ value, label }) => ({ value, label: capitalised(label) })),
  ];
  return menu("theme", options, (view) => view.settings.theme ?? "", send);
}

export function filePicker(
  id: string,
  accepts: Record<string, string | boolean>,
  take: (files: File[]) => void,
): HTMLElement {
  const input = element("input", { type: "file", hidden: true, "data-for": id, ...accepts });
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    input.value = ""; // So that the same file, once mended, can be chosen again.
  });
  const open = (): void => {
    input.click();
  };
  return element("span", {}, button({ class: "small" }, open, line(id)), input);
}

function menu(
  name: "language" | "voice" | "theme",
  options: Read<readonly Option[]>,
  chosen: Read<string>,
  send: Send,
) {
  const select = each(element("select"), options, ({ value, label }) =>
    element("option", { value, lang: name === "language" ? value : null }, label),
  );
  follow(
    (view) => options(view).findIndex(({ value }) => value === chosen(view)),
    (place) => (select.selectedIndex = Math.max(place, 0)),
  );
  select.addEventListener("change", () => {
    set(send, name, select.value);
  });
  return select;
}

/** A control stays as the player left it until the game has answered, which may be a refusal. */
function follow<T>(read: Read<T>, show: (value: T) => void): void {
  watch(
    (view) => (view.changing ? null : { value: read(view) }),
    (now) => now && show(now.value),
  );
}

function set(send: Send, name: keyof Settings, value: string | number | boolean | null): void {
  send({ type: "set", settings: { [name]: value } });
}
