/** The page's words, all of which come from `lines/page.toml`. */

import type { View } from "../view";
import type { Read } from "./dom";

type Value = string | number | readonly string[];

export function word(view: View, id: string, values: Record<string, Value> = {}): string {
  const wording = unbroken(view.lines[`page_${id}`] ?? "");
  return wording.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}

export function line(id: string): Read<string> {
  return (view) => word(view, id);
}

/** A phrase as a label. Spanish may open with a mark before its first letter. */
export function capitalised(phrase: string): string {
  return unbroken(phrase).replace(/\p{L}/u, (letter) => letter.toUpperCase());
}

/** French puts a space beside some marks, where a line must not break. */
export function unbroken(text: string): string {
  return text.replace(/ ([!?:;»])/g, "\u00a0$1").replace(/« /g, "«\u00a0");
}
