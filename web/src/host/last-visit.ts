/** What the page must know before Python has started. */

import type { Settings, Trouble } from "../view";

const KEY = "isla-voice";

interface LastVisit {
  language: string;
  settings: Partial<Settings> | null;
  /** Whether the database held anything, so that its loss can be told. */
  has_files: boolean;
  dismissed: readonly Trouble[];
}

/** Notes in a web storage. A browser that lets no site store anything throws at the sight of one. */
class Notes<T> {
  constructor(private readonly storage: () => Storage) {}

  read(): Partial<T> {
    try {
      return JSON.parse(this.storage().getItem(KEY) ?? "{}") as Partial<T>;
    } catch {
      return {};
    }
  }

  write(notes: Partial<T>): void {
    try {
      this.storage().setItem(KEY, JSON.stringify(notes));
    } catch {
      return; // The database reports it.
    }
  }

  add(notes: Partial<T>): void {
    this.write({ ...this.read(), ...notes });
  }
}

export const lastVisit = new Notes<LastVisit>(() => localStorage);

/** Chosen in this tab while it had no game to save them. They outlast a reload. */
export const unsavedSettings = new Notes<Settings>(() => sessionStorage);
