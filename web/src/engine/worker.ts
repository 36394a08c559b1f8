// Lays sheets out away from the page, so that a huge one cannot freeze it. The first message is the compiled engine.
import { Files, Pages, initSync } from "engine";
import { readFile } from "./read-file";
import type { Summary } from "../reports";
import { pictureOf } from "./picture";
import { type Answer, type FileToOpen, type Job, toProblem } from "./types";

type Order = Job & { fonts: Uint8Array[] };

const MEDIA_TYPES = {
  pdf: "application/pdf",
  svg: "image/svg+xml",
  png: "image/png",
};

/** The last sheet, so that turning a page does not search for its puzzles again. */
let last: { name: string; pages: Pages } | undefined;

function layOut({ toml, files, fonts }: Order): Pages {
  const name = [
    toml,
    ...[...files].map(([file, bytes]) => file + bytes.byteLength),
  ].join("\n");
  if (last?.name === name && !files.size) return last.pages;
  last?.pages.free();
  last = undefined;
  const given = new Files();
  files.forEach((bytes, file) => given.add(file, new Uint8Array(bytes)));
  fonts.forEach((font) => given.addFallback(font));
  last = { name, pages: new Pages(toml, given) };
  return last.pages;
}

function run(order: Order): Answer {
  const pages = layOut(order);
  const summary = JSON.parse(
    pages.summary(order.page === "all" ? 0 : order.page),
  ) as Summary;
  const { format, page } = order;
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

Object.assign(self, {
  tellProgress: (done: number, total: number) => postMessage([done, total]),
});
onmessage = ({
  data,
}: MessageEvent<WebAssembly.Module | Order | FileToOpen>) => {
  if (data instanceof WebAssembly.Module)
    return void initSync({ module: data });
  try {
    const asked = data as Order | FileToOpen;
    if ("bytes" in asked) postMessage({ text: readFile(asked) });
    else postMessage(run(asked));
  } catch (thrown) {
    postMessage({ problem: toProblem(thrown) });
  }
};
