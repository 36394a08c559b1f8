// The sheet as text: a plain box, until the editor has been loaded in its place.
import { find } from "../dom";
import { part } from "../engine/parts";
import type { Problem } from "../reports";
import { lang, words } from "../words";
import type { Fault, TextEditor } from "./text-editor";

export class TextBox {
  private readonly plain = find<HTMLTextAreaElement>("source");
  private editor: TextEditor | undefined;
  private faults: Fault[] = [];

  constructor(private readonly ontype: (text: string) => void) {
    this.plain.oninput = () => ontype(this.plain.value);
  }

  /** If the editor cannot be loaded, the plain box serves. */
  async load(): Promise<void> {
    const loaded = await part("text-editor").catch(() => undefined);
    if (!loaded || this.editor) return;
    this.editor = new loaded.TextEditor(
      find("text"),
      words.sourceLabel,
      this.ontype,
    );
    this.editor.open(this.plain.value);
    this.editor.mark(this.faults);
    this.plain.hidden = true;
  }

  open(text: string): void {
    this.editor?.open(text);
  }

  show(text: string): void {
    if (this.plain.value !== text) this.plain.value = text;
    this.editor?.set(text);
  }

  mark(error: Problem | null, warnings: Problem[]): void {
    this.faults = [];
    for (const problem of error ? [error] : warnings) {
      const { line } = problem;
      const severity = error ? "error" : "warning";
      if (line)
        this.faults.push({ line, message: problem[lang].exact, severity });
    }
    this.editor?.mark(this.faults);
  }

  showLine(line: number): void {
    if (this.editor) this.editor.showLine(line);
    else this.plain.focus();
  }
}
