/** Joins the page, the devices and the game. It decides nothing about play. */

import type { Change, Page, Shown } from "../bridge";
import type { Action, Trouble, View } from "../view";
import { DeviceKeeper } from "./devices";
import { offerFile, shareLine } from "./export";
import { firstView, starting, withSettings } from "./first-view";
import { Installer } from "./install";
import { named, systemLanguage } from "./languages";
import { lastVisit, unsavedSettings } from "./last-visit";
import { Loader } from "./loader";
import { update } from "./offline";
import { isTooOld } from "../platform";
import type { Sound } from "./sound";
import { claimTab, takeOverTab } from "./tabs";
import { Troubles } from "./troubles";
import { Workers } from "./workers";

export class Host {
  #view = firstView();
  #devices: DeviceKeeper | null = null; // A browser that is too old may have none.
  #awaitedPlay: View["play"] = null; // From the tap on Play until the game is told.
  #changes = 0;
  readonly #installer = new Installer((install) => this.#show({ install }));
  readonly #workers = new Workers((error) => this.#stop("crashed", error));
  readonly #troubles = new Troubles({
    changed: (troubles) => this.#show({ troubles }),
    raised: (trouble) => this.#tell([trouble]),
  });
  readonly #loader = new Loader(this.#troubles, {
    progress: (download) => this.#show({ download }),
    gameArrived: () => this.#startGame(),
    whisperArrived: () => this.#workers.whisperArrived(),
    hearingArrived: () => {
      this.#workers.hasHearingFiles = true;
      this.#devices?.follow(this.#view);
    },
    // With no game, the welcome screen is the place to wait: it shows the download.
    cut: () => this.#show(this.#workers.ready ? {} : { play: null }),
  });

  constructor(private readonly render: (view: View) => void) {}

  start(): void {
    this.#show({});
    if (isTooOld()) return this.#stop("old_browser");
    this.#devices = new DeviceKeeper(this.#view, this.#workers, this.#troubles);
    if (isSecureContext) this.#troubles.clear("plain_http");
    else this.#troubles.raise("plain_http");
    const giveWay = () => this.#stop("second_tab");
    void claimTab(giveWay).then((claimed) => (claimed ? this.#loader.start() : giveWay()));
  }

  act(action: Action): void {
    const { settings, play } = this.#view;
    if (action.type !== "offer") {
      this.#devices?.sound.tapped(!settings.screen_reader || Boolean(play?.secret?.whispers));
    }
    switch (action.type) {
      case "play":
        if (!this.#devices || this.#troubles.stopPlay) return this.#tell(this.#view.troubles);
        return void this.#play(this.#devices.sound, action.daily);
      case "check":
      case "cover":
        this.#devices?.expectCheck(action.type === "check");
        return this.#workers.send(action);
      case "talk":
        this.#devices?.expectTalk();
        return this.#workers.send(action);
      case "board":
      case "rename_player":
        return this.#change(action);
      case "set":
        if (this.#workers.ready) return this.#change(action);
        unsavedSettings.add(action.settings);
        return this.#show(withSettings(this.#view, action.settings));
      case "offer":
        if (!this.#gameSpeaks) this.#say(action.text);
        return this.#workers.ready ? this.#workers.send(action) : undefined;
      case "add_pack":
      case "import":
        return void this.#workers.upload(action.type, action.files);
      case "share":
        return action.share ? void this.#share() : this.#show({ result: null });
      case "install":
        return this.#installer.prompt();
      case "retry":
        return this.#retry(action.trouble);
      case "dismiss":
        return this.#troubles.dismiss(action.trouble);
      default:
        return this.#workers.send(action);
    }
  }

  /** In play only the game speaks, so that it knows which voice is its own. */
  get #gameSpeaks(): boolean {
    return this.#view.play !== null && this.#awaitedPlay === null;
  }

  #change(change: Change): void {
    this.#show({ changing: true });
    this.#workers.send({ ...change, change: ++this.#changes });
  }

  async #share(): Promise<void> {
    const { result, settings } = this.#view;
    if (!result) return;
    const state = await shareLine(result.text, Boolean(settings.switch));
    if (this.#view.result === result) this.#show({ result: { ...result, state } });
  }

  async #play(sound: Sound, daily = false): Promise<void> {
    const play = (this.#awaitedPlay = starting(this.#view.settings));
    this.#show({ play });
    this.#loader.retry();
    void sound.ring();
    if ("storage" in navigator) void navigator.storage.persist();
    await sound.voices.listed;
    if (!this.#workers.ready && this.#view.play) this.#say(this.#view.lines.page_welcome ?? "");
    await this.#workers.whenReady;
    if (this.#view.play !== play) return;
    this.#awaitedPlay = null;
    this.#workers.send({ type: "play" });
    if (daily) this.#workers.send({ type: "choose", intent: "variant", slot: "daily" });
    this.#tell(this.#view.troubles);
  }

  async #startGame(): Promise<void> {
    if (!this.#devices || this.#workers.ready || this.#troubles.stopPlay) return;
    try {
      await this.#workers.start(this.#page(this.#devices.sound), {
        system_language: systemLanguage(),
        seed: takeSeed(),
        had_files: lastVisit.read().has_files ?? false,
        touch_points: navigator.maxTouchPoints,
      });
    } catch (error) {
      const cannotCompile = error instanceof Error && error.name === "CompileError";
      this.#stop(cannotCompile ? "old_browser" : "crashed", error);
    }
  }

  #page(sound: Sound): Page {
    return {
      show: (json) => this.#follow(JSON.parse(json) as Shown),
      trouble: (name, present) => {
        if (name === "crashed") return this.#stop(name);
        if (name === "storage_cleared") this.#troubles.clear(name); // Each time is news.
        if (name === "storage_cleared" && this.#workers.ready) void this.#loader.startAgain();
        return present ? this.#troubles.raise(name) : this.#troubles.clear(name);
      },
      has_files: (has_files) => lastVisit.add({ has_files }),
      say: async (...line) => {
        const saying = await sound.say(...line);
        if (saying === "spoken") this.#troubles.clear("no_voice");
        return saying;
      },
      play: (...recording) => sound.play(...recording),
      hush: () => sound.hush(),
      load_sea: (sea) => void sound.speaker.loadSea(sea),
      set_sea: (gain) => sound.speaker.setSea(gain),
      offer: offerFile,
    };
  }

  /** What the game's Python has to show. */
  #follow({ languages, changed, ...changes }: Shown): void {
    if (changed === this.#changes) changes.changing = false;
    const view = { ...this.#view, ...changes, ...(languages && { languages: named(languages) }) };
    this.#show(withSettings(view, unsavedSettings.read()));
    const { language, settings } = this.#view;
    if (changes.settings) lastVisit.add({ language, settings });
  }

  #retry(trouble: Trouble): void {
    switch (trouble) {
      case "second_tab":
        return void takeOverTab();
      case "update_ready":
        return this.#view.play ? undefined : void update();
      case "download_cut":
        return this.#loader.retry();
      case "no_voice":
        this.#troubles.clear(trouble);
        this.#devices?.sound.voices.refresh();
        return this.#workers.send({ type: "try_voice" });
      case "hearing_failed":
        this.#troubles.clear(trouble);
        return this.#workers.startHearing();
      case "microphone_refused":
      case "microphone_missing":
      case "microphone_lost":
      case "microphone_silenced":
        return this.#devices?.sound.retryMicrophone();
      default:
        return location.reload();
    }
  }

  #tell(troubles: readonly Trouble[]): void {
    if (!this.#gameSpeaks) {
      this.#say(troubles.map((trouble) => this.#view.lines[`page_trouble_${trouble}`]).join(" "));
      return;
    }
    for (const trouble of troubles) {
      if (trouble !== "update_ready") this.#workers.send({ type: "tell", trouble });
    }
  }

  /** A browser stays silent until the page has been touched. */
  #say(text: string): void {
    const { voice = "", speed = 1, screen_reader } = this.#view.settings;
    if (!text || screen_reader) return;
    void this.#devices?.sound.say(text, this.#view.language, voice, speed, 1);
  }

  #stop(trouble: Trouble, error?: unknown): void {
    if (error) console.error(error);
    if (this.#troubles.stopPlay) return;
    this.#workers.stop();
    this.#devices?.sound.hush();
    this.#devices?.sound.speaker.setSea(0);
    this.#show({
      play: null,
      check: null,
      logbook: null,
      question: null,
      result: null,
      changing: false,
    });
    this.#troubles.raise(trouble);
  }

  #show(changes: Partial<View>): void {
    this.#view = { ...this.#view, ...changes };
    this.render(this.#view);
    this.#devices?.follow(this.#view);
  }
}

/** From `?seed=N`, which is then removed, so that a reload carries on and does not start again. */
function takeSeed(): number | null {
  const seed = Number.parseInt(new URLSearchParams(location.search).get("seed") ?? "");
  if (!Number.isSafeInteger(seed)) return null;
  history.replaceState(null, "", location.pathname);
  return seed;
}
