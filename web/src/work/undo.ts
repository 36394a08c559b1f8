// A text with every earlier and later state of it. Each step keeps only what differs, so that all
// of them can be stored.

type Splice = [start: number, removed: string, inserted: string];

export interface Undoable {
  text: string;
  past: Splice[];
  future: Splice[];
}

const MOST_STEPS = 500;

function spliceBetween(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end))
    end++;
  const middle = (text: string): string => text.slice(start, text.length - end);
  return [start, middle(before), middle(after)];
}

/** With `joinsLast`, one Undo takes back this change and the one before. */
export function record(
  state: Undoable,
  text: string,
  joinsLast: boolean,
): void {
  if (joinsLast) step(state, "undo");
  if (text !== state.text) state.past.push(spliceBetween(state.text, text));
  state.past = state.past.slice(-MOST_STEPS);
  state.future = [];
  state.text = text;
}

export function step(state: Undoable, way: "undo" | "redo"): void {
  const from = way === "undo" ? state.past : state.future;
  const to = way === "undo" ? state.future : state.past;
  const splice = from.pop();
  if (!splice) return;
  const [start, removed, inserted] = splice;
  const { text } = state;
  state.text =
    text.slice(0, start) + removed + text.slice(start + inserted.length);
  to.push([start, inserted, removed]);
}
