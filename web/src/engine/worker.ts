// Does the engine's long work away from the page, so that a huge sheet cannot freeze it. The first
// message is the compiled engine.
import { initSync } from "engine";
import { fallback, tasks } from "./tasks";
import { type Order, toProblem } from "./types";

Object.assign(self, {
  tellProgress: (done: number, total: number) => postMessage([done, total]),
});
onmessage = ({ data }: MessageEvent<WebAssembly.Module | Order>) => {
  if (data instanceof WebAssembly.Module)
    return void initSync({ module: data });
  try {
    const { task, inputs, fonts } = data as Order;
    fallback.fonts = fonts;
    const run = tasks[task] as (...inputs: unknown[]) => unknown;
    postMessage({ result: run(...inputs) });
  } catch (thrown) {
    postMessage({ problem: toProblem(thrown) });
  }
};
