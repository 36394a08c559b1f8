// The open sheet's pages on the desk, with its facts, and any error in its place.
import type { Desk } from "../desk/desk";
import { find } from "../dom";
import { EngineClient } from "../engine/engine-client";
import type { Answer, Made } from "../engine/types";
import type { Problem, Summary } from "../reports";
import { lang, words } from "../words";
import { filesOf } from "../work/files";
import type { Store } from "../work/store";
import { notice } from "./messages";
import { Progress } from "./progress";

const number = new Intl.NumberFormat(lang, { maximumFractionDigits: 2 });

export class Preview {
  /** Of the pages on show, which are the last good ones. */
  summary: Summary | undefined;
  page = 0;
  /** Told when the newest text has been answered. `isCurrent` says whether the pages are its own. */
  onanswer: (problem: Problem | null, isCurrent: boolean) => unknown = () =>
    undefined;
  private readonly progress = new Progress("progress");
  private readonly engine = new EngineClient((done) =>
    this.progress.show(done),
  );
  private readonly menu = find<HTMLSelectElement>("place");
  private newest = 0;

  constructor(
    private readonly store: Store,
    private readonly desk: Desk,
  ) {
    find("previous").onclick = () => this.turn(-1);
    find("next").onclick = () => this.turn(1);
    this.menu.onchange = () => this.turn(this.menu.selectedIndex - this.page);
  }

  /** For another sheet, or none. */
  clear(): void {
    this.newest++;
    this.summary = undefined;
    this.page = 0;
    this.desk.clear();
    find("facts").textContent = "";
    find("pager").hidden = true;
  }

  async refresh(): Promise<void> {
    find("stage").ariaBusy = "true";
    const ticket = ++this.newest;
    const { sheet } = this.store;
    const text = this.store.shownText;
    const answer = await this.ask(text, ticket);
    if (!answer) return;
    const problem = "problem" in answer ? answer.problem : null;
    if (this.store.judge(problem)) {
      // A draft is refused in its own box, and a stroke has been taken back.
      if (ticket === this.newest) await this.onanswer(null, true);
      return;
    }
    const needsLastGood = problem && !this.summary && sheet.lastGood;
    const shown = needsLastGood
      ? await this.ask(sheet.lastGood, ticket)
      : answer;
    if (shown && "result" in shown) await this.show(shown.result);
    if (!problem && text === sheet.text) sheet.lastGood = text;
    if (ticket === this.newest) await this.onanswer(problem, !problem);
  }

  /** Null if a newer text is waiting, or the user has stopped it. */
  private async ask(
    toml: string,
    ticket: number,
  ): Promise<Answer<Made> | null> {
    const files = await filesOf(this.store.sheet, toml);
    if (ticket !== this.newest) return null;
    const stop = (): void => {
      this.engine.cancel();
      notice(words.cancelled);
      this.onanswer(null, false);
    };
    const job = { toml, files, format: "preview" as const, page: this.page };
    const answer = await this.progress.during(
      this.engine.run("make", job),
      stop,
    );
    return ticket === this.newest ? answer : null;
  }

  private async show({ summary, picture }: Made): Promise<void> {
    const { report, sheets } = summary;
    this.summary = summary;
    this.page = Math.min(this.page, report.pages - 1);
    const cells = report.fields
      .map((each) => number.format(each.cells))
      .join("\u00a0+\u00a0");
    const cell = report.cell_mm && number.format(report.cell_mm.across_flats);
    find("facts").textContent =
      (cell ? words.facts(cell, cells) : "") +
      words.pages(report.pages) +
      (sheets > 1 ? words.sheets(sheets) : "");
    find("sheet-name").textContent = find("preview").ariaLabel = report.title;
    find("pager").hidden = report.pages < 2;
    if (this.menu.length !== report.pages)
      this.menu.replaceChildren(
        ...summary.sizes.map(
          (_, page) => new Option(`${page + 1} / ${report.pages}`),
        ),
      );
    this.menu.selectedIndex = this.page;
    if (picture) await this.desk.show(picture);
  }

  private turn(by: number): void {
    const pages = this.summary?.sizes.length ?? 1;
    this.page = (this.page + by + pages) % pages;
    void this.refresh();
  }
}
