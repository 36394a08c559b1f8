// A sheet's own pictures and fonts. Each is read when it is chosen, so that saving it again on disk
// does no harm.
import { namedFiles } from "engine";
import { publishedFile } from "../engine/parts";
import type { Files } from "../engine/types";
import { type KeptSheet, kept, randomKey } from "./my-sheets";

/** A little past the engine's largest limit, that of a zip, so that the engine is the one to refuse a file. */
const MOST_READ = 101 << 20;
/** The name of a file that a site has beside a sheet. */
const PUBLISHED = /\bfile-\d+\.\w*/g;
/** By their keys. */
const loaded = new Map<string, ArrayBuffer>();

export function isFont(name: string): boolean {
  return /\.(ttf|otf|ttc)$/i.test(name);
}

export function isAttachment({ name, type }: File): boolean {
  return (
    /^(image|font)\//.test(type) ||
    /\.(png|jpe?g|svg)$/i.test(name) ||
    isFont(name)
  );
}

export function bytesOf(file: File): Promise<ArrayBuffer> {
  return file.slice(0, MOST_READ).arrayBuffer();
}

/**
 * Which of the `lacking` names `file` stands for: its own, its own without the " (1)" that a browser
 * adds to a second download, or else the first that is a picture or a font as it is.
 */
export function standsFor(file: File, lacking: string[]): string | undefined {
  const name = file.name.normalize();
  const plain = (each: string): string =>
    each.replace(/ ?\(\d+\)(?=\.\w+$)/, "").toLowerCase();
  const isOfKind = (each: string): boolean =>
    isFont(name) ? isFont(each) : /\.(png|jpe?g|svg)$/i.test(each);
  return (
    lacking.find((each) => each === name) ??
    lacking.find((each) => plain(each) === plain(name)) ??
    lacking.find(isOfKind)
  );
}

/** The file's own name, or another if the sheet has had a file of that name, which Undo may need. */
export function freeName(sheet: KeptSheet, file: File): string {
  let name = file.name.normalize();
  for (let number = 2; new Map(sheet.files).has(name); number++)
    name = `${number}-${file.name.normalize()}`;
  return name;
}

/** Gives whether the browser has kept the file. Either way, it serves until the tab closes. */
export async function attach(
  sheet: KeptSheet,
  name: string,
  bytes: ArrayBuffer,
): Promise<boolean> {
  const key = randomKey();
  loaded.set(key, bytes);
  sheet.files.push([name, key]);
  return kept.put("files", key, bytes).then(
    () => true,
    () => false,
  );
}

/** The files that the sheet has and may need: those that `toml` names, and any that came from a site. */
export async function filesOf(sheet: KeptSheet, toml: string): Promise<Files> {
  const files: Files = new Map();
  const named = sheet.files.length ? namedFiles(toml) : [];
  for (const [name, key] of sheet.files) {
    if (!named.includes(name) && !name.match(PUBLISHED)) continue;
    const bytes =
      loaded.get(key) ?? (await kept.get<ArrayBuffer>("files", key));
    if (!bytes) continue;
    loaded.set(key, bytes);
    files.set(name, bytes);
  }
  return files;
}

export async function lackingFiles(sheet: KeptSheet): Promise<string[]> {
  const files = await filesOf(sheet, sheet.text);
  return namedFiles(sheet.text).filter((name) => !files.has(name));
}

/** Fetches the files that the site's sheet of this `name` has beside it, and those that they name. */
export async function addPublished(
  sheet: KeptSheet,
  name: string,
): Promise<void> {
  const wanted = new Set(await lackingFiles(sheet));
  for (const file of wanted) {
    if (file.match(PUBLISHED)?.[0] !== file) continue;
    const path = `../sheets/${encodeURIComponent(name)}/${file}`;
    const bytes = await publishedFile(path).catch(() => null);
    if (!bytes) continue;
    await attach(sheet, file, bytes);
    if (isFont(file) || /\.(png|jpe?g|svg)$/i.test(file)) continue;
    for (const [named] of new TextDecoder().decode(bytes).matchAll(PUBLISHED))
      wanted.add(named);
  }
}
