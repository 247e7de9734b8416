/** The languages that the page offers. */

import { LINES } from "../lines";
import type { Option } from "../view";

export function systemLanguage(): string {
  const wishes = navigator.languages.map((tag) => tag.split("-")[0] ?? "");
  return wishes.find((code) => code in LINES) ?? "en";
}

/** Each language by its own name. A family's pack may bring one that the page lacks. */
export function named(languages: readonly string[]): Option[] {
  const name = (code: string) => new Intl.DisplayNames(code, { type: "language" }).of(code);
  return languages.map((value) => ({
    value,
    label: LINES[value]?.page_language ?? name(value) ?? value,
  }));
}
