// The sheet maker. Its whole state is one TOML text, which the form, the text box and the address bar all show.
import { decodeFile, decodeLink, encodeLink, form as declaredForm, setKey, values } from "../.build/engine.js";
import { describe, download, find } from "./dom";
import { Form } from "./form";
import { FIRST_SHEET, fillGallery } from "./gallery";
import { Press, loadEngine, runAlone } from "./press";
import { printPages, showPage } from "./stage";
import { type Format, type Job, type Problem, type Report, toProblem } from "./types";
import { lang, words } from "./words";

/** A little past the engine's limit on a sheet file, so that the engine is the one to refuse it. */
const MOST_READ = 3 << 20;
const source = find<HTMLTextAreaElement>("source");

class App {
  private toml = "";
  private page = 0;
  private report: Report | null = null;
  private readonly files = new Map<string, File>();
  private readonly form: Form;
  private readonly press: Press;
  private addressTimer = 0;

  constructor(private readonly engine: WebAssembly.Module) {
    this.press = new Press(engine);
    this.form = new Form(JSON.parse(declaredForm(lang)), (key, value) => this.setKey(key, value));
    source.oninput = () => this.edit(source.value);
    find("previous").onclick = () => this.turn(-1);
    find("next").onclick = () => this.turn(1);
    for (const format of ["pdf", "svg", "png"] as const) find(format).onclick = () => this.save(format);
    find("print").onclick = () => this.deliver("svg", "all", printPages);
    find("save").onclick = () => download(new Blob([this.toml]), this.report?.title ?? "", ".toml");
    const chooser = find<HTMLInputElement>("chooser");
    find("open").onclick = () => chooser.click();
    chooser.onchange = () => this.open([...(chooser.files ?? [])]).finally(() => (chooser.value = ""));
    find("language").onclick = () => {
      this.writeAddress();
      location.search = `?lang=${lang === "ru" ? "en" : "ru"}`;
    };
    addEventListener("hashchange", () => this.followLink());
    this.followLink();
    void fillGallery(engine, (toml) => this.replace(toml));
  }

  private followLink(): void {
    clearTimeout(this.addressTimer);
    this.page = 0;
    try {
      this.show(location.hash.length > 1 ? decodeLink(location.hash) : FIRST_SHEET);
    } catch (thrown) {
      this.show(this.toml || FIRST_SHEET);
      find("notice").textContent = describe(toProblem(thrown));
    }
  }

  /** Another sheet altogether. Back returns to the one before. */
  private replace(toml: string): void {
    this.writeAddress();
    location.hash = encodeLink(toml);
  }

  private async open(files: File[]): Promise<void> {
    const sheet = files.find((file) => !/\.(png|jpe?g|ttf|otf|ttc)$/i.test(file.name));
    for (const file of files) if (file !== sheet) this.files.set(file.name, file);
    try {
      if (sheet) this.replace(decodeFile(sheet.name, new Uint8Array(await sheet.slice(0, MOST_READ).arrayBuffer())));
      await this.refresh();
    } catch (thrown) {
      find("notice").textContent = describe(toProblem(thrown));
    }
  }

  private setKey(key: string, value: string | File | undefined): void {
    if (value instanceof File) this.files.set(value.name, value);
    try {
      this.edit(setKey(this.toml, key, value instanceof File ? value.name : value));
    } catch (thrown) {
      this.complain(toProblem(thrown));
    }
  }

  private edit(toml: string): void {
    this.show(toml);
    // Browsers limit how often the address may change.
    this.addressTimer ||= window.setTimeout(() => this.writeAddress(), 100);
  }

  private writeAddress(): void {
    clearTimeout(this.addressTimer);
    this.addressTimer = 0;
    history.replaceState(null, "", `#${encodeLink(this.toml)}`);
  }

  private show(toml: string): void {
    this.toml = toml;
    find("notice").textContent = "";
    if (source.value !== toml) source.value = toml;
    void this.refresh();
    try {
      this.form.show(JSON.parse(values(toml)));
    } catch {
      // The form keeps its last values, and the preview's answer reports the error.
    }
  }

  private job(format: Format, page: Job["page"]): Job {
    return { toml: this.toml, files: this.files, format, page };
  }

  private async refresh(): Promise<void> {
    find("stage").ariaBusy = "true";
    const answer = await this.press.run(this.job("preview", this.page));
    if (!answer) return;
    find("stage").ariaBusy = "false";
    this.complain("problem" in answer ? answer.problem : null);
    if ("problem" in answer || !answer.outputs[0]) return;
    this.report = answer.report;
    this.page = Math.min(this.page, answer.report.pages - 1);
    showPage(answer.outputs[0], answer.report, this.page);
  }

  private complain(problem: Problem | null): void {
    const inSource = !this.form.complain(document.activeElement === source ? null : problem) && problem !== null;
    find("source-error").textContent = inSource ? describe(problem, true) : "";
    source.ariaInvalid = String(inSource);
    if (inSource) source.closest("details")?.setAttribute("open", "");
    find("stale").textContent = problem && this.report ? words.stale : "";
  }

  private turn(by: number): void {
    const pages = this.report?.pages ?? 1;
    this.page = (this.page + by + pages) % pages;
    void this.refresh();
  }

  /** A PDF has every page; an SVG or a PNG is the page on show. */
  private save(format: Format): Promise<void> {
    const page = this.page;
    return this.deliver(format, page, ([blob], { title, pages }) => {
      if (blob) download(blob, title, `${format !== "pdf" && pages > 1 ? `-${page + 1}` : ""}.${format}`);
    });
  }

  private async deliver(format: Format, page: Job["page"], use: (blobs: Blob[], report: Report) => unknown): Promise<void> {
    find("progress").textContent = words.working;
    const answer = await runAlone(this.engine, this.job(format, page));
    find("progress").textContent = "";
    if (answer && "problem" in answer) {
      this.complain(answer.problem);
      document.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    } else if (answer) await use(answer.outputs, answer.report);
  }
}

function translate(): void {
  const text = (name: string | undefined): string => String(words[name as keyof typeof words]);
  document.documentElement.lang = lang;
  document.title = `${words.name} · hexsheet`;
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]")) element.textContent = text(element.dataset.text);
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) element.ariaLabel = text(element.dataset.label);
  find("language").lang = lang === "ru" ? "en" : "ru";
}

translate();
loadEngine().then(
  (engine) => new App(engine),
  (thrown) => (find("notice").textContent = describe(toProblem(thrown))),
);
// A folder on disk needs no help to work offline, and a host without HTTPS allows none.
if (location.protocol !== "file:") navigator.serviceWorker?.register("offline.js").catch(() => undefined);
