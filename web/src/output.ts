// Downloading and printing, each in a worker of its own, where typing cannot interrupt it.
import { download, fileName, find, make } from "./dom";
import { notice } from "./messages";
import { EngineClient } from "./engine-client";
import { Progress } from "./progress";
import type { Job, Made } from "./types";
import { words } from "./words";

const progress = new Progress("delivering");
let isBusy = false;

async function deliver(
  job: Promise<Job>,
  use: (made: Made, job: Job) => unknown,
): Promise<void> {
  // A second click while the first is at work asks for nothing new.
  if (isBusy) return;
  isBusy = true;
  const engine = new EngineClient((done) => progress.show(done));
  const answer = await progress.during(
    job.then((ready) => engine.run(ready)),
    () => engine.cancel(),
  );
  engine.cancel();
  isBusy = false;
  if (answer && "problem" in answer) notice(answer.problem);
  else if (answer) await use(answer, await job);
}

/** A PDF has every page; an SVG or a PNG is the page on show. */
export function save(job: Promise<Job>): Promise<void> {
  return deliver(job, ({ outputs, summary: { report } }, { format, page }) => {
    const number =
      format !== "pdf" && report.pages > 1 ? `-${Number(page) + 1}` : "";
    outputs.forEach((blob) =>
      download(blob, fileName(report.title, `${number}.${format}`)),
    );
  });
}

/** What the browser's own Print command gives, at true size. The pictures live until the next ones take their place. */
export function setPaper(
  { outputs, summary }: Made,
  first = 0,
): HTMLImageElement[] {
  const [width, height] = summary.sizes[first] ?? [];
  const pages = outputs.map((blob) =>
    make("img", { src: URL.createObjectURL(blob), alt: "" }),
  );
  for (const page of pages)
    page.style.cssText = `width: ${width}mm; height: ${height}mm`;
  for (const old of find("paper").querySelectorAll("img"))
    URL.revokeObjectURL(old.src);
  find("paper").replaceChildren(...pages);
  find("page-size").textContent =
    `@page { size: ${width}mm ${height}mm; margin: 0 }`;
  return pages;
}

/** Safari ignores a page's size, and any browser stalls on a dense drawing or many pages: those print from the PDF. */
export async function print(job: Job, shown: Made | null): Promise<void> {
  const isSafari = navigator.vendor.startsWith("Apple");
  const sizes = shown?.summary.sizes ?? [];
  if (
    isSafari ||
    shown?.outputs[0]?.type === "image/png" ||
    sizes.length > 60 ||
    new Set(sizes.map(String)).size > 1
  ) {
    notice(words.printThePdf);
    return save(Promise.resolve({ ...job, format: "pdf", page: 0 }));
  }
  return deliver(Promise.resolve(job), async (made) => {
    await Promise.all(setPaper(made).map((page) => page.decode()));
    window.print();
  });
}
