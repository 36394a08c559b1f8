// Keeping the work in the browser, so that it outlives a closed tab. Where storage is refused, nothing is kept.
import type { Files } from "./types";

/** Several sites may share one host. */
const NAME = `hexsheet ${location.pathname.replace(/index\.html$/, "")}`;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((done, fail) =>
    Object.assign(request, {
      onsuccess: () => done(request.result),
      onerror: fail,
    }),
  );
}

async function store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await result(opening))
    .transaction("files", mode)
    .objectStore("files");
}

export function keptText(text?: string): string | null {
  try {
    if (text !== undefined) localStorage.setItem(NAME, text);
    return localStorage.getItem(NAME);
  } catch {
    return null;
  }
}

export async function keptFiles(): Promise<Files> {
  const all = await store("readonly")
    .then((files) => result(files.getAll()))
    .catch(() => []);
  return new Map(all as [string, ArrayBuffer][]);
}

export async function keepFile(
  name: string,
  bytes: ArrayBuffer,
): Promise<void> {
  await store("readwrite")
    .then((files) => result(files.put([name, bytes], name)))
    .catch(() => undefined);
}
