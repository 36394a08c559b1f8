// The import dialog: a table's first rows, what it is taken for, and a menu over each column. The
// engine reads the table again after each answer, and says what would come of it.
import { button, find, make, replaceKeepingFocus } from "../dom";
import { EngineClient } from "../engine/engine-client";
import { fullEngine } from "../engine/parts";
import type { Column, Problem, TablePreview, TableUse } from "../reports";
import { lang, words } from "../words";
import { bytesOf } from "../work/files";
import { type Handout, HandoutChoice, type OwnSheet } from "./handout";
import { remedies } from "./messages";

const USES: TableUse[] = ["class", "map", "counters"];
const HEADING_ROW = "heading-row";

export interface Accepted {
  /** A sheet's text, or for a class its names. */
  result: string;
  notes: Problem[];
  /** Only a class has one. */
  handout: Handout | null;
}

export class ImportDialog {
  private readonly dialog = find<HTMLDialogElement>("import");
  private readonly engine = new EngineClient(undefined, fullEngine);
  private readonly use = make("select", { id: "table-use" });
  private readonly headingRow = make("select", { id: HEADING_ROW });
  private readonly table = make("table");
  private readonly outcome = make("div", { id: "outcome", role: "status" });
  private readonly accept = button(words.accept, () =>
    this.dialog.close("accept"),
  );
  private readonly handout: HandoutChoice;
  /** The user's answers, as in the key `headings`: for each role, its columns. */
  private answers = new Map<string, string[]>();
  private preview: TablePreview | null = null;

  constructor(
    private readonly file: File,
    private takenFor: TableUse | null,
    own: OwnSheet,
  ) {
    this.handout = new HandoutChoice(own);
    this.accept.id = "accept";
    this.use.append(
      ...USES.map((use) => new Option(words.tableUses[use], use)),
    );
    this.use.onchange = () => {
      this.takenFor = this.use.value as TableUse;
      this.answers.clear();
      void this.read();
    };
    this.headingRow.onchange = () => {
      this.answers.set(HEADING_ROW, [this.headingRow.value]);
      void this.read();
    };
  }

  /** Null if the user cancels. */
  async show(): Promise<Accepted | null> {
    const { dialog } = this;
    if (dialog.open) return null;
    const labelled = (label: string, menu: HTMLElement): HTMLElement =>
      make("label", { className: "captioned" }, label, menu);
    dialog.replaceChildren(
      make("h2", { id: "import-name" }, this.file.name),
      make(
        "div",
        { className: "line" },
        labelled(words.tableUse, this.use),
        labelled(words.headingRow, this.headingRow),
      ),
      make(
        "div",
        {
          className: "table",
          tabIndex: 0,
          role: "group",
          ariaLabel: words.firstRows,
        },
        this.table,
      ),
      this.outcome,
      this.handout.element,
      make(
        "div",
        { className: "actions" },
        button(words.doNotOpen, () => dialog.close()),
        this.accept,
      ),
    );
    dialog.returnValue = "";
    dialog.showModal();
    void this.read();
    await new Promise((closed) => (dialog.onclose = closed));
    this.engine.cancel();
    dialog.replaceChildren();
    const { preview } = this;
    if (dialog.returnValue !== "accept" || !preview?.result) return null;
    const handout = preview.taken_for === "class" ? this.handout.chosen : null;
    return { result: preview.result, notes: preview.notes, handout };
  }

  private async read(): Promise<void> {
    this.dialog.ariaBusy = "true";
    this.accept.disabled = true;
    const pairs = [...this.answers].flatMap(([role, columns]) =>
      columns.map((column) => `${role}=${column}`),
    );
    const bytes = new Uint8Array(await bytesOf(this.file));
    const answer = await this.engine.run(
      "previewTable",
      this.file.name,
      bytes,
      this.takenFor,
      pairs.join(","),
      lang,
    );
    if (!answer) return;
    this.dialog.ariaBusy = "false";
    if ("problem" in answer) return this.showProblem(answer.problem);
    const preview = (this.preview = answer.result);
    const use = (this.takenFor = preview.taken_for ?? "class");
    this.use.value = use;
    this.handout.element.style.visibility = use === "class" ? "" : "hidden";
    this.showRows(preview);
    if (preview.problem) return this.showProblem(preview.problem);
    const notes = preview.notes.map((note) => make("p", {}, note[lang].plain));
    this.outcome.replaceChildren(
      make("p", {}, words.tableOutcomes[use](preview.count)),
      ...notes,
    );
    this.accept.disabled = false;
  }

  /** Each remedy is an answer, with all those before it. */
  private showProblem(problem: Problem): void {
    const buttons = remedies(problem, ([answer]) => {
      this.answers.clear();
      for (const [, role = "", column = ""] of (answer?.[1] ?? "").matchAll(
        /([^=,]+)=([^,]*)/g,
      ))
        this.answers.set(role, [...(this.answers.get(role) ?? []), column]);
      void this.read();
    });
    this.outcome.replaceChildren(
      make("p", { className: "error" }, problem[lang].plain),
      make("div", { className: "actions" }, ...buttons),
    );
  }

  private showRows(preview: TablePreview): void {
    const { columns, rows, roles, heading_row } = preview;
    this.headingRow.replaceChildren(
      new Option(words.noHeadingRow, "none"),
      ...rows.map(([number]) => new Option(words.row(number), String(number))),
    );
    this.headingRow.value = String(heading_row ?? "none");
    const menu = (column: Column): HTMLElement => {
      const select = make(
        "select",
        { ariaLabel: words.column(column.number) },
        new Option(words.notUsed, ""),
        ...roles.map(([role, label]) => new Option(label, role)),
      );
      select.value = column.role ?? "";
      select.onchange = () => this.choose(columns, column, select.value);
      return make("th", { scope: "col" }, select);
    };
    const row = ([number, fields]: [number, string[]]): HTMLElement => {
      const isData = number > (heading_row ?? 0);
      const cell = (field: string, index: number): HTMLElement =>
        make(
          "td",
          { className: isData && columns[index]?.role ? "used" : "" },
          field,
        );
      return make(
        "tr",
        { className: number === heading_row ? "heading" : "" },
        ...fields.map(cell),
      );
    };
    replaceKeepingFocus(
      this.table,
      make("thead", {}, make("tr", {}, ...columns.map(menu))),
      make("tbody", {}, ...rows.map(row)),
    );
  }

  /** From now on every column is as its menu shows, and an empty `role` leaves this one out. */
  private choose(columns: Column[], changed: Column, role: string): void {
    const { answers } = this;
    const mayRepeat = this.preview?.roles.some(
      ([each, , repeats]) => each === role && repeats,
    );
    for (const column of columns)
      if (column.role === role && !mayRepeat) column.role = null;
    const old = changed.role;
    changed.role = role || null;
    for (const each of new Set([
      old,
      ...columns.map((column) => column.role),
    ])) {
      const own = columns
        .filter((column) => column.role === each)
        .map(({ number }) => number);
      if (each) answers.set(each, [own.join("+") || "none"]);
    }
    const ignored = (answers.get("ignore") ?? []).filter(
      (each) => each !== String(changed.number),
    );
    answers.set(
      "ignore",
      role ? ignored : [...ignored, String(changed.number)],
    );
    void this.read();
  }
}
