// IndexedDB, as promises.

/** Several sites may share one host. */
export const SITE = `hexsheet ${location.pathname.replace(/index\.html$/, "")}`;

export function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((done, fail) =>
    Object.assign(request, {
      onsuccess: () => done(request.result),
      onerror: () => fail(request.error),
    }),
  );
}

export class Database<Table extends string> {
  private opened: Promise<IDBDatabase> | undefined;

  constructor(
    private readonly name: string,
    private readonly tables: Table[],
  ) {}

  /** Gives what `work` gives, once all that it wrote is stored. */
  async use<T>(
    table: Table,
    work: (store: IDBObjectStore) => Promise<T>,
    mode: IDBTransactionMode = "readwrite",
  ): Promise<T> {
    const database = await (this.opened ??= this.open());
    const transaction = database.transaction(table, mode);
    const stored = new Promise((oncomplete, onabort) =>
      Object.assign(transaction, { oncomplete, onabort }),
    );
    const [given] = await Promise.all([
      work(transaction.objectStore(table)),
      stored,
    ]);
    return given;
  }

  /** Nothing, if the browser refuses storage. */
  get<T>(table: Table, key: string): Promise<T | undefined> {
    const read = (store: IDBObjectStore): Promise<T> => result(store.get(key));
    return this.use(table, read, "readonly").catch(() => undefined);
  }

  all<T>(table: Table): Promise<T[]> {
    const read = (store: IDBObjectStore): Promise<T[]> =>
      result(store.getAll());
    return this.use(table, read, "readonly").catch(() => []);
  }

  async put(table: Table, key: string, value: unknown): Promise<void> {
    await this.use(table, (store) => result(store.put(value, key)));
  }

  async remove(table: Table, key: string): Promise<void> {
    await this.use(table, (store) => result(store.delete(key)));
  }

  private async open(): Promise<IDBDatabase> {
    const opening = indexedDB.open(this.name, 1);
    opening.onupgradeneeded = () =>
      this.tables.forEach((table) => opening.result.createObjectStore(table));
    return result(opening);
  }
}

/**
 * The storage that answers at once, and may be refused or full. It is given by name, since a browser
 * that refuses it throws as soon as it is asked for.
 */
export function withStorage<T>(
  name: "localStorage" | "sessionStorage",
  work: (storage: Storage) => T,
): T | null {
  try {
    return work(window[name]);
  } catch {
    return null;
  }
}
