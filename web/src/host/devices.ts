/** Keeps the microphone and the screen as the view needs them, and reports what they do. */

import type { Trouble, View } from "../view";
import type { Wish } from "./microphone";
import { Sound } from "./sound";
import type { Troubles } from "./troubles";
import { WakeLock } from "./wake-lock";
import type { Workers } from "./workers";

const CHECKING = ["speaking", "loading", "asking", "listening"];
const OF_THE_MICROPHONE: readonly Trouble[] = [
  "microphone_refused",
  "microphone_refused_app",
  "microphone_missing",
  "microphone_lost",
];

export class DeviceKeeper {
  readonly sound = new Sound({
    sound: (samples) => this.workers.hear(samples),
    changed: () => this.#update(),
    rerouted: () => this.workers.send({ type: "new_route" }),
  });
  readonly #wakeLock = new WakeLock(() => this.#update());
  #checkAsked = false;
  #talkAsked = false;
  #told = "";
  #trouble: Trouble | null = null;

  constructor(
    private view: View,
    private readonly workers: Workers,
    private readonly troubles: Troubles,
  ) {}

  follow(view: View): void {
    this.#checkAsked &&= view.check === this.view.check;
    this.#talkAsked &&= view.play?.talk === "closed";
    this.view = view;
    this.sound.follow(this.#wish());
    this.#update();
  }

  /** The microphone is asked for inside the tap, before the game has begun its sound check. */
  expectCheck(asked: boolean): void {
    this.#checkAsked = asked;
    if (asked) this.sound.retryMicrophone();
    this.follow(this.view);
  }

  /** Outside a tap, iOS asks for leave again once the microphone has been closed for a minute. */
  expectTalk(): void {
    this.#talkAsked = true;
    this.follow(this.view);
  }

  #wish(): Wish | null {
    const { play, check, settings } = this.view;
    const checking = this.#checkAsked || CHECKING.includes(check?.step ?? "");
    if (!(play || checking) || this.troubles.stopPlay) return null;
    const listens = this.#talkAsked || play?.listens !== false;
    return {
      open: checking || (listens && !this.troubles.has("hearing_failed")),
      cancelEcho: settings.interruption ?? true,
      builtIn: settings.profile === "car",
    };
  }

  #update(): void {
    const { devices, trouble } = this.sound;
    const { play, check, settings } = this.view;
    if (JSON.stringify(devices) !== this.#told) {
      this.#told = JSON.stringify(devices);
      this.workers.send({ type: "devices", devices });
    }
    const allowed = ["on", "closed"].includes(devices.microphone);
    // Loading it holds up the game's worker, so the first question goes out before.
    if (allowed && (check || (play && play.scene !== "starting"))) this.workers.needHearing();
    this.#warnOfMicrophone(trouble, allowed);

    this.#wakeLock.follow(play !== null);
    const handsFree = play && allowed && !settings.screen_reader && !settings.push_to_talk;
    if (this.#wakeLock.fails === false) this.troubles.clear("screen_locks");
    else if (this.#wakeLock.fails && handsFree) this.troubles.raise("screen_locks");
    else if (!play) this.troubles.hide("screen_locks");
  }

  #warnOfMicrophone(trouble: Trouble | null, allowed: boolean): void {
    const before = this.#trouble;
    this.#trouble = trouble;
    if (allowed) for (const cured of OF_THE_MICROPHONE) this.troubles.clear(cured);
    if (trouble === before) return;
    if (before && allowed) this.troubles.clear(before);
    else if (before) this.troubles.hide(before);
    if (trouble) this.troubles.raise(trouble);
  }
}
