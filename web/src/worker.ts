// Lays sheets out away from the page, so that a huge one cannot freeze it. The first message is the compiled engine.
import { Files, Pages, initSync } from "../.build/engine.js";
import { type Answer, type Job, type Report, toProblem } from "./types";

async function run(job: Job): Promise<Answer> {
  const files = new Files();
  for (const [name, file] of job.files) {
    if (job.toml.includes(name)) files.add(name, new Uint8Array(await file.arrayBuffer()));
  }
  const pages = new Pages(job.toml, files);
  try {
    const report = JSON.parse(pages.report()) as Report;
    const numbers = job.page === "all" ? [...Array(report.pages).keys()] : [Math.min(job.page, report.pages - 1)];
    const outputs = numbers.map((number) => {
      const output = pages.render(job.format, number);
      const blob = new Blob([output.bytes as Uint8Array<ArrayBuffer>], { type: output.media });
      output.free();
      return blob;
    });
    return { report, outputs };
  } finally {
    pages.free();
  }
}

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
  if (data instanceof WebAssembly.Module) initSync({ module: data });
  else postMessage(await run(data as Job).catch((thrown) => ({ problem: toProblem(thrown) })));
};
