// Downloading and printing, one after another in a worker of their own, where typing cannot
// interrupt them.
import { download, fileName, find, make } from "../dom";
import { EngineClient, runOnce } from "../engine/engine-client";
import { fullEngine } from "../engine/parts";
import { type Job, type Made, toProblem } from "../engine/types";
import type { Summary } from "../reports";
import { words } from "../words";
import { notice } from "./messages";
import { Progress } from "./progress";

/** The same wish again within this many milliseconds of its being met is a double tap. */
const DOUBLE_TAP = 700;
/** A browser stalls when it prints more pages than this, or a page with more cells. */
const MOST_PAGES = 60;
const MOST_CELLS = 10_000;

const progress = new Progress("delivering");
const wishes = new Set<string>();
let queue: Promise<unknown> = Promise.resolve();

/** Does `work` in its turn, unless the same `wish` is waiting or has only just been met. */
function once(wish: string, work: () => unknown): void {
  if (wishes.has(wish)) return;
  wishes.add(wish);
  const forget = (): number =>
    window.setTimeout(() => wishes.delete(wish), DOUBLE_TAP);
  queue = queue.then(work).then(forget, forget);
}

function deliver(
  job: Job,
  purpose: string,
  use: (made: Made) => unknown,
): void {
  once(`${purpose} ${job.page} ${job.toml}`, async () => {
    const engine = new EngineClient((done) => progress.show(done), fullEngine);
    const answer = await progress.during(engine.run("make", job), () =>
      engine.cancel(),
    );
    engine.cancel();
    if (answer && "problem" in answer) notice(answer.problem);
    else if (answer) await use(answer.result);
  });
}

/** The title, with whatever else tells two files of that title apart. */
function nameOf({ report, values, has_secrets }: Summary): string {
  const copy = values.view?.value === "players" ? "players" : "referee";
  const seed = values.seed?.is_given && values.seed.value;
  return [
    fileName(report.title),
    has_secrets && words.copyInFileName[copy],
    seed && fileName(seed),
  ]
    .filter(Boolean)
    .join("-");
}

/** A PDF has every page; an SVG or a PNG is the page on show. */
export function downloadPages(job: Job): void {
  const { format, page } = job;
  deliver(job, format, ({ outputs, summary }) => {
    const number =
      format !== "pdf" && summary.report.pages > 1
        ? `-${Number(page) + 1}`
        : "";
    for (const blob of outputs)
      download(blob, `${nameOf(summary)}${number}.${format}`);
  });
}

/** One file: the sheet's text, or a zip if it has pictures or fonts. */
export function downloadSheet({ toml, files }: Job, title: string): void {
  once(`text ${toml}`, async () => {
    if (!files.size)
      return download(new Blob([toml]), `${fileName(title)}.toml`);
    await runOnce("pack", toml, files).then(
      (zip) => download(zip, `${fileName(title)}.zip`),
      (thrown: unknown) => notice(toProblem(thrown)),
    );
  });
}

/** Until Print has made the pages, the browser's own Print command gives a page that says so. */
export function clearPaper(): void {
  for (const old of find("paper").querySelectorAll("img"))
    URL.revokeObjectURL(old.src);
  find("paper").replaceChildren(make("p", {}, words.usePrint));
  find("page-size").textContent = "";
}

/** Safari ignores a page's size, and any browser stalls on a dense drawing or many pages: those print from the PDF. */
export function print(job: Job, { sizes, report }: Summary): void {
  const isSafari = navigator.vendor.startsWith("Apple");
  const isDense = report.fields.some(({ cells }) => cells > MOST_CELLS);
  const isMixed = new Set(sizes.map(String)).size > 1;
  if (isSafari || isDense || isMixed || sizes.length > MOST_PAGES) {
    notice(words.printThePdf);
    return downloadPages({ ...job, format: "pdf", page: 0 });
  }
  deliver(
    { ...job, format: "svg", page: "all" },
    "print",
    async ({ outputs }) => {
      const [width, height] = sizes[0] ?? [];
      const pages = outputs.map((blob) =>
        make("img", { src: URL.createObjectURL(blob), alt: "" }),
      );
      for (const page of pages)
        page.style.cssText = `width: ${width}mm; height: ${height}mm`;
      clearPaper();
      find("paper").replaceChildren(...pages);
      find("page-size").textContent =
        `@page { size: ${width}mm ${height}mm; margin: 0 }`;
      await Promise.all(pages.map((page) => page.decode()));
      window.print();
    },
  );
}
