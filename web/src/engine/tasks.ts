// All that a worker can be asked to do. Each task throws as the engine does.
import * as engine from "engine";
import type { Problem, Summary, TablePreview, TableUse } from "../reports";
import { pictureOf } from "./picture";
import type { Files, Job, Lang, Made } from "./types";

const MEDIA_TYPES = {
  pdf: "application/pdf",
  svg: "image/svg+xml",
  png: "image/png",
};

/** The fallback fonts, once a sheet has needed them. */
export const fallback: { fonts: Uint8Array[] } = { fonts: [] };
/** The last sheet, so that turning a page does not search for its puzzles again. */
let last: { toml: string; pages: engine.Pages } | undefined;

function given(files: Files): engine.Files {
  const all = new engine.Files();
  files.forEach((bytes, name) => all.add(name, new Uint8Array(bytes)));
  fallback.fonts.forEach((font) => all.addFallback(font));
  return all;
}

function layOut({ toml, files }: Job): engine.Pages {
  if (last?.toml === toml && !files.size) return last.pages;
  last?.pages.free();
  last = undefined;
  const pages = new engine.Pages(toml, given(files));
  // With other files, the same text may give other pages.
  last = { toml: files.size ? `${toml}\0` : toml, pages };
  return pages;
}

function make(job: Job): Made {
  const pages = layOut(job);
  const { format, page } = job;
  const summary = JSON.parse(
    pages.summary(page === "all" ? 0 : page),
  ) as Summary;
  const last = summary.sizes.length - 1;
  const numbers =
    page === "all" ? [...summary.sizes.keys()] : [Math.min(page, last)];
  if (format === "preview")
    return { summary, picture: pictureOf(pages, numbers[0] ?? 0), outputs: [] };
  const outputs = numbers.map((number) => {
    const bytes = pages.render(format, number) as Uint8Array<ArrayBuffer>;
    return new Blob([bytes], { type: MEDIA_TYPES[format] });
  });
  return { summary, outputs };
}

/** Null for a table, which the import dialog reads. */
type Opened = { text: string; notes: Problem[] } | null;

export const tasks = {
  make,
  link: (toml: string, files: Files): string =>
    engine.sharedLink(toml, given(files)),
  open: (name: string, bytes: Uint8Array, lang: Lang): Opened =>
    JSON.parse(engine.openFile(name, bytes, lang)) as Opened,
  previewTable: (
    name: string,
    bytes: Uint8Array,
    takenFor: TableUse | null,
    headings: string,
    lang: Lang,
  ): TablePreview =>
    JSON.parse(
      engine.previewTable(
        name,
        bytes,
        JSON.stringify(takenFor),
        headings,
        lang,
      ),
    ) as TablePreview,
  pack: (toml: string, files: Files): Blob =>
    new Blob([engine.pack(toml, given(files)) as Uint8Array<ArrayBuffer>]),
  unpack(name: string, bytes: Uint8Array): { text: string; files: Files } {
    const inside = new engine.Files();
    const text = engine.unpack(name, bytes, inside);
    const take = (file: string): [string, ArrayBuffer] => [
      file,
      inside.take(file).buffer as ArrayBuffer,
    ];
    return { text, files: new Map(inside.names().map(take)) };
  },
};
export type Tasks = typeof tasks;
