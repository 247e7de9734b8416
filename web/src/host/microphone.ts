/** The microphone. Its sound goes to the game's worker, and nowhere else. */

import type { Devices } from "../bridge";
import captureUrl from "../workers/capture?worker&url";
import { IOS } from "../platform";

type State = Devices["microphone"];

export interface Wish {
  /** If not, leave is still asked for, and the track is then stopped. */
  open: boolean;
  /** That puts an Android phone in call mode, so it is asked for only when it is used. */
  cancelEcho: boolean;
  /** A car's own microphone would make its Bluetooth sound like a phone call. */
  builtIn: boolean;
}

interface Listener {
  sound(samples: Float32Array): void;
  changed(): void;
}

export class Microphone {
  state: State = "off";
  #wish: Wish | null = null;
  #source: MediaStreamAudioSourceNode | null = null;
  #opening: Promise<void> | null = null;
  readonly #captures = new WeakMap<AudioContext, Promise<AudioWorkletNode>>();

  constructor(
    private readonly speaker: { readonly context: AudioContext },
    private readonly listener: Listener,
  ) {}

  /** As it is during a phone call. */
  get muted(): boolean {
    return this.#source?.mediaStream.getTracks().some((track) => track.muted) ?? false;
  }

  /** One that has failed is tried again only by `reopen`, or after a time with no wish. */
  follow(wish: Wish | null): void {
    if (JSON.stringify(wish) === JSON.stringify(this.#wish)) return;
    this.#wish = wish;
    if (!wish || !isSecureContext) this.#close("off");
    else if (!wish.open && ["on", "closed"].includes(this.state)) this.#close("closed");
    else if (["off", "on", "closed"].includes(this.state)) void this.reopen();
  }

  /** With a new track. A request that is still waiting for the crew's leave serves as well. */
  async reopen(): Promise<void> {
    if (!this.#wish || !isSecureContext) return;
    const opening = (this.#opening ??= this.#open(this.#wish));
    if (["off", "refused", "missing"].includes(this.state)) this.#become("starting");
    await opening;
  }

  async #open(asked: Wish): Promise<void> {
    this.#release();
    setAudioSession("play-and-record");
    let [stream, state]: [MediaStream | null, State] = [null, "on"];
    try {
      stream = await request(asked);
      await this.#connect(stream);
    } catch (error) {
      if (stream) stop(stream);
      const refused = error instanceof DOMException && error.name === "NotAllowedError";
      state = refused ? "refused" : this.state === "starting" ? "missing" : "lost";
    }
    this.#opening = null;
    const wish = this.#wish; // It may have changed meanwhile.
    if (!wish) this.#close("off");
    else if (state !== "on") this.#close(state);
    else if (!wish.open) this.#close("closed");
    else if (wish.cancelEcho === asked.cancelEcho && wish.builtIn === asked.builtIn) {
      this.#become("on");
    } else await this.reopen();
  }

  async #connect(stream: MediaStream): Promise<void> {
    const { context } = this.speaker;
    if (!this.#captures.has(context)) this.#captures.set(context, this.#startCapture(context));
    const capture = await this.#captures.get(context)?.catch((error: unknown) => {
      this.#captures.delete(context);
      if (context === this.speaker.context) throw error;
    });
    if (!capture || context !== this.speaker.context) return this.#connect(stream);
    for (const track of stream.getTracks()) {
      track.onmute = track.onunmute = () => this.listener.changed();
      track.onended = () => this.#close("lost");
    }
    this.#source = context.createMediaStreamSource(stream);
    this.#source.connect(capture);
  }

  async #startCapture(context: AudioContext): Promise<AudioWorkletNode> {
    await context.audioWorklet.addModule(captureUrl);
    const mono = { channelCount: 1, channelCountMode: "explicit" } as const;
    const capture = new AudioWorkletNode(context, "capture", mono);
    capture.port.onmessage = ({ data }: MessageEvent<Float32Array>) => {
      if (this.#source) this.listener.sound(data);
    };
    capture.connect(context.destination); // It writes nothing, but Safari runs no other node.
    return capture;
  }

  #close(state: State): void {
    this.#release();
    if (!this.#opening) setAudioSession(this.#wish ? "playback" : "auto");
    this.#become(state);
  }

  #release(): void {
    this.#source?.disconnect();
    if (this.#source) stop(this.#source.mediaStream);
    this.#source = null;
  }

  #become(state: State): void {
    this.state = state;
    this.listener.changed();
  }
}

async function request({ cancelEcho, builtIn }: Wish): Promise<MediaStream> {
  const audio = { echoCancellation: cancelEcho, noiseSuppression: false, autoGainControl: false };
  const { mediaDevices } = navigator;
  const stream = await mediaDevices.getUserMedia({ audio });
  // On Android the choice of microphone would also move the sound, out of the car's speakers.
  if (!builtIn || !IOS) return stream;
  // Devices have names only once the crew has given leave.
  const own = (await mediaDevices.enumerateDevices()).find(
    ({ kind, label }) => kind === "audioinput" && /iPhone|iPad/.test(label),
  );
  if (!own || stream.getTracks().some(({ label }) => label === own.label)) return stream;
  stop(stream);
  return mediaDevices.getUserMedia({ audio: { ...audio, deviceId: { exact: own.deviceId } } });
}

/** Left to itself, an iPhone's silent switch mutes the game whenever the microphone is shut. */
function setAudioSession(type: NonNullable<Navigator["audioSession"]>["type"]): void {
  if (navigator.audioSession) navigator.audioSession.type = type;
}

function stop(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}
