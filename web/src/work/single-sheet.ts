// Work that was kept before there was a list of sheets: one text, and one set of files for all.
import { Database, SITE, withStorage } from "./database";
import { attach } from "./files";
import { type KeptSheet, keep, newSheet } from "./my-sheets";

const shared = new Database(SITE, ["files"]);
/** Holds the text that was last taken over. The old entries stay, for a tab with the old page. */
const TAKEN_OVER = `${SITE} taken over`;

/** Gives `sheet` those of the shared files that it names and lacks. */
export async function addSharedFiles(sheet: KeptSheet): Promise<void> {
  for (const [name, bytes] of await shared.all<[string, ArrayBuffer]>(
    "files",
  )) {
    const isLacking = sheet.files.every(([own]) => own !== name);
    if (isLacking && sheet.text.normalize().includes(name))
      await attach(sheet, name, bytes);
  }
}

export async function takeOverSingleSheet(): Promise<void> {
  const text = withStorage("localStorage", (storage) => storage.getItem(SITE));
  if (text === null || text === localStorage.getItem(TAKEN_OVER)) return;
  const sheet = newSheet(text);
  await addSharedFiles(sheet);
  if (await keep(sheet))
    withStorage("localStorage", (storage) => storage.setItem(TAKEN_OVER, text));
}
