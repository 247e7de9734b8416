/** Runs the listener's network and Whisper. What their numbers mean is worked out in Python. */

import { expose, transfer } from "comlink";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { address, fetchFromCache, release, stored, type Addresses } from "../stored";

type Samples = Float32Array;
type Sessions = Record<"encoder" | "projector" | "decoder", InferenceSession>;

const AS_WRITTEN = { graphOptimizationLevel: "disabled" } as const; // The optimiser takes memory.

let listener: InferenceSession;
let sessions: Sessions;
const sounds = new Map<string, InferenceSession.ReturnType>();

async function open(files: Addresses, name: string): Promise<InferenceSession> {
  const path = `${name}.weights`;
  const data = await stored(files, path);
  const session = await InferenceSession.create(await stored(files, `${name}.onnx`), {
    externalData: [{ path, data }],
    ...AS_WRITTEN,
  });
  release(data);
  return session;
}

function matrix(values: Samples, rows: number): Tensor {
  return new Tensor(values, [rows, values.length / rows]);
}

async function run(session: InferenceSession, features: Samples, bands: number): Promise<Samples> {
  const [output] = Object.values(await session.run({ features: matrix(features, bands) }));
  release(features);
  const values = output?.data as Samples;
  return transfer(values, [values.buffer]);
}

const inference = {
  async load(files: Addresses): Promise<void> {
    // Threads need headers that a static host cannot set, and have run iPhones out of memory.
    env.wasm.numThreads = 1;
    env.wasm.wasmPaths = {
      mjs: address(files, "ort-wasm-simd-threaded.js"),
      wasm: address(files, "ort-wasm-simd-threaded.wasm"),
    };
    const model = await stored(files, "listener.onnx");
    listener = await InferenceSession.create(model, AS_WRITTEN);
    release(model);
  },

  listen: (features: Samples, bands: number) => run(listener, features, bands),

  async loadWhisper(files: Addresses): Promise<void> {
    sessions = {
      decoder: await open(files, "decoder"),
      encoder: await open(files, "encoder"),
      projector: await open(files, "projector"),
    };
  },

  encode: (features: Samples, bands: number) => run(sessions.encoder, features, bands),

  /** Keep a sound under a name, ready for any number of decodings. */
  async project(name: string, encoded: Samples, steps: number): Promise<void> {
    for (const { data } of Object.values(sounds.get(name) ?? {})) release(data as Samples);
    sounds.set(name, await sessions.projector.run({ encoded: matrix(encoded, steps) }));
    release(encoded);
  },

  async decode(name: string, inputs: [string, Int32Array][]): Promise<Record<string, unknown>> {
    const tensors = Object.fromEntries(inputs.map(([key, values]) => [key, new Tensor(values)]));
    const outputs = await sessions.decoder.run({ ...sounds.get(name), ...tensors });
    return Object.fromEntries(Object.entries(outputs).map(([key, { data }]) => [key, data]));
  },
};

export type Inference = typeof inference;
fetchFromCache();
expose(inference);
