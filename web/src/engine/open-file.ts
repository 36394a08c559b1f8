// A sheet file's text, or pupils' names, from a file that the user opens.
import { fullEngine } from "./parts";
import { readFile } from "./read-file";
import type { Problem } from "../reports";
import { lang } from "../words";
import { type Opened, toProblem } from "./types";

/** A little past the engine's limit on a file, so that the engine is the one to refuse it. */
const MOST_READ = 3 << 20;

interface ClassList {
  /** As the value of a key. */
  names: string;
  notes: Problem[];
}

/** `headings` is empty unless the user has answered a question about a table. */
export async function sheetIn(
  file: File,
  headings: string,
): Promise<{ text: string; notes: Problem[] }> {
  return JSON.parse(await read(file, headings, false)) as {
    text: string;
    notes: Problem[];
  };
}

export async function classListIn(
  file: File,
  headings: string,
): Promise<ClassList> {
  return JSON.parse(await read(file, headings, true)) as ClassList;
}

/** Anything but a sheet file in UTF-8 is read in a worker, by the full engine. Throws as the engine does. */
async function read(
  file: File,
  headings: string,
  isClassList: boolean,
): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MOST_READ).arrayBuffer());
  const order = { name: file.name, bytes, lang, headings, isClassList };
  try {
    return readFile(order);
  } catch (thrown) {
    if (toProblem(thrown).code !== "needs-full-engine") throw thrown;
  }
  const engine = await fullEngine();
  const worker = new Worker(engine.script);
  worker.postMessage(engine.module);
  worker.postMessage(order);
  const opened = await new Promise<Opened>((resolve, reject) => {
    worker.onmessage = (event: MessageEvent<Opened>) => resolve(event.data);
    worker.onerror = reject;
  }).finally(() => worker.terminate());
  if ("problem" in opened) throw JSON.stringify(opened.problem);
  return opened.text;
}
