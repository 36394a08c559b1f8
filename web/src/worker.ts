// Lays sheets out away from the page, so that a huge one cannot freeze it. The first message is the compiled engine.
import { Files, Pages, initSync } from "engine";
import { readFile } from "./read-file";
import type { Summary } from "./reports";
import { type Answer, type FileToOpen, type Job, toProblem } from "./types";

type Order = Job & { fonts: Uint8Array[] };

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
  const numbers =
    order.page === "all"
      ? [...summary.sizes.keys()]
      : [Math.min(order.page, summary.sizes.length - 1)];
  const outputs = numbers.map((number) => {
    const output = pages.render(order.format, number);
    const blob = new Blob([output.bytes as Uint8Array<ArrayBuffer>], {
      type: output.media,
    });
    output.free();
    return blob;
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
