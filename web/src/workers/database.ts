/** The family's files in IndexedDB, each under its path in the game's home folder. */

import { openDB, type IDBPDatabase } from "idb";
import type { Page } from "../bridge";
import { isOutOfRoom } from "../stored";
import { wait } from "../time";

type Connection = IDBPDatabase<{ files: { key: string; value: Uint8Array } }>;
type File = [path: string, content: Uint8Array];

// Milliseconds before each new try. Safari drops its connection while an app is in the background.
const RETRIES = [0, 250, 1000];

export class Database {
  #connection: Promise<Connection> | undefined;
  #trouble: "storage_full" | "storage_failed" | null = null;
  #mayHoldUnreadFiles = true;

  /** `cleared` is called when the browser has deleted files that were stored. */
  constructor(
    private readonly page: Pick<Page, "trouble" | "has_files">,
    private hasFiles: boolean,
    private readonly cleared: () => void,
  ) {}

  /** Undefined if they cannot be read. */
  read(): Promise<File[] | undefined> {
    return this.#use(async (connection) => {
      const { store } = connection.transaction("files");
      const [paths, contents] = await Promise.all([store.getAllKeys(), store.getAll()]);
      this.#mayHoldUnreadFiles = false;
      this.#note(paths.length > 0);
      return contents.map((content, place): File => [paths[place] ?? "", content]);
    });
  }

  /** All or nothing, and never over what could not be read. True once it would outlast a flat battery. */
  async write(changed: File[], removed: string[]): Promise<boolean> {
    const written = await this.#use(async (connection) => {
      this.#mayHoldUnreadFiles &&= (await connection.count("files")) > 0;
      if (this.#mayHoldUnreadFiles) throw new Error("The stored files were never read.");
      const transaction = connection.transaction("files", "readwrite", { durability: "strict" });
      await Promise.all([
        transaction.done,
        ...removed.map((path) => transaction.store.delete(path)),
        ...changed.map(([path, content]) => transaction.store.put(content, path)),
      ]).catch((error: unknown) => {
        throw transaction.error ?? error; // Each request says only that it was aborted.
      });
      if (changed.length) this.#note(true);
      return true;
    });
    return written ?? false;
  }

  /** Once the crew has been told of a trouble, play no longer waits for more tries. */
  async #use<T>(work: (connection: Connection) => Promise<T>): Promise<T | undefined> {
    const retries = this.#trouble ? [] : [...RETRIES];
    for (;;) {
      const connection = (this.#connection ??= this.#open());
      try {
        const result = await work(await connection);
        this.#report(null);
        return result;
      } catch (error) {
        this.#connection = undefined;
        connection.then((stale) => stale.close()).catch(() => undefined);
        const delay = retries.shift();
        if (delay === undefined || isOutOfRoom(error)) {
          this.#report(isOutOfRoom(error) ? "storage_full" : "storage_failed");
          return undefined;
        }
        await wait(delay);
      }
    }
  }

  /** A connection that ends proves nothing. A database that has to be made again was cleared. */
  async #open(): Promise<Connection> {
    const found = { empty: false };
    const connection: Connection = await openDB("isla-voice", 1, {
      upgrade: (database) => {
        database.createObjectStore("files");
        found.empty = true;
      },
      terminated: () => {
        this.#connection = undefined;
        if (!this.#trouble) void this.#use((again) => again.count("files"));
      },
    });
    if (found.empty && this.hasFiles) {
      this.#note(false);
      this.page.trouble("storage_cleared", true);
      this.cleared();
    }
    return connection;
  }

  #note(hasFiles: boolean): void {
    this.hasFiles = hasFiles;
    this.page.has_files(hasFiles);
  }

  #report(trouble: "storage_full" | "storage_failed" | null): void {
    if (trouble === this.#trouble) return;
    if (this.#trouble) this.page.trouble(this.#trouble, false);
    if (trouble) this.page.trouble(trouble, true);
    this.#trouble = trouble;
  }
}
