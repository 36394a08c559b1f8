// What becomes of the files that the user opens or drops on the page.
import { apply, values } from "../engine/commands";
import { runOnce } from "../engine/engine-client";
import { type Files, type Keys, toProblem } from "../engine/types";
import type { Problem, TableUse } from "../reports";
import { lang, words } from "../words";
import {
  attach,
  bytesOf,
  filesOf,
  freeName,
  isAttachment,
  isFont,
  lackingFiles,
  standsFor,
} from "../work/files";
import { keep, mySheets, newSheet } from "../work/my-sheets";
import { ImportDialog } from "./import-dialog";
import type { Maker } from "./maker";
import { notice, tell } from "./messages";

/** The errors of a file that is not of any kind that we read. */
const NOT_A_SHEET = ["bad-toml", "not-text"];

/** Gives the name that the file has got. */
export async function attachFile(
  { store }: Maker,
  file: File,
): Promise<string> {
  const name = freeName(store.sheet, file);
  await store.attach(name, await bytesOf(file));
  return name;
}

/** One that the sheet lacks is given to it. Any other goes under the board, or becomes its font. */
async function addToSheet(maker: Maker, files: File[]): Promise<void> {
  const lacking = await lackingFiles(maker.store.sheet);
  const paired = pair(files, lacking);
  for (const file of files) {
    const name = paired.get(file);
    if (name) await maker.store.attach(name, await bytesOf(file));
    else
      maker.setKeys([
        [isFont(file.name) ? "font" : "picture", await attachFile(maker, file)],
      ]);
  }
  maker.refresh();
}

/** The `lacking` name that each file stands for. Those that have just that name choose first. */
function pair(files: File[], lacking: string[]): Map<File, string> {
  const isExact = (file: File): number =>
    Number(lacking.includes(file.name.normalize()));
  const paired = new Map<File, string>();
  for (const file of [...files].sort((a, b) => isExact(b) - isExact(a))) {
    const taken = [...paired.values()];
    const name = standsFor(
      file,
      lacking.filter((each) => !taken.includes(each)),
    );
    if (name) paired.set(file, name);
  }
  return paired;
}

function areSame(a: Files, b: Files): boolean {
  const isSame = ([name, bytes]: [string, ArrayBuffer]): boolean => {
    const other = b.get(name);
    return other !== undefined && indexedDB.cmp(bytes, other) === 0;
  };
  return a.size === b.size && [...a].every(isSame);
}

/** A sheet that is kept already, with the same text and files, is not kept twice. */
async function openAsOwn(
  maker: Maker,
  text: string,
  notes: Problem[],
  attachments: File[],
  files: Files = new Map(),
): Promise<void> {
  const sheet = newSheet(text);
  const lacking = (await lackingFiles(sheet)).filter(
    (name) => !files.has(name),
  );
  const paired = pair(attachments, lacking);
  for (const file of attachments)
    files.set(paired.get(file) ?? file.name.normalize(), await bytesOf(file));
  let same;
  for (const old of await mySheets())
    if (old.text === text && areSame(await filesOf(old, text), files))
      same = old;
  if (!same) {
    for (const [name, bytes] of files) await attach(sheet, name, bytes);
    await keep(sheet);
  }
  maker.go(same ?? sheet);
  tell(notes);
}

/** Nothing is kept until the user accepts the dialog, and then only the chosen columns. */
export async function importTable(
  maker: Maker,
  file: File,
  takenFor: TableUse | null = null,
  attachments: File[] = [],
): Promise<void> {
  const own = maker.takesNames ? { hasPuzzles: maker.form.isBook() } : null;
  const accepted = await new ImportDialog(file, takenFor, own).show();
  if (!accepted) return;
  const { result, notes, handout } = accepted;
  if (!handout) {
    // A map in Russian words says so itself. An imported one has numbers for addresses.
    const keys: Keys =
      values(result).lang?.is_given || lang === "en" ? [] : [["lang", lang]];
    return openAsOwn(
      maker,
      apply(result, { action: "set", keys }),
      notes,
      attachments,
    );
  }
  const keys: Keys = [
    ["sheets", null],
    ["copies", null],
    ["names", result],
    ...handout.keys,
  ];
  if (handout.starter !== null)
    return openAsOwn(
      maker,
      apply(handout.starter, { action: "set", keys }),
      notes,
      [],
    );
  maker.setKeys(keys);
  tell(notes);
}

async function openFile(
  maker: Maker,
  file: File,
  attachments: File[],
): Promise<void> {
  const bytes = new Uint8Array(await bytesOf(file));
  if (/\.zip$/i.test(file.name)) {
    const { text, files } = await runOnce("unpack", file.name, bytes);
    return openAsOwn(maker, text, [], attachments, files);
  }
  const opened = await runOnce("open", file.name, bytes, lang);
  if (!opened) return importTable(maker, file, null, attachments);
  // A sheet file with a mistake opens all the same, to be mended. This throws for any other.
  if (!/\.toml$/i.test(file.name)) values(opened.text);
  return openAsOwn(maker, opened.text, opened.notes, attachments);
}

/** A sheet file or a map becomes a sheet of its own, with the pictures that came with it. */
export async function openFiles(files: File[], maker: Maker): Promise<void> {
  maker.flush();
  notice(null);
  const attachments = files.filter(isAttachment);
  const sheetFiles = files.filter((file) => !isAttachment(file));
  if (!sheetFiles.length) {
    if (!maker.isOpen) maker.go(newSheet(`format = 1\nlang = "${lang}"\n`));
    return addToSheet(maker, attachments);
  }
  for (const file of sheetFiles)
    await openFile(maker, file, attachments).catch((thrown: unknown) => {
      const problem = toProblem(thrown);
      notice(
        NOT_A_SHEET.includes(problem.code)
          ? words.notASheet(file.name)
          : problem,
      );
    });
}
