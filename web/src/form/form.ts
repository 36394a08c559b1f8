// The form, built from the engine's declaration of the keys: a few controls, and the rest in groups.
import { find, make } from "../dom";
import { type Values, topics, values } from "../engine/commands";
import type { Keys } from "../engine/types";
import type { Control, Summary, Topic } from "../reports";
import { words } from "../words";
import type { Store } from "../work/store";
import {
  type FieldHost,
  type FieldMaker,
  colour,
  row,
  yesOrNo,
} from "./fields";
import * as lists from "./lists";
import * as special from "./special";

type Group = keyof typeof words.groups;

/** A topic goes to the group that names one of its keys, or else to the board. */
const HOMES: [Group, string[]][] = [
  ["paper", ["paper", "booklet", "bleed", "press"]],
  ["words", ["title"]],
  ["labels", ["labels"]],
  ["look", ["fill", "arrows"]],
  ["class", ["copies", "worksheet"]],
];
const SIDES: Record<string, number> = { hexagon: 6, triangle: 3 };
/** A number is taken to be whole when nothing has been typed for this many milliseconds. */
const PAUSE = 600;

export interface FormHost {
  store: Store;
  /** `typedIn` is the key whose box is being typed in, if any. */
  change(keys: Keys, typedIn: string): void;
  attach(file: File): Promise<string>;
  takeNames(file: File): Promise<void>;
}

export class Form implements FieldHost {
  private readonly rows = new Map<string, ReturnType<typeof row> & Control>();
  /** What each control was last set from. */
  private readonly shown = new Map<string, string>();
  /**
   * What each key came to before it was written. A key that is put back is taken out again, since
   * merely having it may change the page: any `numbering` brings labels.
   */
  private readonly unwritten = new Map<string, string>();
  private values: Values = {};
  private summary: Summary | undefined;
  private typedIn = "";
  private waiting: { timer: number; key: string; value: string | null } | null =
    null;

  constructor(private readonly host: FormHost) {
    const all = topics();
    const controls = (topic: Topic): Control[] => topic.controls;
    const short = all.flatMap(controls).filter(({ top }) => top !== null);
    short.sort((a, b) => Number(a.top) - Number(b.top));
    find("short").append(...short.map((control) => this.add(control)));
    const home = (topic: Topic): Group =>
      HOMES.find(([, keys]) =>
        topic.controls.some(({ key }) => keys.includes(key)),
      )?.[0] ?? "board";
    for (const [group, title] of Object.entries(words.groups)) {
      const rows = all
        .filter((topic) => home(topic) === group)
        .flatMap(controls)
        .filter(({ top }) => top === null)
        .sort((a, b) => Number(b.first) - Number(a.first))
        .map((control) => this.add(control));
      const body = make("div", { className: "rows" }, ...rows);
      find("groups").append(
        make("details", {}, make("summary", {}, title), body),
      );
    }
  }

  get isTyping(): boolean {
    return this.waiting !== null;
  }

  /** With no `values`, the text cannot be read, and the form cannot change it. */
  show(values: Values | null, typedIn: string): void {
    for (const id of ["short", "groups"])
      find(id).toggleAttribute("disabled", !values);
    this.values = values ?? this.values;
    this.typedIn = typedIn;
    this.showRows();
  }

  /** For another sheet. */
  clear(): void {
    this.summary = undefined;
    this.unwritten.clear();
    this.values = values("format = 1");
  }

  /** What only the finished pages tell: which keys matter, and what open values came to. */
  follow(summary: Summary | undefined): void {
    this.summary = summary;
    this.showRows();
  }

  mark(faulty: string | null): void {
    for (const [key, { input, element }] of this.rows) {
      const isFaulty = String(key === faulty);
      if (input.ariaInvalid !== isFaulty) input.ariaInvalid = isFaulty;
      if (key === faulty) element.hidden = false;
    }
  }

  base(key: string): string {
    return this.values[key]?.base ?? "";
  }

  automatic(key: string): number | undefined {
    const [columns, rows] = this.summary?.counts ?? [];
    const sheets = this.summary?.sheets;
    return { columns, rows, size: columns, sheets }[key] || undefined;
  }

  set(key: string, value: string | null, isTyped = false): void {
    this.flush();
    this.shown.delete(key);
    this.host.change(this.keysFor(key, value), isTyped ? key : "");
  }

  setSoon(key: string, value: string | null): void {
    if (this.waiting?.key !== key) this.flush();
    clearTimeout(this.waiting?.timer);
    this.shown.delete(key);
    const timer = window.setTimeout(() => this.flush(), PAUSE);
    this.waiting = { key, value, timer };
    find("stage").ariaBusy = "true";
  }

  /** Makes the change that is waiting for a pause in the typing. */
  flush(): void {
    const { waiting } = this;
    this.waiting = null;
    clearTimeout(waiting?.timer);
    if (waiting)
      this.host.change(this.keysFor(waiting.key, waiting.value), waiting.key);
  }

  /** One key with those that must change with it. */
  private keysFor(key: string, value: string | null): Keys {
    // In a file, a false `landscape` leaves the page free to turn. Whoever unticks it wants it upright.
    if (key === "landscape" && value !== "true") return [["portrait", "true"]];
    const counts = key === "shape" ? this.countsFor(value) : [];
    const state = this.values[key];
    if (state && !state.is_given)
      this.unwritten.set(key, state.value || state.base);
    const isPutBack =
      value?.toLowerCase() === this.unwritten.get(key)?.toLowerCase();
    return [...counts, [key, isPutBack && value ? null : value]];
  }

  /** A hexagon and a triangle have one size. Their columns and rows wait until the shape changes back. */
  private countsFor(shape: string | null): Keys {
    const { sheet } = this.host.store;
    const wasRegular = (this.values.shape?.value ?? "") in SIDES;
    if (wasRegular === (shape ?? this.base("shape")) in SIDES) return [];
    if (wasRegular) return [["size", null], ...sheet.shelved];
    const given = ["columns", "rows", "size"].filter(
      (key) => this.values[key]?.is_given,
    );
    sheet.shelved = given.map((key) => [key, this.values[key]?.value ?? ""]);
    const width = parseInt(sheet.shelved[0]?.[1] ?? "");
    const size = shape === "hexagon" ? (width >> 1) + 1 : width;
    return [
      ["columns", null],
      ["rows", null],
      ["size", width ? String(size) : null],
    ];
  }

  isBook(): boolean {
    return this.summary?.values.puzzles?.unused === false;
  }

  private showRows(): void {
    const [width = 0, height = 0] = this.summary?.sizes[0] ?? [];
    for (const [key, { element, show, is_rare }] of this.rows) {
      const state = this.values[key] ?? this.summary?.values[key];
      if (!state) continue;
      const hasFocus = element.contains(document.activeElement);
      const isTypedIn =
        hasFocus && (key === this.typedIn || key === this.waiting?.key);
      const isOpen =
        key === "landscape" &&
        !state.value.match(/true/) &&
        !this.values.portrait?.is_given;
      const wanted = isOpen
        ? { ...state, value: String(width > height) }
        : state;
      const look = JSON.stringify([
        wanted,
        this.automatic(key),
        this.isBook(),
        this.values.shape?.value,
      ]);
      // Setting every control again would take longer than making the sheet.
      if (!isTypedIn && (hasFocus || look !== this.shown.get(key)))
        show(wanted);
      this.shown.set(key, isTypedIn ? "" : look);

      const ofPages = this.summary?.values ?? this.values;
      const isUnused = !state.is_given && ofPages[key]?.unused;
      element.toggleAttribute(
        "hidden",
        !hasFocus && (Boolean(isUnused) || (is_rare && !state.is_given)),
      );
    }
    for (const group of find("groups").querySelectorAll("details"))
      group.hidden = !group.querySelector(".rows > :not([hidden])");
  }

  private add(control: Control): HTMLElement {
    const isBook = (): boolean => this.isBook();
    const makers: Record<string, FieldMaker | undefined> = {
      paper: lists.paper,
      labels: lists.labels,
      letters: lists.letters,
      margin: lists.margins,
      "picture-offset": lists.offset,
      "back-offset": lists.backOffset,
      fill: lists.fill,
      sides: lists.sideColours(
        () => SIDES[this.values.shape?.value ?? ""] ?? 4,
      ),
      "arrow-color": colour,
      fleet: lists.fleet,
      "ship-names": lists.shipNames,
      names: special.names(this.host.takeNames),
      seed: special.seed(isBook),
      "per-page": special.perPage(isBook),
      key: special.addressKey,
      legend: yesOrNo,
      answers: yesOrNo,
      hints: yesOrNo,
      "more-pictures": yesOrNo,
    };
    const maker =
      control.kind === "file"
        ? special.file(this.host.attach)
        : makers[control.key];
    const made = row(`key-${control.key}`, control, this, maker);
    this.rows.set(control.key, { ...made, ...control });
    return made.element;
  }
}
