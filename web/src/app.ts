// The sheet maker. Its whole state is one TOML text, which the form, the drawing, the text box and
// the address all show.
import init, {
  decodeLink,
  draw,
  encodeLink,
  form as declaredForm,
  palette,
  setKeys,
  values,
} from "engine";
import { LONGEST, flushAddress, pushAddress, writeAddress } from "./address";
import { button, download, fileName, find } from "./dom";
import { Drawing } from "./drawing";
import { attach, isAttachment, namedIn, withPublished } from "./files";
import { classListIn, sheetText } from "./open-file";
import { Form } from "./form";
import { fillGallery, firstSheet } from "./gallery";
import { type Remedy, ask, notice, showProblems, tell } from "./messages";
import { print, save, setPaper } from "./output";
import { previewEngine } from "./parts";
import { EngineClient } from "./engine-client";
import { Progress } from "./progress";
import type { Problem } from "./reports";
import { showPage, watchZoom } from "./stage";
import { keptText } from "./storage";
import { type Format, type Job, type Made, toProblem } from "./types";
import { Undo } from "./undo";
import { lang, translate, words } from "./words";

const source = find<HTMLTextAreaElement>("source");

class App {
  private readonly sheet = new Undo(keptText() ?? firstSheet());
  private readonly progress = new Progress("progress");
  private readonly engine = new EngineClient((done) =>
    this.progress.show(done),
  );
  private readonly form = new Form(
    JSON.parse(declaredForm(lang)),
    (keys, typedIn) => this.setKeys(keys, typedIn),
    (file) => attach(file, this.sheet.text),
    (file) => this.takeNames(file),
  );
  private readonly drawing = new Drawing(JSON.parse(palette(lang)), (stroke) =>
    this.change((toml) => draw(toml, JSON.stringify(stroke))),
  );
  private page = 0;
  private paperTimer = 0;
  private shown: Made | null = null;

  constructor() {
    source.oninput = () => this.change(() => source.value, "source");
    find("previous").onclick = () => this.turn(-1);
    find("next").onclick = () => this.turn(1);
    for (const way of ["undo", "redo"] as const)
      find(way).onclick = () => this.step(way);
    for (const format of ["pdf", "svg", "png"] as const)
      find(format).onclick = () => save(this.job(format, this.page));
    find("print").onclick = () => this.print();
    find("another").onclick = () =>
      this.setKeys([["seed", String(1 + Math.floor(Math.random() * 99_999))]]);
    find("save").onclick = () => this.saveText();
    find("share").onclick = () => this.share();
    const chooser = find<HTMLInputElement>("chooser");
    find("open").onclick = () => chooser.click();
    chooser.onchange = () =>
      this.open([...(chooser.files ?? [])]).finally(() => (chooser.value = ""));
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      if (event.dataTransfer?.files.length) event.preventDefault();
      void this.open([...(event.dataTransfer?.files ?? [])]);
    };
    find("language").onclick = () => {
      this.form.flush();
      flushAddress();
      location.search = `?lang=${lang === "ru" ? "en" : "ru"}`;
    };
    addEventListener("keydown", (event) => this.shortcut(event));
    addEventListener("hashchange", () => this.followLink());
    watchZoom();
    void fillGallery((toml) => this.replace(toml), this.followLink());
  }

  private shortcut(event: KeyboardEvent): void {
    const name = {
      KeyP: "print",
      KeyY: "redo",
      KeyZ: event.shiftKey ? "redo" : "undo",
    }[event.code];
    if (!name || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    this.form.flush();
    find(name).click();
  }

  private async followLink(): Promise<void> {
    const published = new URLSearchParams(location.search).get("sheet");
    let failure: Problem | null = null;
    try {
      const toml =
        location.hash.length > 1 ? decodeLink(location.hash) : this.sheet.text;
      this.sheet.set(published ? await withPublished(toml, published) : toml);
    } catch (thrown) {
      failure = toProblem(thrown);
    }
    this.page = 0;
    const shown = this.show(true);
    notice(failure);
    return shown;
  }

  /** Another sheet altogether. Back returns to the one before. */
  private replace(toml: string): void {
    this.form.flush();
    pushAddress(toml);
    this.sheet.set(toml);
    this.page = 0;
    void this.show(true);
  }

  /** A sheet or a map takes the place of this one. A picture on its own goes under the board. */
  private async open(files: File[]): Promise<void> {
    const sheet = files.find((file) => !isAttachment(file));
    try {
      const names = await Promise.all(
        files.filter((file) => file !== sheet).map((file) => attach(file)),
      );
      const [unnamed] = names.filter((name) => !this.sheet.text.includes(name));
      if (sheet) this.replace(await sheetText(sheet));
      else if (unnamed)
        this.setKeys([
          [/\.(ttf|otf|ttc)$/i.test(unnamed) ? "font" : "picture", unnamed],
        ]);
      else await this.refresh();
    } catch (thrown) {
      const problem = toProblem(thrown);
      const takesNames = this.shown?.summary.values.names?.idle === false;
      if (sheet && takesNames && problem.code === "no-address-column")
        await this.takeNames(sheet);
      else notice(problem);
    }
  }

  /** Only the names go into the sheet, and so into its link. */
  private async takeNames(file: File, column = ""): Promise<void> {
    try {
      const { names, notes } = await classListIn(file, column);
      this.setKeys([["names", names]]);
      tell(notes);
    } catch (thrown) {
      ask(toProblem(thrown), ([answer]) =>
        this.takeNames(file, answer?.[1] ?? ""),
      );
    }
  }

  private setKeys(keys: Remedy, typedIn = ""): void {
    this.change((toml) => setKeys(toml, JSON.stringify(keys)), typedIn);
  }

  private change(edit: (toml: string) => string, typedIn = ""): void {
    try {
      this.sheet.set(edit(this.sheet.text), typedIn);
      void this.show(!typedIn);
    } catch (thrown) {
      this.complain(toProblem(thrown));
      find("stage").ariaBusy = "false";
    }
  }

  private step(way: "undo" | "redo"): void {
    this.sheet.step(way);
    void this.show(true);
  }

  /** With `isWhole`, even the field that has the cursor is set. */
  private show(isWhole: boolean): Promise<void> {
    const toml = this.sheet.text;
    if (source.value !== toml) source.value = toml;
    for (const way of ["undo", "redo"] as const)
      find<HTMLButtonElement>(way).disabled = !this.sheet.can[way];
    notice(null);
    keptText(toml);
    writeAddress(toml);
    try {
      this.form.show(JSON.parse(values(toml)), isWhole);
    } catch {
      // The form cannot change a text that cannot be read. The preview's answer reports the error.
      this.form.lock();
    }
    return this.refresh();
  }

  private async job(format: Format, page: Job["page"]): Promise<Job> {
    if (format !== "preview") this.form.flush();
    const toml = this.sheet.text;
    return { toml, files: await namedIn(toml), format, page };
  }

  private async refresh(): Promise<void> {
    find("stage").ariaBusy = "true";
    const cancel = (): void => {
      this.engine.cancel();
      find("stage").ariaBusy = "false";
      notice(words.cancelled);
    };
    const answer = await this.progress.during(
      this.job("preview", this.page).then((job) => this.engine.run(job)),
      cancel,
    );
    if (!answer) return;
    find("stage").ariaBusy = String(this.form.isTyping);
    if ("problem" in answer) return this.complain(answer.problem);
    this.shown = answer;
    const { summary, outputs } = answer;
    this.page = Math.min(this.page, summary.sizes.length - 1);
    this.complain(null);
    this.form.hideIdle(summary.values);
    find("another").hidden = summary.values.puzzles?.idle !== false;
    outputs.forEach((blob) => showPage(blob, summary, this.page));
    this.drawing.show(summary, this.page);
    // A second copy of the picture would slow the next preview down, so it waits for a pause.
    clearTimeout(this.paperTimer);
    this.paperTimer = window.setTimeout(
      () => setPaper(answer, this.page),
      1000,
    );
  }

  private complain(problem: Problem | null): void {
    showProblems(
      problem,
      problem ? [] : (this.shown?.summary.warnings ?? []),
      (remedy) => this.setKeys(remedy),
    );
    this.form.mark(problem?.key ?? null);
    source.ariaInvalid = String(Boolean(problem && !problem.key));
    find("stale").textContent = problem && this.shown ? words.stale : "";
  }

  private async print(): Promise<void> {
    const job = await this.job("svg", "all");
    // The preview of this very sheet tells how to print it.
    await this.refresh();
    clearTimeout(this.paperTimer);
    await print(job, this.shown);
  }

  private turn(by: number): void {
    const pages = this.shown?.summary.sizes.length ?? 1;
    this.page = (this.page + by + pages) % pages;
    void this.refresh();
  }

  /** The sheet file, and beside it each picture and font that it names. */
  private async saveText(): Promise<void> {
    const { toml, files } = await this.job("pdf", 0);
    download(
      new Blob([toml]),
      fileName(this.shown?.summary.report.title ?? "", ".toml"),
    );
    files.forEach((bytes, name) => download(new Blob([bytes]), name));
  }

  private async share(): Promise<void> {
    const { toml, files } = await this.job("pdf", 0);
    flushAddress();
    if (files.size || encodeLink(toml).length > LONGEST)
      return notice(
        files.size ? words.linkLacksFiles : words.linkTooLong,
        button(words.save, () => this.saveText()),
      );
    try {
      await navigator.clipboard.writeText(location.href);
      notice(words.copied);
    } catch {
      // The browser may refuse, and a page without HTTPS has no clipboard at all.
      notice(words.copyTheAddress);
    }
  }
}

translate();
previewEngine()
  .then(({ module }) => init({ module_or_path: module }))
  .then(
    () => new App(),
    (thrown: unknown) => notice(toProblem(thrown)),
  );
// A folder on disk needs no help to work offline, and a host without HTTPS allows none.
if (location.protocol !== "file:")
  navigator.serviceWorker?.register("offline.js").catch(() => undefined);
