// What becomes of the files that the user opens or drops on the page.
import { values } from "../engine/commands";
import { classListIn, sheetIn } from "../engine/open-file";
import { toProblem } from "../engine/types";
import {
  attach,
  bytesOf,
  freeName,
  isAttachment,
  isFont,
  lackingFiles,
} from "../work/files";
import { type KeptSheet, keep, newSheet } from "../work/my-sheets";
import { words } from "../words";
import type { Maker } from "./maker";
import { ask, notice, tell } from "./messages";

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

/** Only the names go into the sheet, and so into its link. */
export async function takeNames(
  maker: Maker,
  file: File,
  headings = "",
): Promise<void> {
  try {
    const { names, notes } = await classListIn(file, headings);
    const keys = maker.form.keysFor("names", names);
    maker.setKeys(keys);
    const placesFleets = keys.some(([key]) => key === "seed");
    tell(placesFleets ? [...notes, words.fleetsPlaced] : notes);
  } catch (thrown) {
    ask(toProblem(thrown), ([answer]) =>
      takeNames(maker, file, answer?.[1] ?? ""),
    );
  }
}

/** One that the sheet lacks is given to it. Any other goes under the board, or becomes its font. */
async function addToSheet(maker: Maker, files: File[]): Promise<void> {
  const lacking = await lackingFiles(maker.store.sheet);
  for (const file of files) {
    const name = file.name.normalize();
    if (lacking.includes(name))
      await maker.store.attach(name, await bytesOf(file));
    else
      maker.setKeys([
        [isFont(name) ? "font" : "picture", await attachFile(maker, file)],
      ]);
  }
  maker.refresh();
}

/** A sheet file or a map becomes a sheet of its own, with the pictures that came with it. */
export async function openFiles(
  files: File[],
  maker: Maker,
  open: (sheet: KeptSheet) => void,
  headings = "",
): Promise<void> {
  const attachments = files.filter(isAttachment);
  const sheetFiles = files.filter((file) => !isAttachment(file));
  if (!sheetFiles.length) {
    if (!maker.isOpen) open(newSheet("format = 1\n"));
    return addToSheet(maker, attachments);
  }
  for (const file of sheetFiles) {
    try {
      const { text, notes } = await sheetIn(file, headings);
      // A sheet file with a mistake opens all the same, to be mended. This throws for any other.
      if (!/\.toml$/i.test(file.name)) values(text);
      const sheet = newSheet(text);
      for (const each of attachments)
        await attach(sheet, each.name.normalize(), await bytesOf(each));
      await keep(sheet);
      open(sheet);
      tell(notes);
    } catch (thrown) {
      const problem = toProblem(thrown);
      const hasNoAddresses = problem.code === "no-address-column";
      if (hasNoAddresses && maker.takesNames) await takeNames(maker, file);
      else if (problem.remedies.length)
        ask(problem, ([answer]) =>
          openFiles([file, ...attachments], maker, open, answer?.[1] ?? ""),
        );
      else if (hasNoAddresses) notice(words.notForNames(file.name));
      else if (NOT_A_SHEET.includes(problem.code))
        notice(words.notASheet(file.name));
      else notice(problem);
    }
  }
}
