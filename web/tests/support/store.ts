/** The page's database. This is sent to the page as text, and runs there. */

/** Each file's text, by its path. */
export type Files = Record<string, string>;

/** All that it holds, once those given have been added. */
export async function storedFiles(added: Files = {}): Promise<Files> {
  const result = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
  const opening = indexedDB.open("isla-voice", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await result(opening);
  const store = database.transaction("files", "readwrite").objectStore("files");
  for (const [path, text] of Object.entries(added)) store.put(new TextEncoder().encode(text), path);
  const [paths, contents] = await Promise.all([
    result(store.getAllKeys() as IDBRequest<string[]>),
    result(store.getAll() as IDBRequest<Uint8Array[]>),
  ]);
  await new Promise((resolve) => (store.transaction.oncomplete = resolve));
  database.close();
  return Object.fromEntries(
    paths.map((path, place) => [path, new TextDecoder().decode(contents[place])]),
  );
}
