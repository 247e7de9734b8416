/** Joins the page, the sound and the game. It decides nothing about play. */

import type { Page, Shown } from "../bridge";
import { LINES } from "../lines";
import { STOPS_PLAY, type Action, type Option, type Play, type Trouble, type View } from "../view";
import {
  claimTab,
  isTooOld,
  offerFile,
  takeOverTab,
  takeSeed,
  WakeLock,
  wayToInstall,
} from "./browser";
import { Downloader, TOTAL } from "./download";
import { recall, remember } from "./last-visit";
import { canKeepOffline, isServedOffline, keepOffline, update } from "./offline";
import { Sound } from "./sound";
import { Workers } from "./workers";

const STARTING: Play = {
  scene: "starting",
  paused: false,
  title: "",
  voyage: null,
  thing: "",
  picture: "",
  landed: [],
  promoted: "",
  secret: null,
  peek: null,
  captions: [],
  heard: "",
  speaking: false,
  voiced: true,
  microphone: "loading",
  talk: null,
  listens: true,
  answers: [],
  extras: [],
};
const OF_THE_MICROPHONE = ["microphone_refused", "microphone_missing", "microphone_lost"] as const;

export class Host {
  readonly #last = recall();
  readonly #workers = new Workers((error) => this.#stop("crashed", error));
  readonly #wakeLock = new WakeLock();
  readonly #downloader = new Downloader(
    (download) => this.#show(this.#view.download?.part === "done" ? {} : { download }),
    () => this.#raise("storage_full"),
  );
  #view: View;
  #sound: Sound | null = null;
  #loading = false;
  #muted = false;
  #hearing: "absent" | "downloaded" | "started" = "absent";
  #installer: BeforeInstallPromptEvent | null = null;
  #hasFiles = this.#last?.has_files ?? false;

  constructor(private readonly render: (view: View) => void) {
    const language = this.#last?.language ?? systemLanguage();
    this.#view = {
      language,
      languages: named(Object.keys(LINES)),
      lines: LINES[language] ?? LINES.en ?? {},
      download: { part: isServedOffline() ? "done" : "game", bytes: 0, total: TOTAL },
      install: wayToInstall(),
      troubles: [],
      play: null,
      farewell: "",
      waiting: "",
      question: null,
      settings: this.#last?.settings ?? {},
      logbook: null,
      voices: [],
      themes: [],
      packs: [],
      check: null,
      notice: null,
    };
  }

  async start(): Promise<void> {
    this.#show({});
    if (isTooOld()) {
      this.#stop("old_browser");
      return;
    }
    this.#sound = new Sound({
      sound: (samples) => this.#workers.hear(samples),
      changed: (trouble) => this.#followDevices(trouble),
      rerouted: () => this.#workers.send({ type: "new_route" }),
    });
    addEventListener("online", () => this.#load());
    addEventListener("appinstalled", () => this.#show({ install: null }));
    addEventListener("beforeinstallprompt", (event) => {
      event.preventDefault();
      this.#installer = event;
      this.#show({ install: "prompt" });
    });
    if (!isSecureContext) this.#raise("plain_http");
    if (await claimTab(() => this.#stop("second_tab"))) this.#load();
    else this.#stop("second_tab");
  }

  act(action: Action): void {
    this.#sound?.recover(); // After a call, iOS may give the sound back only inside a tap.
    switch (action.type) {
      case "play":
        return void this.#play();
      case "check":
        this.#sound?.unlock();
        this.#listen();
        return this.#workers.send(action);
      case "set":
        if (!this.#workers.ready) this.#foresee(action.settings);
        return this.#workers.send(action);
      case "add_pack":
      case "import":
        return void this.#workers.upload(action.type, action.files);
      case "install":
        return void this.#installer
          ?.prompt()
          .finally(() => this.#show({ install: wayToInstall() }));
      case "retry":
        return this.#retry(action.trouble);
      case "dismiss":
        return this.#clear(action.trouble);
      default:
        return this.#workers.send(action);
    }
  }

  get #stopped(): boolean {
    return this.#view.troubles.some((trouble) => STOPS_PLAY.includes(trouble));
  }

  /** A screen reader or a language is needed at once, and the game has not loaded yet. */
  #foresee(changes: View["settings"]): void {
    const { language = this.#view.language } = changes;
    const settings = { ...this.#view.settings, ...changes };
    this.#show({ settings, language, lines: LINES[language] ?? this.#view.lines });
  }

  #load(): void {
    if (this.#stopped || this.#loading) return;
    this.#clear("download_cut");
    this.#loading = true;
    this.#loadAll()
      .finally(() => (this.#loading = false))
      .catch(() => this.#raise("download_cut"));
  }

  #downloadAgain(): void {
    this.#show({ download: { part: "game", bytes: 0, total: TOTAL } });
    this.#load();
  }

  /** The game comes first, so that the buttons work while its hearing is on its way. */
  async #loadAll(): Promise<void> {
    if (isSecureContext) await this.#downloader.fetch("game");
    if (!this.#workers.ready && !this.#stopped) await this.#startGame();
    if (!isSecureContext) {
      this.#show({ download: null });
      return;
    }
    await this.#downloader.fetch("hearing");
    if (this.#hearing === "absent") this.#hearing = "downloaded";
    this.#startHearing();
    if (!this.#downloader.storedAll || !canKeepOffline()) {
      this.#show({ download: null });
      return;
    }
    await keepOffline(() => this.#raise("update_ready"));
    this.#show({ download: { part: "done", bytes: TOTAL, total: TOTAL } });
  }

  async #startGame(): Promise<void> {
    if (!this.#sound) return;
    const setup = {
      system_language: systemLanguage(),
      seed: takeSeed(),
      had_files: this.#hasFiles,
    };
    try {
      await this.#workers.start(this.#page(this.#sound), setup);
      this.#followDevices(null);
    } catch (error) {
      this.#stop(error instanceof WebAssembly.CompileError ? "old_browser" : "crashed", error);
    }
  }

  #startHearing(): void {
    // Loading it holds up the game's worker, so the first question goes out before.
    const { play, check } = this.#view;
    const wanted = check !== null || (play !== null && play.scene !== "starting");
    if (!wanted || this.#hearing !== "downloaded" || this.#sound?.microphone.state !== "on") return;
    this.#hearing = "started";
    this.#workers.startHearing().catch((error: unknown) => {
      console.error(error);
      this.#workers.send({ type: "hearing_failed" });
    });
  }

  #page({ voice, speaker }: Sound): Page {
    return {
      show: (json) => {
        const { languages, ...changes } = JSON.parse(json) as Shown;
        this.#follow(languages ? { ...changes, languages: named(languages) } : changes);
      },
      trouble: (name, present) => {
        if (name === "crashed") this.#stop(name);
        else if (present) this.#raise(name);
        else this.#clear(name);
        if (name === "storage_cleared" && this.#workers.ready) this.#downloadAgain();
      },
      has_files: (any) => {
        this.#hasFiles = any;
        this.#remember();
      },
      say: (...line) => voice.say(...line),
      play: (...sound) => speaker.play(...sound),
      hush: () => this.#sound?.hush(),
      load_sea: (sound) => void speaker.loadSea(sound),
      set_sea: (gain) => speaker.setSea(gain),
      offer: offerFile,
    };
  }

  async #play(): Promise<void> {
    const { troubles, settings } = this.#view;
    const sound = this.#sound;
    sound?.unlock();
    if (this.#stopped) {
      this.#sayOutsidePlay(troubles);
      return;
    }
    this.#show({ play: { ...STARTING, voiced: !settings.screen_reader } });
    void sound?.ring();
    this.#listen();
    if ("storage" in navigator) void navigator.storage.persist();
    await sound?.voice.listed;
    if (!this.#workers.ready) this.#sayOutsidePlay(troubles, "page_welcome");
    this.#followDevices(null);
    this.#workers.send({ type: "play" });
    for (const trouble of this.#view.troubles) this.#tell(trouble);
  }

  #listen(): void {
    this.#sound?.listen(this.#view.settings.interruption ?? true);
  }

  #retry(trouble: Trouble): void {
    if (trouble === "crashed") return location.reload();
    if (trouble === "second_tab") return void takeOverTab();
    if (trouble === "update_ready") return this.#view.play ? undefined : void update();
    this.#clear(trouble);
    if (trouble === "download_cut") this.#load();
    if (trouble === "no_voice") this.#workers.send({ type: "try_voice" });
    if (trouble.startsWith("microphone")) this.#listen();
    if (trouble === "hearing_failed") {
      this.#hearing = "downloaded";
      this.#startHearing();
    }
  }

  /** What the game's Python has to show. */
  #follow(changes: Partial<View>): void {
    const listened = needsMicrophone(this.#view);
    this.#show(changes);
    if (listened && !needsMicrophone(this.#view)) this.#sound?.stopListening();
    this.#startHearing();
    if (changes.settings) {
      this.#remember();
      this.#sound?.adjust(changes.settings.interruption ?? true);
    }
  }

  #followDevices(trouble: Trouble | null): void {
    if (!this.#sound) return;
    const { devices } = this.#sound;
    this.#workers.send({ type: "devices", devices });
    if (devices.microphone === "on") OF_THE_MICROPHONE.forEach((it) => this.#clear(it));
    if (trouble) this.#raise(trouble);
    const muted = this.#sound.microphone.taken && !devices.away;
    if (muted && !this.#muted) this.#raise("microphone_muted");
    if (this.#muted && !muted) this.#clear("microphone_muted");
    this.#muted = muted;
    this.#wakeLock.follow(this.#view.play !== null);
    this.#startHearing();
  }

  #remember(): void {
    const { language, settings } = this.#view;
    remember({ language, settings, has_files: this.#hasFiles });
  }

  #raise(trouble: Trouble): void {
    if (this.#view.troubles.includes(trouble)) return;
    this.#show({ troubles: [...this.#view.troubles, trouble] });
    if (STOPS_PLAY.includes(trouble) || !(this.#workers.ready && this.#view.play)) {
      this.#sayOutsidePlay([trouble]);
    }
    if (this.#view.play) this.#tell(trouble);
  }

  #clear(trouble: Trouble): void {
    this.#show({ troubles: this.#view.troubles.filter((other) => other !== trouble) });
  }

  /** In play only the game speaks, so that it knows which voice is its own. */
  #tell(trouble: Trouble): void {
    if (trouble !== "update_ready") this.#workers.send({ type: "tell", trouble });
  }

  /** A browser stays silent until the page has been touched. */
  #sayOutsidePlay(troubles: readonly Trouble[], ...before: string[]): void {
    const { language, lines, settings } = this.#view;
    const { voice = "", speed = 1, screen_reader } = settings;
    const text = [...before, ...troubles.map((it) => `page_trouble_${it}`)].map((id) => lines[id]);
    if (!screen_reader) void this.#sound?.voice.say(text.join(" "), language, voice, speed, 1);
  }

  #stop(trouble: Trouble, error?: unknown): void {
    if (error) console.error(error);
    if (this.#stopped) return;
    this.#workers.stop();
    this.#sound?.hush();
    this.#sound?.speaker.setSea(0);
    this.#sound?.stopListening();
    this.#show({ play: null, check: null, logbook: null });
    this.#raise(trouble);
  }

  #show(changes: Partial<View>): void {
    this.#view = { ...this.#view, ...changes };
    this.#wakeLock.follow(this.#view.play !== null);
    this.render(this.#view);
  }
}

function needsMicrophone({ play, check }: View): boolean {
  return (
    play !== null || ["speaking", "loading", "asking", "listening"].includes(check?.step ?? "")
  );
}

/** Each language by its own name. A family's pack may bring one that the page lacks. */
function named(languages: readonly string[]): Option[] {
  const name = (code: string) => new Intl.DisplayNames(code, { type: "language" }).of(code);
  return languages.map((value) => ({
    value,
    label: LINES[value]?.page_language ?? name(value) ?? value,
  }));
}

function systemLanguage(): string {
  const wishes = navigator.languages.map((tag) => tag.split("-")[0] ?? "");
  return wishes.find((code) => code in LINES) ?? "en";
}
