/** What the page must know before Python has started: the settings, as it last saw them. */

import type { Settings } from "../view";

const KEY = "isla-voice";

export interface LastVisit {
  language: string;
  settings: Partial<Settings> | null;
  /** Whether the database held anything, so that its loss can be told. */
  has_files: boolean;
}

// Either call throws in a browser that lets no site store anything, which the database reports.

export function recall(): LastVisit | null {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null") as LastVisit | null;
  } catch {
    return null;
  }
}

export function remember(visit: LastVisit): void {
  try {
    localStorage.setItem(KEY, JSON.stringify(visit));
  } catch {
    return;
  }
}
