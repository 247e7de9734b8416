/** What is wrong now. One that was dismissed stays away until its cause has gone and come back. */

import { STOPS_PLAY, type Trouble } from "../view";
import { lastVisit } from "./last-visit";

/** These would be found again at every visit, so their dismissal is stored. */
const LASTING: readonly Trouble[] = [
  "microphone_refused",
  "microphone_refused_app",
  "microphone_missing",
  "no_voice",
  "plain_http",
  "screen_locks",
];

interface Listener {
  changed(shown: readonly Trouble[]): void;
  raised(trouble: Trouble): void;
}

export class Troubles {
  #shown: readonly Trouble[] = [];
  readonly #dismissed = new Set(lastVisit.read().dismissed);

  constructor(private readonly listener: Listener) {}

  get stopPlay(): boolean {
    return this.#shown.some((trouble) => STOPS_PLAY.includes(trouble));
  }

  /** Whether it was raised and has not been cleared, though it may have been dismissed. */
  has(trouble: Trouble): boolean {
    return this.#shown.includes(trouble) || this.#dismissed.has(trouble);
  }

  raise(trouble: Trouble): void {
    if (this.has(trouble)) return;
    this.listener.changed((this.#shown = [...this.#shown, trouble]));
    this.listener.raised(trouble);
  }

  /** Its cause has gone. */
  clear(trouble: Trouble): void {
    if (this.#dismissed.delete(trouble)) this.#store();
    this.hide(trouble);
  }

  dismiss(trouble: Trouble): void {
    this.#dismissed.add(trouble);
    this.#store();
    this.hide(trouble);
  }

  /** It does not matter for now, though its cause may remain. */
  hide(trouble: Trouble): void {
    if (!this.#shown.includes(trouble)) return;
    this.listener.changed((this.#shown = this.#shown.filter((other) => other !== trouble)));
  }

  #store(): void {
    lastVisit.add({ dismissed: LASTING.filter((trouble) => this.#dismissed.has(trouble)) });
  }
}
