/** The large files, which the page downloads itself so that it can show progress. */

/** Each file's address, by its name. */
export type Addresses = Readonly<Record<string, string>>;

// Browsers refuse these under any other type, and hosts do not all know them.
const TYPES: Readonly<Record<string, string>> = {
  css: "text/css",
  js: "text/javascript",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};

/** The page and the service worker fill the same cache. */
export function cacheName(scope: string): string {
  return `isla-voice ${scope}`;
}

export function isOutOfRoom(error: unknown): boolean {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

export function typeOf(path: string): string | undefined {
  return TYPES[path.split(".").at(-1) ?? ""];
}

/** With the content type that its address calls for, whichever the host gave it. */
export function typed(url: string, response: Response): Response {
  const type = typeOf(new URL(url).pathname);
  // A copy would cost the browser its compiled code, so one that is right is left alone.
  if (!type || !response.ok || response.headers.get("Content-Type")?.startsWith(type))
    return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

export function address(files: Addresses, name: string): string {
  const url = files[name];
  if (url === undefined) throw new Error(`The build left out ${name}.`);
  return url;
}

/**
 * Frees a large array now. Left to the collector, several would be in memory at once. It is posted
 * to nobody, since `transfer(0)` frees nothing that one of Chromium's own functions has handled.
 */
export function release({ buffer }: ArrayBufferView): void {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(buffer, [buffer]);
  port1.close();
  port2.close();
}

/**
 * Makes a worker's `fetch` look in the cache, as the runtimes use it for their own files. On a first
 * visit no service worker is there yet to do so.
 */
export function fetchFromCache(): void {
  const network = fetch.bind(globalThis);
  globalThis.fetch = async (address, options) => {
    const request = new Request(address, options);
    const kept = isSecureContext ? await caches.match(request).catch(() => undefined) : undefined;
    return typed(request.url, kept ?? (await network(request)));
  };
}

/** Its content, after going through `filter` if there is one. */
export async function stored(
  files: Addresses,
  name: string,
  filter?: DecompressionStream,
): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(address(files, name));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  // By way of a blob, whose size is known, the browser makes one copy and not two.
  const content = filter ? new Response(response.body?.pipeThrough(filter)) : await response.blob();
  return new Uint8Array(await content.arrayBuffer());
}
