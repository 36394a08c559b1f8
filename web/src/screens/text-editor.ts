// The sheet's text in CodeMirror. It is a script of its own, loaded when the text is first opened.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  StreamLanguage,
  defaultHighlightStyle,
  syntaxHighlighting,
} from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";

export interface Fault {
  line: number;
  message: string;
  severity: "error" | "warning";
}

export class TextEditor {
  private readonly view: EditorView;
  private isBeingSet = false;

  constructor(
    parent: HTMLElement,
    private readonly label: string,
    private readonly ontype: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  /** Another sheet, with no typing to undo. */
  open(doc: string): void {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(toml),
      syntaxHighlighting(defaultHighlightStyle),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": this.label,
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !this.isBeingSet) this.ontype(state.doc.toString());
      }),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
  }

  /** A change from elsewhere. Only what differs is replaced, so that the caret stays. */
  set(text: string): void {
    const old = this.view.state.doc.toString();
    if (old === text.replaceAll("\r\n", "\n")) return;
    let from = 0;
    while (from < old.length && old[from] === text[from]) from++;
    let end = 0;
    const most = Math.min(old.length, text.length) - from;
    while (end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
    const insert = text.slice(from, text.length - end);
    this.isBeingSet = true;
    this.view.dispatch({
      changes: { from, to: old.length - end, insert },
      annotations: Transaction.addToHistory.of(false),
    });
    this.isBeingSet = false;
  }

  mark(faults: Fault[]): void {
    const diagnostics = faults.map(
      ({ line, message, severity }): Diagnostic => {
        const { from, to } = this.line(line);
        return { from, to, message, severity };
      },
    );
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  showLine(line: number): void {
    const { from } = this.line(line);
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.view.dispatch({ selection: { anchor: from }, effects });
    this.view.focus();
  }

  private line(number: number): { from: number; to: number } {
    const { doc } = this.view.state;
    return doc.line(Math.min(number, doc.lines));
  }
}
