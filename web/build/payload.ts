/** Adds Python, the game and the models to the site, and lists them in `virtual:payload`. */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadPyodide, version, type PyodideAPI } from "pyodide";
import type { PyBuffer } from "pyodide/ffi";
import type { Plugin } from "vite";

const WEB = join(import.meta.dirname, "..");
const PROJECT = join(WEB, "..");
const MODULE = "virtual:payload";
const MODELS_MEMORY = 2 ** 29; // Bytes. More than the whole page may use.
const WASM_PAGE = 2 ** 16;

type Files = Record<string, Uint8Array>;
type Folders = Record<"cache" | "wheels" | "whisper", string>;

export function sha256(content: Uint8Array | string, encoding: "hex" | "base64"): string {
  return createHash("sha256").update(content).digest(encoding);
}

export function payload(): Plugin {
  return {
    name: "payload",
    apply: "build",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    async load(id) {
      if (id !== `\0${MODULE}`) return null;
      const listing = Object.entries(await gather()).flatMap(([part, files]) =>
        Object.entries(files).map(([name, source]) => {
          const url = `payload/${sha256(source, "hex").slice(0, 12)}/${name}`;
          this.emitFile({ type: "asset", fileName: url, source });
          return { part, name, url, size: source.length, sha256: sha256(source, "base64") };
        }),
      );
      return `export default ${JSON.stringify(listing)}`;
    },
  };
}

async function gather(): Promise<Record<"game" | "hearing" | "whisper", Files>> {
  const folders = fetchFolders();
  const { stdlib, libraries, numpy, game } = await compile(folders);
  const installed = (path: string) => join(WEB, "node_modules", path);
  const runtime = installed("onnxruntime-web/dist/ort-wasm-simd-threaded");
  // Scripts end in .js, since many hosts give .mjs a type that no browser will run.
  return {
    game: {
      ...read(installed("pyodide/pyodide.asm.wasm")),
      "pyodide.asm.js": readFileSync(installed("pyodide/pyodide.asm.mjs")),
      "stdlib.zip": stdlib,
      "libraries.bin": libraries,
      "game.bin": game,
    },
    hearing: {
      "numpy.bin": numpy,
      "ort-wasm-simd-threaded.js": withLessMemory(readFileSync(`${runtime}.mjs`, "utf8")),
      ...read(
        `${runtime}.wasm`,
        join(folders.wheels, "silero.npz"),
        ...["onnx", "toml", "npz"].map((kind) => join(PROJECT, `models/listener.${kind}`)),
      ),
    },
    whisper: read(...readdirSync(folders.whisper).map((name) => join(folders.whisper, name))),
  };
}

/** ONNX Runtime reserves 4 GB, which an iPhone may refuse, and has no option for less. */
function withLessMemory(script: string): Uint8Array {
  const most = "maximum:65536,shared";
  if (!script.includes(most)) throw new Error("ONNX Runtime now makes its memory another way.");
  return Buffer.from(script.replace(most, `maximum:${MODELS_MEMORY / WASM_PAGE},shared`));
}

function read(...paths: string[]): Files {
  return Object.fromEntries(paths.map((path) => [basename(path), readFileSync(path)]));
}

function fetchFolders(): Folders {
  const printed = execFileSync("python", [join(WEB, "build/fetch.py")], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(printed) as Folders;
}

/** Starting Pyodide takes seconds, so what it packs is kept until its sources change. */
async function compile({ cache, wheels }: Folders) {
  const script = readFileSync(join(WEB, "build/compile.py"), "utf8");
  let python: PyodideAPI | undefined;

  async function packed(name: string, sources: string): Promise<Uint8Array> {
    const key = sha256(version + script + sources, "hex").slice(0, 12);
    const path = join(cache, `${name}-${key}`);
    if (existsSync(path)) return readFileSync(path);
    if (!python) {
      python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
      python.mountNodeFS("/project", PROJECT);
      python.mountNodeFS("/wheels", wheels);
      python.runPython(script);
    }
    const archive = (python.runPython(`${name}()`) as PyBuffer).toJs() as Uint8Array;
    for (const old of readdirSync(cache)) if (old.startsWith(`${name}-`)) rmSync(join(cache, old));
    writeFileSync(`${path}.new`, archive);
    renameSync(`${path}.new`, path);
    return archive;
  }

  return {
    stdlib: await packed("stdlib", ""),
    libraries: await packed("libraries", wheels),
    numpy: await packed("numpy", wheels),
    game: await packed("game", ["isla_voice", "content", "audio"].map(fingerprint).join()),
  };
}

function fingerprint(folder: string): string {
  return readdirSync(join(PROJECT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(py|toml|svg|flac)$/.test(name))
    .map((name) => name + sha256(readFileSync(join(PROJECT, folder, name)), "hex"))
    .join();
}
