/** Starts Pyodide. */

import type { Lockfile, loadPyodide, PyodideAPI } from "pyodide";
import { info } from "../../node_modules/pyodide/pyodide-lock.json";
import { address, type Addresses } from "../stored";

interface Runtime {
  default: NonNullable<Parameters<typeof loadPyodide>[0]>["createPyodideModule"];
}

export async function startPython(files: Addresses, maxTouchPoints: number): Promise<PyodideAPI> {
  // WebAssembly's garbage collection crashes iOS 18, so Pyodide does without it there: 314.0.8 no
  // longer does. As it is imported, it tells an iPad from a Mac by this, which a worker lacks.
  Object.assign(navigator, { maxTouchPoints });
  const [pyodide, runtime] = await Promise.all([
    import("pyodide"),
    import(/* @vite-ignore */ address(files, "pyodide.asm.js")) as Promise<Runtime>,
  ]);
  return Promise.race([
    failedInstantiation(),
    pyodide.loadPyodide({
      indexURL: new URL(".", address(files, "pyodide.asm.wasm")).href,
      stdLibURL: address(files, "stdlib.zip"),
      stderr: console.error,
      env: { PYDANTIC_DISABLE_PLUGINS: "1" }, // Looking for them is slow.
      createPyodideModule: runtime.default,
      lockFileContents: { info, packages: {} } as Lockfile,
    }),
  ]);
}

/** Pyodide only logs this, and then waits for ever. */
function failedInstantiation(): Promise<never> {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiate(...given);
      instance.catch(reject);
      return instance;
    };
  });
}
