/** Runs the game's Python, and gives it the ports of `frontends/browser/ports.py`. */

import { expose, wrap, type Remote } from "comlink";
import type { PyodideAPI } from "pyodide";
import { PAGE_METHODS, type Message, type Page, type Setup } from "../bridge";
import { fetchFromCache, release, stored, type Addresses } from "../stored";
import { importOnce, install, unpack } from "./archive";
import { Database } from "./database";
import type { Inference } from "./inference";
import { startPython } from "./python";

/** `App` in `frontends/browser/app.py`. */
interface App {
  receive(message: string, uploads?: unknown): void;
  hear(samples: unknown): void;
  fit_hearing(models: object, tables: unknown): Promise<void>;
  fit_whisper(tables: unknown): Promise<void>;
}

let python: PyodideAPI;
let app: App | undefined;
let inference: Remote<Inference>;

/** Lets Python call these methods with its own plain values, and get the like back. */
function port<T extends object>(target: T, names: readonly (keyof T)[]): object {
  const toJs = (value: unknown): unknown =>
    value instanceof python.ffi.PyProxy ? value.toJs({ create_pyproxies: false }) : value;
  const call =
    (name: keyof T) =>
    (...values: unknown[]) => {
      const given = values.map(toJs);
      const result = (target[name] as (...values: unknown[]) => unknown)(...given);
      if (!(result instanceof Promise)) return toPy(result);
      return result.then((answer: unknown) => {
        const copy = toPy(answer);
        for (const it of [...given, answer]) if (it instanceof Float32Array) release(it);
        return copy;
      });
    };
  return Object.fromEntries(names.map((name) => [name, call(name)]));
}

function toPy(value: unknown): unknown {
  return python.toPy(value);
}

/** Python keeps what it needs. JavaScript's hold on it must be dropped by hand. */
function drop(lent: unknown): void {
  (lent as { destroy(): void }).destroy();
}

function lend(value: unknown, use: (lent: unknown) => void): void {
  const lent = toPy(value);
  use(lent);
  drop(lent);
}

async function tables(files: Addresses, ...names: string[]): Promise<unknown> {
  const table = async (name: string) => [name, await stored(files, name)] as const;
  const read = await Promise.all(names.map(table));
  const copied = toPy(new Map(read));
  for (const [, content] of read) release(content);
  return copied;
}

const game = {
  async start(files: Addresses, page: Page, setup: Setup): Promise<void> {
    const [started, ...archives] = await Promise.all([
      startPython(files, setup.touch_points),
      unpack(files, "libraries.bin"),
      unpack(files, "game.bin"),
    ]);
    python = started;
    Object.assign(globalThis, { python }); // For the console, the tests and the benchmarks.
    for (const archive of archives) install(python, archive);
    python.runPython("import gc; gc.disable()"); // Nearly all that starting makes is kept.
    importOnce(python, "pydantic_core._pydantic_core");

    const database = new Database(page, setup.had_files, () =>
      game.receive({ type: "storage_lost" }),
    );
    const { launch } = python.pyimport("isla_voice.frontends.browser.app") as {
      launch: (page: object, database: object, setup: string) => Promise<App>;
    };
    const ports = [port(page, PAGE_METHODS), port(database, ["read", "write"])] as const;
    app = await launch(...ports, JSON.stringify(setup));
    python.runPython("gc.freeze(); gc.enable()");
  },

  async fitHearing(files: Addresses, endpoint: MessagePort): Promise<void> {
    inference = wrap<Inference>(endpoint);
    await inference.load(files); // One thing at a time, since loading doubles each for a moment.
    install(python, await unpack(files, "numpy.bin"));
    importOnce(python, "numpy._core._multiarray_umath", "numpy.linalg._umath_linalg");
    const models = port(inference, ["listen", "encode", "project", "decode"]);
    const copied = await tables(files, "listener.toml", "listener.npz", "silero.npz");
    await app?.fit_hearing(models, copied).finally(() => drop(copied));
  },

  async fitWhisper(files: Addresses): Promise<void> {
    await inference.loadWhisper(files);
    const copied = await tables(files, "vocabulary.json", "silence.npy");
    await app?.fit_whisper(copied).finally(() => drop(copied));
  },

  receive(message: Message): void {
    app?.receive(JSON.stringify(message));
  },

  /** Files that the family chose, each with its path. */
  upload(message: Message, uploads: [string, ArrayBuffer | undefined][]): void {
    const files = uploads.map(([path, content]) => [path, content && new Uint8Array(content)]);
    lend(files, (lent) => app?.receive(JSON.stringify(message), lent));
  },

  hear(samples: Float32Array): void {
    lend(samples, (lent) => app?.hear(lent));
  },
};

export type Game = typeof game;
fetchFromCache();
expose(game);
