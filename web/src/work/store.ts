// The one store: the open sheet, which only commands, Undo and Redo change.
import { apply } from "../engine/commands";
import { toProblem } from "../engine/types";
import type { Command, Problem } from "../reports";
import { clearAddress, writeAddress, writeAddressSoon } from "./address";
import { attach } from "./files";
import { type KeptSheet, keep, newSheet } from "./my-sheets";
import { record, step } from "./undo";

/** Typing in one box of the form is one step of Undo, until a pause of this many milliseconds. */
const BURST = 2000;

/** What is being typed about a thing on the board. The preview shows it, but the sheet lacks it. */
export interface Draft {
  command: Command;
  /** Told why it cannot be made, or null if it can. */
  ontried(problem: Problem | null): void;
  /** Told why it was not made in the end. */
  onrefused(problem: Problem): void;
}

export class Store {
  sheet = newSheet("");
  /** `typedIn` names the box that the change was typed in, which must be left alone. */
  onchange: (typedIn: string) => void = () => undefined;
  /** The browser refuses to keep the work. */
  onunkept: () => void = () => undefined;
  private last = { typedIn: "", time: 0 };
  private trial: {
    draft: Draft;
    text: string;
    problem: Problem | null;
  } | null = null;
  /** The strokes whose pages have not been made yet, each with the Redo steps from before it. */
  private unproven: {
    text: string;
    future: KeptSheet["future"];
    onrefused: Draft["onrefused"];
  }[] = [];

  /** The sheet's text, with any draft in it. */
  get shownText(): string {
    return this.trial?.text ?? this.sheet.text;
  }

  get draft(): Draft | undefined {
    return this.trial?.draft;
  }

  open(sheet: KeptSheet): void {
    this.sheet = sheet;
    this.last.typedIn = "";
    this.trial = null;
    this.unproven = [];
  }

  /** Gives the reason, if the command changes nothing because it cannot be applied. */
  run(command: Command, typedIn = ""): Problem | null {
    this.finishDraft();
    const { text, problem } = this.textAfter(command);
    if (problem) return problem;
    if (text !== this.sheet.text) {
      const joinsLast =
        typedIn !== "" &&
        typedIn === this.last.typedIn &&
        Date.now() - this.last.time <= BURST;
      const before = this.sheet.past.length;
      record(this.sheet, text, joinsLast);
      // Typing that has come back to where it began leaves no step to join.
      const hasStep = !joinsLast || this.sheet.past.length === before;
      this.last = { typedIn: hasStep ? typedIn : "", time: Date.now() };
      this.keep();
    }
    this.onchange(typedIn);
    return null;
  }

  /**
   * Like `run`, but if the pages then cannot be made, the command is taken back. So a stroke never
   * leaves a sheet that locks the tools. Gives whether it is done, so far.
   */
  draw(command: Command, onrefused: Draft["onrefused"]): boolean {
    this.finishDraft();
    const { text, future } = this.sheet;
    const problem = this.run(command);
    if (problem) onrefused(problem);
    else if (this.sheet.text !== text)
      this.unproven.push({ text: this.sheet.text, future, onrefused });
    return !problem;
  }

  /** Takes the place of the draft before. With null, there is none. */
  propose(draft: Draft | null): void {
    this.trial = draft && { draft, ...this.textAfter(draft.command) };
    if (this.trial?.problem) draft?.ontried(this.trial.problem);
    this.onchange("");
  }

  finishDraft(): void {
    const { trial } = this;
    if (!trial) return;
    this.trial = null;
    const { draft, problem } = trial;
    if (!problem)
      return void this.draw(draft.command, (why) => draft.onrefused(why));
    this.onchange("");
    draft.onrefused(problem);
  }

  /**
   * Takes the preview's answer to the shown text. Gives whether the `problem` is dealt with: told to
   * its draft, or gone with its stroke.
   */
  judge(problem: Problem | null): boolean {
    const { trial, sheet } = this;
    if (trial && trial.text !== sheet.text) {
      trial.problem = problem;
      trial.draft.ontried(problem);
      return problem !== null;
    }
    const stroke = this.unproven.pop();
    if (!problem || problem.code === "browser" || stroke?.text !== sheet.text) {
      this.unproven = [];
      return false;
    }
    step(sheet, "undo");
    sheet.future = stroke.future;
    this.keep();
    this.onchange("");
    stroke.onrefused(problem);
    return true;
  }

  step(way: "undo" | "redo"): void {
    this.finishDraft();
    const before = this.sheet.text;
    step(this.sheet, way);
    if (this.sheet.text === before) return;
    this.last.typedIn = "";
    this.unproven = [];
    this.keep();
    this.onchange("");
  }

  async attach(name: string, bytes: ArrayBuffer): Promise<void> {
    if (!(await attach(this.sheet, name, bytes))) this.onunkept();
    this.keep();
  }

  keep(): void {
    const { sheet } = this;
    const { id } = sheet;
    writeAddressSoon(sheet);
    void keep(sheet).then((isKept) => {
      if (!isKept) this.onunkept();
      if (sheet.id === id || sheet !== this.sheet) return;
      clearAddress(sheet);
      void writeAddress(sheet);
    });
  }

  private textAfter(command: Command): {
    text: string;
    problem: Problem | null;
  } {
    try {
      return { text: apply(this.sheet.text, command), problem: null };
    } catch (thrown) {
      return { text: this.sheet.text, problem: toProblem(thrown) };
    }
  }
}
