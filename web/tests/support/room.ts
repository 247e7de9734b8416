/** A private sound server, with a real speaker, a real microphone and the system's own voices. */

import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";

const RATE = 16_000;
const RAW = ["--raw", "--format=float32le", "--channels=1", `--rate=${RATE}`];
const AUDIBLE = 0.01;

export class Room {
  // A socket's path must be short.
  readonly folder = mkdtempSync(join(tmpdir(), "room"));
  /** A program that is given this finds these servers, and no others. */
  readonly environment = {
    ...process.env,
    PULSE_SERVER: `unix:${this.folder}/pulse`,
    PULSE_RUNTIME_PATH: this.folder,
    PULSE_STATE_PATH: this.folder,
    PULSE_COOKIE: join(this.folder, "cookie"),
    SPEECHD_ADDRESS: `unix_socket:${this.folder}/speech`,
    XDG_RUNTIME_DIR: this.folder,
  };
  readonly #children: ChildProcess[] = [];

  async start(): Promise<this> {
    const sink = "load-module module-null-sink rate=48000 channels=1 norewinds=1 sink_name=";
    const script = this.#write("server.pa", [
      `${sink}speaker`,
      `${sink}mic`,
      "load-module module-remap-source master=mic.monitor source_name=microphone",
      `load-module module-cli-protocol-unix socket=${this.folder}/cli`,
      "set-default-sink speaker",
      "set-default-source microphone",
      `load-module module-native-protocol-unix auth-anonymous=1 socket=${this.folder}/pulse`,
    ]);
    this.#spawn("pulseaudio", "-nF", script, "--exit-idle-time=-1", "--use-pid-file=no");
    await this.#opened("pulse");

    await this.#keepFewVoices();
    this.#write("speechd.conf", [
      'AudioOutputMethod "pulse"',
      'AddModule "espeak-ng" "sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"',
    ]);
    const places = ["-C", this.folder, "-L", this.folder, "-P", join(this.folder, "pid")];
    const data = `ESPEAK_DATA_PATH=${this.folder}`;
    this.#spawn(
      "env",
      data,
      "speech-dispatcher",
      "-s",
      "-t",
      "0",
      "-S",
      `${this.folder}/speech`,
      ...places,
    );
    await this.#opened("speech");
    this.#hiss();
    return this;
  }

  stop(): void {
    for (const child of this.#children.reverse()) child.kill("SIGKILL");
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  /** From now on the microphone hears the speaker. */
  async echo(): Promise<void> {
    const route = ["source=speaker.monitor", "sink=mic", "latency_msec=60", "adjust_time=0"];
    await this.#run("pactl", "load-module", "module-loopback", ...route);
  }

  /** Ends what the browser is recording, as a headset does when it goes out of range. */
  async cutMicrophone(): Promise<void> {
    const streams = await this.#run("pactl", "list", "short", "source-outputs");
    const kills = [...streams.matchAll(/^(\d+).*protocol-native/gm)].map(
      ([, stream = ""]) => `kill-source-output ${stream}\n`,
    );
    await once(connect(join(this.folder, "cli")).end(kills.join("")).resume(), "close");
  }

  async mute(muted: boolean): Promise<void> {
    await this.#run("pactl", "set-source-mute", "microphone", String(Number(muted)));
  }

  async rehearse(...phrases: string[]): Promise<void> {
    await this.#run("python", join(import.meta.dirname, "crew.py"), this.folder, ...phrases);
  }

  /** A rehearsed phrase, in synthetic speech. Each take is another speaker's. */
  async say(phrase: string, take = 0): Promise<void> {
    const file = join(this.folder, `${phrase}-${take}`);
    await once(this.#spawn("pacat", "-d", "mic", "--latency-msec=60", ...RAW, file), "exit");
  }

  /** A list that grows by the time of each hundredth of a second in which a device sounds. */
  async tap(device: "speaker" | "mic"): Promise<number[]> {
    const times: number[] = [];
    const { stdout } = this.#spawn("parec", "-d", `${device}.monitor`, "--latency-msec=10", ...RAW);
    stdout.on("data", (block: Buffer) => {
      const samples = new Float32Array(new Uint8Array(block).buffer, 0, block.length >> 2);
      if (samples.some((sample) => Math.abs(sample) > AUDIBLE)) times.push(performance.now());
    });
    await once(stdout, "data");
    return times;
  }

  /** With its variants eSpeak has 13,000 voices, which Chromium goes through for each sentence. */
  async #keepFewVoices(): Promise<void> {
    const data = (await this.#run("espeak-ng", "--version")).split("Data at:")[1]?.trim() ?? "";
    const filter = (path: string) => !/\/voices\/.|_dict$/.test(path) || path.endsWith("en_dict");
    cpSync(data, join(this.folder, "espeak-ng-data"), { recursive: true, filter });
  }

  /** No real microphone is silent, or centred. */
  #hiss(): void {
    const noise = Float32Array.from({ length: RATE }, () => 0.002 + 0.003 * (Math.random() - 0.5));
    const { stdin } = this.#spawn("pacat", "-d", "mic", "--latency-msec=200", ...RAW);
    const feed = (error?: Error | null) => error ?? stdin.write(new Uint8Array(noise.buffer), feed);
    stdin.on("error", () => undefined);
    feed();
  }

  #write(name: string, lines: string[]): string {
    writeFileSync(join(this.folder, name), lines.join("\n") + "\n");
    return join(this.folder, name);
  }

  async #opened(socket: string): Promise<void> {
    await expect.poll(() => existsSync(join(this.folder, socket)), { timeout: 60_000 }).toBe(true);
  }

  #spawn(command: string, ...words: string[]) {
    const child = spawn(command, words, {
      env: this.environment,
      stdio: ["pipe", "pipe", "ignore"],
    });
    this.#children.push(child);
    return child;
  }

  async #run(command: string, ...words: string[]): Promise<string> {
    return (await promisify(execFile)(command, words, { env: this.environment })).stdout;
  }
}
