/**
 * What real phones do, by their browsers' sources and bug reports. Each function is sent to the page
 * or to its workers as text, so it can use only its own arguments and the globals there.
 */

declare global {
  /** In a worker. So many of the next connections then fail. */
  var dropDatabase: (failures: number) => void;
}

// Safari, in the page.

export function isApple(standalone: boolean): void {
  Object.defineProperties(navigator, {
    standalone: { value: standalone },
    maxTouchPoints: { value: 5 },
  });
}

/** SpeechSynthesis::speak. */
export function speaksOnlyAfterATap(): void {
  let [allowed, tapping] = [false, false];
  addEventListener("click", () => (tapping = true), { capture: true });
  addEventListener("click", () => (tapping = false));
  system.onSpeak.push(() => {
    allowed ||= tapping;
    return allowed ? undefined : "";
  });
}

/** mapSpeechRateToPlatformRate. That the top speed is four times the usual is an estimate. */
export function reachesTopSpeedAtTwo(): void {
  system.speedAt = (rate) => (rate < 1 ? rate : 1 + 3 * (Math.min(rate, 2) - 1));
}

/** WebKit 218815 and 325274. Some report that only a reload brings the audio back. */
export function voiceTakesTheAudio(forGood: boolean): void {
  system.onSpeak.push(() => {
    setTimeout(() => {
      system.audioIsTaken ||= forGood;
      for (const context of system.contexts) system.hold(context, "interrupted");
      for (const track of system.tracks) system.mute(track, true);
    });
    return undefined;
  });
}

/** Safari 27's release notes, 46151521. */
export function cancelTakesTheNextLine(): void {
  let cancelled = -Infinity;
  const cancel = speechSynthesis.cancel.bind(speechSynthesis);
  speechSynthesis.cancel = () => {
    cancelled = performance.now();
    cancel();
  };
  system.onSpeak.push(() => (performance.now() - cancelled < 200 ? "" : undefined));
}

/** A call comes as a banner, so the page stays in view. AudioContext::mayResumePlayback ends it. */
export function callsLeaveTheAudioSuspended(): void {
  let busy = false;
  system.onSpeak.push(() => (busy ? "audio-busy" : undefined));
  system.call = (ringing) => {
    system.audioIsTaken = busy = ringing;
    for (const track of system.tracks) system.mute(track, ringing);
    for (const context of system.contexts) system.hold(context, ringing ? "interrupted" : null);
    if (ringing) system.stopSpeech("interrupted");
  };
}

/** Web Audio obeys the switch, but for these two sessions. One of them cannot record. */
export function silentSwitchIsOn(): void {
  const session = (navigator.audioSession = { type: "auto" } as Navigator["audioSession"]);
  const recording = () => system.tracks.some((track) => track.readyState === "live");
  globalThis.AudioBufferSourceNode = class extends AudioBufferSourceNode {
    override start() {
      if (session?.type === "auto" && !recording()) system.lost.push("a sound");
      super.start();
    }
  };
  const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = (constraints) =>
    session?.type === "playback"
      ? Promise.reject(new DOMException("", "InvalidStateError"))
      : getUserMedia(constraints);
}

/** Unless it is asked for its own, an iPhone records through Bluetooth. */
export function prefersTheCarsMicrophone(): void {
  const { mediaDevices } = navigator;
  const labels = ["Car kit", "iPhone Microphone"];
  mediaDevices.enumerateDevices = () =>
    Promise.resolve(
      labels.map((label) => ({ kind: "audioinput", label, deviceId: label }) as MediaDeviceInfo),
    );
  const getUserMedia = mediaDevices.getUserMedia.bind(mediaDevices);
  mediaDevices.getUserMedia = async (constraints) => {
    const { deviceId, ...audio } = constraints?.audio as { deviceId?: { exact: string } };
    const stream = await getUserMedia({ audio });
    const label = { value: deviceId?.exact ?? labels[0] };
    for (const track of stream.getTracks()) Object.defineProperty(track, "label", label);
    return stream;
  };
}

/** WebKit 236943. The family closes the first share sheet without saving. */
export function savesFilesOnlyBySharing(): void {
  let sheets = 0;
  HTMLAnchorElement.prototype.click = () => undefined;
  navigator.share = (data) => {
    const refusal = navigator.userActivation.isActive ? "AbortError" : "NotAllowedError";
    if (!sheets++ || refusal !== "AbortError") return Promise.reject(new DOMException("", refusal));
    system.shared.push(...(data?.files ?? []));
    return Promise.resolve();
  };
}

// Safari, in a worker.

/** WebKit 293113. */
export function crashesOnWasmGc(): void {
  const check = (code: Uint8Array) => {
    // Pyodide's two uses are modules of a few hundred bytes, with the instruction ref.test.
    const uses = code.length < 1000 && code.some((it, at) => it === 0xfb && code[at + 1] === 0x14);
    if (uses) reportError(new Error("WebAssembly's garbage collection crashed the page."));
  };
  const { compile } = WebAssembly;
  WebAssembly.compile = (code) => (check(code as Uint8Array), compile(code));
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [code]: Uint8Array<ArrayBuffer>[]) => {
      if (code) check(code);
      return new Module(code ?? new Uint8Array());
    },
  });
}

/** An iPad calls itself a Mac. */
export function isMacIntel(): void {
  Object.defineProperty(navigator, "platform", { value: "MacIntel" });
}

/** onnxruntime 22086. The limit of 1 GB is an estimate. */
export function refusesLargeSharedMemory(): void {
  WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct: (Memory, [size]: [WebAssembly.MemoryDescriptor]) => {
      if (size.shared && (size.maximum ?? 0) > 2 ** 14) throw new RangeError("Out of memory");
      return new Memory(size);
    },
  });
}

/** "Connection to Indexed Database server lost". A worker's name is how many fail at its start. */
export function dropsItsDatabase(): void {
  let failures = Number(self.name);
  const requests: IDBOpenDBRequest[] = [];
  const open = indexedDB.open.bind(indexedDB);
  indexedDB.open = (...named) => {
    if (failures-- > 0) throw new DOMException("", "UnknownError");
    const request = open(...named);
    request.addEventListener("success", () => requests.push(request));
    return request;
  };
  globalThis.dropDatabase = (next) => {
    failures = next;
    for (const { result } of requests.splice(0)) {
      result.close();
      result.dispatchEvent(new Event("close"));
    }
  };
}

/** In the page, for `dropsItsDatabase`. */
export function databaseFailsAtTheStart(failures: number): void {
  globalThis.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, { ...options, name: String(failures) });
    }
  };
}

// Android, in the page.

/** tts_android.cc calls each language that the engine could fetch a local voice. */
export function listsAVoiceThatIsMissing(name: string): void {
  system.onSpeak.push(({ voice }) => (voice?.name === name ? "synthesis-failed" : undefined));
}

export function listsVoicesLateAndSilently(): void {
  const voices = system.voices.splice(0);
  setTimeout(() => system.voices.push(...voices), 1000);
}

/** Firefox reports a line that was stopped as ended: see its SpeechSynthesisService. */
export function callsCoverThePage(speech: "end" | "interrupted"): void {
  system.call = (ringing) => {
    if (ringing) system.stopSpeech(speech);
    system.hide(ringing);
    for (const track of system.tracks) system.mute(track, ringing);
  };
}
