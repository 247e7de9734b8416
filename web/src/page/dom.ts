/** Elements that follow the view. Text only ever enters the page as text. */

import type { View } from "../view";

export type Read<T> = (view: View) => T;
type Value = string | number | boolean | null;
type Attributes = Record<string, Value | Read<Value>>;
export type Child = Node | string | Read<string>;

const watchers: Read<void>[] = [];

export function refresh(view: View): void {
  for (const watcher of watchers) watcher(view);
}

/** Calls `apply` whenever what `read` finds has changed. It lasts as long as the page. */
export function watch<T>(read: Read<T>, apply: (value: T) => void): void {
  let last: string | undefined;
  watchers.push((view) => {
    const value = read(view);
    const now = JSON.stringify([value]);
    if (now !== last) apply(value);
    last = now;
  });
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children.map((child) => (typeof child === "function" ? text(child) : child)));
  return bind(made, attributes);
}

export function bind<E extends Element>(target: E, attributes: Attributes): E {
  for (const [name, given] of Object.entries(attributes)) {
    const set = (value: Value): void => {
      if (value === false || value === null) target.removeAttribute(name);
      else target.setAttribute(name, value === true ? "" : String(value));
    };
    if (typeof given === "function") watch(given, set);
    else set(given);
  }
  return target;
}

export function button(
  attributes: Attributes,
  onClick: (event: MouseEvent) => void,
  ...children: Child[]
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * Gives `parent` a child for each item. An unchanged item keeps its element, and so its focus.
 * `make` must not watch, since a watcher is never dropped.
 */
export function each<E extends Element, T>(
  parent: E,
  read: Read<readonly T[]>,
  make: (item: T) => Element,
): E {
  let shown = new Map<string, Element>();
  watch(read, (items) => {
    const wanted = new Map<string, Element>();
    for (const item of items) {
      const key = JSON.stringify(item);
      wanted.set(key, shown.get(key) ?? make(item));
    }
    for (const [key, child] of shown) if (!wanted.has(key)) child.remove();
    [...wanted.values()].forEach((child, place) => {
      const there = parent.children.item(place);
      if (there !== child) parent.insertBefore(child, there);
    });
    shown = wanted;
  });
  return parent;
}

/** One of the page's own drawings, which say nothing that its words do not. */
export function drawing(source: string): Element {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  return bind(svg, { "aria-hidden": "true" });
}

/** The dialog that is open over all else, or the game. */
export function topLayer(): Element {
  return [...document.querySelectorAll("main, dialog[open]")].at(-1) ?? document.body;
}

/** A browser that translates the page swaps each text node for its own, so an element holds it. */
function text(read: Read<string>): Element {
  const holder = document.createElement("span");
  watch(read, (value) => (holder.textContent = value));
  return holder;
}
