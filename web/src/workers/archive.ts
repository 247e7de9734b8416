/** The packages of `build/compile.py`. The browser inflates them far sooner than Python would. */

import type { Bytes } from "../bridge";
import { stored, type Addresses } from "../stored";

/** Pyodide's own has no types without Emscripten's. */
interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, content: Bytes, options: { canOwn: boolean }): void;
}

const SITE_PACKAGES = "/lib/python3.14/site-packages";
const NEWLINE = 10;

export function unpack(files: Addresses, name: string): Promise<Bytes> {
  return stored(files, name, new DecompressionStream("gzip"));
}

/** Each file is a view of the archive, not a copy. */
export function install({ FS }: { FS: FileSystem }, archive: Bytes): void {
  let at = archive.indexOf(NEWLINE) + 1;
  const index = JSON.parse(new TextDecoder().decode(archive.subarray(0, at))) as [string, number][];
  for (const [name, size] of index) {
    const path = `${SITE_PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, archive.subarray(at, (at += size)), { canOwn: true });
  }
}
