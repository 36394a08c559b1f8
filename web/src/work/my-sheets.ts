// Every sheet that was changed or opened here, kept in the browser. A change goes at once into a
// journal in localStorage, which a closing tab cannot cut short, and from there into IndexedDB.
import { Database, SITE, result, withStorage } from "./database";
import type { Undoable } from "./undo";

/** Format 1 of kept work. */
export interface KeptSheet extends Undoable {
  format: 1;
  id: string;
  /** The last text that made a sheet, to show while this one does not. */
  lastGood: string;
  /** For each name of a picture or a font, the key of its bytes. */
  files: [name: string, key: string][];
  /** The columns and rows that it had before it took a shape that has none. */
  shelved: [key: string, value: string][];
  /** In milliseconds since 1970; 0 until it is first kept. */
  changed: number;
  /** The tab that changed it last. */
  writer: string;
  isDeleted: boolean;
}

export interface Thumbnail {
  /** Of the sheet, when this was made. */
  changed: number;
  title: string;
  url: string;
}

export const kept = new Database(`${SITE} sheets`, [
  "sheets",
  "files",
  "thumbnails",
]);
const JOURNAL = `${SITE} journal `;
const TAB = randomKey();
/** A deleted sheet can be restored for 30 days, in milliseconds. */
const GRACE = 30 * 24 * 3600 * 1000;

export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function newSheet(text: string): KeptSheet {
  return {
    format: 1,
    id: randomKey(),
    text,
    past: [],
    future: [],
    lastGood: "",
    files: [],
    shelved: [],
    changed: 0,
    writer: TAB,
    isDeleted: false,
  };
}

/**
 * If another tab has changed the sheet since this one read it, this one becomes a sheet of its own,
 * with a new `id`. Gives whether the browser has kept it.
 */
export async function keep(sheet: KeptSheet): Promise<boolean> {
  const known = sheet.changed;
  sheet.changed = Math.max(Date.now(), known + 1);
  sheet.writer = TAB;
  const entry = JSON.stringify({ sheet, known });
  const key = `${JOURNAL}${TAB} ${sheet.id}`;
  const isJournalled = withStorage("localStorage", (storage) => {
    storage.setItem(key, entry);
    return true;
  });
  try {
    await store(sheet, known);
  } catch {
    return isJournalled === true;
  }
  withStorage("localStorage", (storage) => {
    if (!isJournalled || storage.getItem(key) === entry)
      storage.removeItem(key);
  });
  return true;
}

function store(sheet: KeptSheet, known: number): Promise<void> {
  return kept.use("sheets", async (sheets) => {
    const stored = await result<KeptSheet | undefined>(sheets.get(sheet.id));
    if (stored && stored.writer !== sheet.writer && stored.changed > known)
      sheet.id = randomKey();
    else if (stored && stored.changed > sheet.changed) return;
    sheets.put(sheet, sheet.id);
  });
}

export async function mySheets(): Promise<KeptSheet[]> {
  return (await allSheets()).filter((sheet) => !sheet.isDeleted);
}

/** The newest first, with the deleted ones and whatever a closed tab left in the journal. */
export async function allSheets(): Promise<KeptSheet[]> {
  const unstored: KeptSheet[] = [];
  const entries = withStorage("localStorage", (storage) =>
    Object.entries<string>(storage),
  );
  for (const [key, entry] of entries ?? []) {
    if (!key.startsWith(JOURNAL)) continue;
    const { sheet, known } = JSON.parse(entry) as {
      sheet: KeptSheet;
      known: number;
    };
    await store(sheet, known).then(
      () => localStorage.getItem(key) === entry && localStorage.removeItem(key),
      () => unstored.push(sheet),
    );
  }
  const all = [...(await kept.all<KeptSheet>("sheets")), ...unstored];
  all.sort((a, b) => a.changed - b.changed);
  const newest = new Map(all.map((sheet) => [sheet.id, sheet]));
  return [...newest.values()].sort((a, b) => b.changed - a.changed);
}

/** Frees the room of sheets that were deleted a while ago, and of the files that only they had. */
export async function clearDeleted(): Promise<void> {
  const all = await kept.all<KeptSheet>("sheets");
  const isGone = (sheet: KeptSheet): boolean =>
    sheet.isDeleted && Date.now() - sheet.changed > GRACE;
  const staying = all.filter((sheet) => !isGone(sheet));
  const used = new Set(
    staying.flatMap(({ files }) => files.map(([, key]) => key)),
  );
  for (const { id, files } of all.filter(isGone)) {
    for (const [, key] of files)
      if (!used.has(key)) await kept.remove("files", key);
    await kept.remove("thumbnails", id);
    await kept.remove("sheets", id);
  }
}
