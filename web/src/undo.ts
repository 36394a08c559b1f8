// The sheet's text, with every earlier and later state of it.

/**
 * Changes from one source that follow each other within this many milliseconds are undone together.
 */
const BURST = 1000;
const DEPTH = 200;

export class Undo {
  private past: string[] = [];
  private future: string[] = [];
  private last = { source: "", time: 0 };

  constructor(public text: string) {}

  get can(): { undo: boolean; redo: boolean } {
    return { undo: this.past.length > 0, redo: this.future.length > 0 };
  }

  /** `source` names the field that is being typed in, if any. */
  set(text: string, source = ""): void {
    if (text === this.text) return;
    const continuesBurst =
      source !== "" &&
      source === this.last.source &&
      Date.now() - this.last.time <= BURST;
    if (!continuesBurst) this.past = [...this.past.slice(-DEPTH), this.text];
    this.text = text;
    this.future = [];
    this.last = { source, time: Date.now() };
  }

  step(way: "undo" | "redo"): void {
    const [from, to] =
      way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.text = text;
    this.last.source = "";
  }
}
