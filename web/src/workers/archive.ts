/** The packages of `build/compile.py`. The browser inflates them far sooner than Python would. */

import type { PyodideAPI } from "pyodide";
import type { Bytes } from "../bridge";
import { release, stored, type Addresses } from "../stored";

/** Pyodide's own has no types without Emscripten's. */
interface FileSystem {
  lookupPath(path: string): { node: { contents: Bytes } };
  unlink(path: string): void;
  mkdirTree(path: string): void;
  writeFile(path: string, content: Bytes, options: { canOwn: boolean }): void;
}

const SITE_PACKAGES = "/lib/python3.14/site-packages";
const NEWLINE = 10;

export function unpack(files: Addresses, name: string): Promise<Bytes> {
  return stored(files, name, new DecompressionStream("gzip"));
}

/** The archive is used up. */
export function install({ FS }: { FS: FileSystem }, archive: Bytes): void {
  let at = archive.indexOf(NEWLINE) + 1;
  const index = JSON.parse(new TextDecoder().decode(archive.subarray(0, at))) as [string, number][];
  for (const [name, size] of index) {
    const path = `${SITE_PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, archive.slice(at, (at += size)), { canOwn: true });
  }
  release(archive);
}

/** Imports compiled modules, and deletes their files: the runtime keeps two copies of its own. */
export function importOnce(python: PyodideAPI, ...names: string[]): void {
  for (const name of names) {
    const { __file__: path } = python.pyimport(name) as { __file__: string };
    const FS = python.FS as FileSystem;
    release(FS.lookupPath(path).node.contents);
    FS.unlink(path);
  }
}
