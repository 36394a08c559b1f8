// The form, built from the engine's declaration of the keys: a few fields, and the rest in four
// groups.
import { type Field, type FieldHost, field } from "./fields";
import { find, make } from "./dom";
import type { Remedy } from "./messages";
import type { Control, KeyState, Topic } from "./reports";
import { words } from "./words";

type Values = Record<string, KeyState | undefined>;
type Group = keyof typeof words.groups;

const SHORT = [
  "level",
  "puzzles",
  "title",
  "columns",
  "rows",
  "size",
  "cell",
  "paper",
  "lang",
  "fleet",
  "rules",
  "pieces",
];
/** A topic goes to the group that names one of its keys, or else to the board. */
const HOMES: [Group, string[]][] = [
  ["paper", ["paper", "booklet", "bleed"]],
  ["look", ["title", "fill", "arrows"]],
  ["class", ["copies"]],
];
/** A number is taken to be whole when nothing has been typed for this many milliseconds. */
const PAUSE = 600;

/** A hexagon and a triangle have one size, and the other shapes have columns and rows. */
function sizeKeysUnusedBy(shape: string | null): string[] {
  return shape === "hexagon" || shape === "triangle"
    ? ["columns", "rows"]
    : ["size"];
}

export class Form implements FieldHost {
  private readonly rows = new Map<string, Field & { element: HTMLElement }>();
  private values: Values = {};
  private waiting: { timer: number; key: string; value: string | null } | null =
    null;

  constructor(
    topics: Topic[],
    private readonly change: (keys: Remedy, typedIn: string) => void,
    readonly attach: (file: File) => Promise<string>,
    readonly takeNames: (file: File) => Promise<void>,
  ) {
    const all = topics.flatMap((topic) => topic.controls);
    find("short").append(
      ...SHORT.flatMap((key) =>
        all.filter((control) => control.key === key),
      ).map((control) => this.add(control)),
    );
    const home = (topic: Topic): Group =>
      HOMES.find(([, keys]) =>
        topic.controls.some(({ key }) => keys.includes(key)),
      )?.[0] ?? "board";
    for (const [group, title] of Object.entries(words.groups)) {
      const controls = topics
        .filter((topic) => home(topic) === group)
        .flatMap((topic) => topic.controls)
        .filter(({ key }) => !SHORT.includes(key));
      const rows = controls
        .sort((a, b) => Number(b.first) - Number(a.first))
        .map((control) => this.add(control));
      find("groups").append(
        make(
          "details",
          {},
          make("summary", {}, title),
          make("div", { className: "rows" }, ...rows),
        ),
      );
    }
  }

  get isTyping(): boolean {
    return this.waiting !== null;
  }

  /** Without `isWhole`, what is being typed is left alone. */
  show(values: Values, isWhole: boolean): void {
    this.values = values;
    this.lock(false);
    for (const [key, row] of this.rows) {
      const state = values[key];
      if (state && (isWhole || !row.element.contains(document.activeElement)))
        row.show(state);
    }
  }

  hideIdle(values: Values): void {
    for (const [key, { element }] of this.rows)
      element.hidden =
        Boolean(values[key]?.idle) && !element.contains(document.activeElement);
  }

  lock(isLocked = true): void {
    for (const id of ["short", "groups"])
      find<HTMLFieldSetElement>(id).disabled = isLocked;
    find("locked").textContent = isLocked ? words.locked : "";
  }

  mark(faulty: string | null): void {
    for (const [key, { input, element }] of this.rows) {
      input.ariaInvalid = String(key === faulty);
      element.hidden &&= key !== faulty;
    }
  }

  base(key: string): string {
    return this.values[key]?.base ?? "";
  }

  set(key: string, value: string | null, isTyped = false): void {
    this.flush();
    // In a file, a false `landscape` leaves the page free to turn. Whoever unticks it wants it
    // upright.
    if (key === "landscape" && value !== "true")
      return this.set("portrait", "true");
    const stale = key === "shape" ? sizeKeysUnusedBy(value) : [];
    this.change(
      [...stale.map((other): Remedy[number] => [other, null]), [key, value]],
      isTyped ? key : "",
    );
  }

  setSoon(key: string, value: string | null): void {
    if (this.waiting?.key !== key) this.flush();
    clearTimeout(this.waiting?.timer);
    this.waiting = {
      key,
      value,
      timer: window.setTimeout(() => this.flush(), PAUSE),
    };
    find("stage").ariaBusy = "true";
  }

  /** Makes the change that is waiting for a pause in the typing. */
  flush(): void {
    const waiting = this.waiting;
    this.waiting = null;
    clearTimeout(waiting?.timer);
    if (waiting) this.change([[waiting.key, waiting.value]], waiting.key);
  }

  private add(control: Control): HTMLElement {
    const { key, kind, label } = control;
    const row = field(control, this);
    Object.assign(row.input, {
      id: `key-${key}`,
      name: key,
      title: control.help.replaceAll("`", ""),
    });
    row.input.setAttribute("aria-describedby", "errors");
    const element = make(
      "div",
      { className: `row as-${kind} is-${key}` },
      make("label", { htmlFor: row.input.id }, label),
      row.input,
      ...(row.extras ?? []),
    );
    this.rows.set(key, { ...row, element });
    return element;
  }
}
