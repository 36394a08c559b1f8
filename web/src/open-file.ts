// A sheet file's text, from a file that the user opens.
import { openFile } from "engine";
import { fullEngine } from "./parts";
import { type Opened, toProblem } from "./types";

/** A file that is not in UTF-8 is read in a worker, by the full engine. Throws as the engine does. */
export async function sheetText(
  name: string,
  bytes: Uint8Array,
): Promise<string> {
  try {
    return openFile(name, bytes);
  } catch (thrown) {
    if (toProblem(thrown).code !== "needs-full-engine") throw thrown;
  }
  const engine = await fullEngine();
  const worker = new Worker(engine.script);
  worker.postMessage(engine.module);
  worker.postMessage({ name, bytes });
  const opened = await new Promise<Opened>((resolve, reject) => {
    worker.onmessage = (event: MessageEvent<Opened>) => resolve(event.data);
    worker.onerror = reject;
  }).finally(() => worker.terminate());
  if ("problem" in opened) throw JSON.stringify(opened.problem);
  return opened.text;
}
