/** The game's sounds, a pack's recordings and the sea. */

import type { Bytes } from "../bridge";
import { wait } from "../time";

const PEAK = 0.5; // For a family's own recordings. The game's are balanced already.
const SWELL = 0.25; // Seconds.
const OVERDUE = 2; // Seconds. A context that the system has suspended never ends a sound.

export class Speaker {
  /** By the system, for a call, an alarm or Siri. One that has yet to start is not stopped. */
  stopped = false;
  #context: AudioContext;
  #sea: { source: AudioBufferSourceNode; volume: GainNode } | null = null;
  #seaGain = 0;
  #playing: AudioBufferSourceNode | null = null;
  #hushes = 0;

  constructor(private readonly changed: () => void) {
    this.#context = this.#newContext();
  }

  get context(): AudioContext {
    return this.#context;
  }

  resume(): void {
    if (this.#context.state === "suspended") this.#context.resume().catch(() => undefined);
  }

  /** On iOS a context that was interrupted may never sound again. */
  renew(): void {
    this.#context.onstatechange = null;
    this.#context.close().catch(() => undefined);
    [this.#context, this.stopped] = [this.#newContext(), false];
    this.resume();
    if (this.#sea) this.#loop(this.#sea.source.buffer);
  }

  /** Ends once the sound has left the speaker, which over Bluetooth is much later than it is sent. */
  async play(sound: Bytes, gain: number, balanced: boolean, ready?: unknown): Promise<boolean> {
    const hushes = this.#hushes;
    const [buffer] = await Promise.all([this.#decode(sound), ready]);
    if (!buffer || hushes !== this.#hushes || this.stopped) return false;
    const context = this.#context;
    const source = (this.#playing = new AudioBufferSourceNode(context, { buffer }));
    const volume = new GainNode(context, { gain: balanced ? gain : gain * lift(buffer) });
    source.connect(volume).connect(context.destination);
    source.start();
    const ended = new Promise<boolean>((resolve) => (source.onended = () => resolve(true)));
    const overdue = wait(1000 * (buffer.duration + OVERDUE)).then(() => false);
    const played = await Promise.race([ended, overdue]);
    await wait(1000 * context.outputLatency || 0);
    source.stop();
    volume.disconnect();
    return played;
  }

  hush(): void {
    this.#hushes++;
    this.#playing?.stop();
  }

  async loadSea(sound: Bytes): Promise<void> {
    this.#loop(await this.#decode(sound));
  }

  setSea(gain: number): void {
    this.#seaGain = gain;
    this.#sea?.volume.gain.setTargetAtTime(gain, this.#context.currentTime, SWELL);
  }

  #newContext(): AudioContext {
    const context = new AudioContext();
    context.onstatechange = () => {
      this.stopped = context.state !== "running";
      this.resume(); // After Siri or an alarm, Safari leaves that to the page.
      this.changed();
    };
    return context;
  }

  #loop(buffer: AudioBuffer | null): void {
    this.#sea?.source.stop();
    const source = new AudioBufferSourceNode(this.#context, { buffer, loop: true });
    const volume = new GainNode(this.#context, { gain: 0 });
    source.connect(volume).connect(this.#context.destination);
    source.start();
    this.#sea = { source, volume };
    this.setSea(this.#seaGain);
  }

  #decode(sound: Bytes): Promise<AudioBuffer | null> {
    return this.#context.decodeAudioData(sound.buffer).catch(() => null);
  }
}

function lift(buffer: AudioBuffer): number {
  const peak = buffer.getChannelData(0).reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return PEAK / Math.max(peak, PEAK / 20);
}
