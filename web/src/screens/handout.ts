// The part of the import dialog that asks what each pupil of a class list gets.
import { make } from "../dom";
import type { Keys } from "../engine/types";
import { lang, words } from "../words";

/** The gallery's sheets that take names. All but the last have puzzles. */
const STARTERS = [
  "sea-battle-puzzles",
  "checkers-puzzles",
  "address-practice",
  "sea-battle",
];
const SIZES = ["half", "page", "book"] as const;

export interface Handout {
  /** The text to start from, or null for the sheet that is open. */
  starter: string | null;
  keys: Keys;
}

/** The sheet that is open, if it takes names. */
export type OwnSheet = { hasPuzzles: boolean } | null;

export class HandoutChoice {
  readonly element: HTMLElement;
  private readonly sheet = make("select", { id: "handout" });
  private readonly size = make("select", { id: "handout-size" });
  private readonly starters = GALLERY.flatMap(({ sheets }) => sheets);

  constructor(private readonly own: OwnSheet) {
    if (own) this.sheet.append(new Option(words.thisSheet, ""));
    for (const name of STARTERS)
      this.sheet.append(
        new Option(
          this.starters.find((each) => each.name === name)?.[lang],
          name,
        ),
      );
    this.size.append(
      ...SIZES.map((size) => new Option(words.handoutSizes[size], size)),
    );
    this.size.value = "page";
    this.sheet.onchange = () => (this.size.disabled = !this.hasPuzzles);
    this.size.disabled = !this.hasPuzzles;
    const labelled = (label: string, menu: HTMLElement): HTMLElement =>
      make("label", { className: "captioned" }, label, menu);
    this.element = make(
      "div",
      { className: "line" },
      labelled(words.handout, this.sheet),
      labelled(words.handoutSize, this.size),
    );
  }

  get chosen(): Handout {
    const starter =
      this.starters.find(({ name }) => name === this.sheet.value)?.toml[lang] ??
      null;
    if (!this.hasPuzzles) return { starter, keys: [] };
    if (this.size.value === "book")
      return {
        starter,
        keys: [
          ["worksheet", null],
          ["worksheet-size", null],
        ],
      };
    // A worksheet has as many puzzles as its room holds.
    return {
      starter,
      keys: [
        ["worksheet", "true"],
        ["worksheet-size", this.size.value],
        ["puzzles", null],
        ["per-page", null],
      ],
    };
  }

  private get hasPuzzles(): boolean {
    return this.sheet.value
      ? this.sheet.value !== STARTERS.at(-1)
      : (this.own?.hasPuzzles ?? false);
  }
}
