/**
 * Tells a phone call from the Captain's own voice. On iOS 27.0 to 27.2 each line that he speaks
 * stops the page's audio and mutes its microphone, just as a call does. Such a device does it every
 * time, so one line that leaves them alone clears the voice.
 */

import type { Outcome } from "./voice";

export class Interruptions {
  /** Whatever has taken the audio now is held to be the voice. */
  byVoice = false;
  #voiceTakesAudio: boolean | undefined;
  #taken = false;
  #takenInLine = false;

  /** If not, the suspicion was groundless. */
  get needsMending(): boolean {
    return this.#taken || this.#voiceTakesAudio === true;
  }

  follow(taken: boolean): void {
    this.#taken = taken;
    this.#takenInLine ||= taken;
  }

  lineBegins(): void {
    this.#takenInLine = this.#taken;
    this.byVoice ||= !this.#taken && this.#voiceTakesAudio !== false;
  }

  /** A line is no `proof` while the audio is still starting. */
  lineEnds(outcome: Outcome, proof: boolean): void {
    if (!this.byVoice) return;
    const stoppedTheVoiceToo = outcome === "cut" || outcome === "failed"; // As a call does.
    if (stoppedTheVoiceToo) this.byVoice = false;
    else if (this.#takenInLine) this.#voiceTakesAudio = true;
    else if (outcome === "spoken" && proof) this.byVoice = this.#voiceTakesAudio = false;
  }

  /** The crew is back. Where the voice keeps the audio, nothing else would end the wait. */
  tapped(): void {
    this.byVoice ||= this.#taken && this.#voiceTakesAudio === true;
  }

  /** The audio works again. */
  mended(): void {
    this.byVoice = false;
  }
}
