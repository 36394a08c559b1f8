// The one store: the open sheet, which only commands, Undo and Redo change.
import { apply } from "../engine/commands";
import { toProblem } from "../engine/types";
import type { Command, Problem } from "../reports";
import { flushAddress, writeAddress } from "./address";
import { attach } from "./files";
import { type KeptSheet, keep, newSheet } from "./my-sheets";
import { record, step } from "./undo";

/** Typing in one box is one step of Undo, until a pause of this many milliseconds. */
const BURST = 2000;

export class Store {
  sheet = newSheet("");
  /** `typedIn` names the box that the change was typed in, which must be left alone. */
  onchange: (typedIn: string) => void = () => undefined;
  /** The browser refuses to keep the work. */
  onunkept: () => void = () => undefined;
  private last = { typedIn: "", time: 0 };

  open(sheet: KeptSheet): void {
    this.sheet = sheet;
    this.last.typedIn = "";
  }

  /** Gives the reason, if the command changes nothing because it cannot be applied. */
  run(command: Partial<Command>, typedIn = ""): Problem | null {
    let text: string;
    try {
      text = apply(this.sheet.text, command);
    } catch (thrown) {
      return toProblem(thrown);
    }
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

  step(way: "undo" | "redo"): void {
    const before = this.sheet.text;
    step(this.sheet, way);
    if (this.sheet.text === before) return;
    this.last.typedIn = "";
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
    writeAddress(sheet);
    void keep(sheet).then((isKept) => {
      if (!isKept) this.onunkept();
      if (sheet.id === id || sheet !== this.sheet) return;
      writeAddress(sheet);
      flushAddress();
    });
  }
}
