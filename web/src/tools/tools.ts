// The tool in hand: what a stroke does with it, and what the panel shows for it.
import { Field, isSameCell } from "../desk/field";
import { type Shown, highlight } from "../desk/highlights";
import { Stroke } from "../desk/stroke";
import { find, make } from "../dom";
import { inspect } from "../engine/commands";
import type { Command, Found, Kind, Style, Summary, Touch } from "../reports";
import { hint } from "../screens/messages";
import { lang, words } from "../words";
import type { Store } from "../work/store";
import { inkLabel } from "./inks";
import { inspector, valueIn } from "./inspector";
import { Palettes, toolFor } from "./palettes";
import { type SecretMode, secretsPanel } from "./secrets";
import { type Tool, fillToolbar, showToolbar } from "./toolbar";

/** A cell that the select tool or the text tool has been put on. */
interface Spot {
  field: number;
  touch: Touch;
  kind: Kind | null;
  isAll: boolean;
}

const ACCENT = "#1f5a96";

export class Tools {
  tool: Tool = "settings";
  fields: Field[] = [];
  /** Told when another tool is taken. */
  onchoose: () => void = () => undefined;
  private readonly palettes = new Palettes();
  private readonly box = make("input", {
    id: "words",
    type: "text",
    autocomplete: "off",
    maxLength: 60,
    oninput: () => this.write(this.box.value),
    onkeydown: ({ key }) => {
      if (key === "Enter") find("desk").focus();
    },
  });
  private secretMode: SecretMode = "secret";
  private readonly descriptionBox = make("textarea", {
    id: "description",
    rows: 4,
    oninput: () => this.describe(),
  });
  private values: Summary["values"] = {};
  private counts: Summary["counts"] = [1, 1];
  private sheetLang = "en";
  /** Why nothing can be drawn, if so. */
  private lock = "";
  private spot: Spot | null = null;
  private selected: Found | undefined;
  private isDrawing = false;
  private cursor: Stroke | null = null;

  constructor(private readonly store: Store) {
    fillToolbar((tool) => this.choose(tool));
  }

  choose(tool: Tool): void {
    this.tool = tool;
    this.spot = null;
    this.box.value = this.descriptionBox.value = "";
    find("desk").dataset.tool = tool;
    this.cancel();
    this.showPanel();
    this.onchoose();
  }

  /** `summary` is that of the page on show. `isCurrent` is false if the text has since gone wrong. */
  follow(summary: Summary | undefined, isCurrent: boolean): void {
    this.fields = summary?.surfaces.map((each) => new Field(each)) ?? [];
    this.counts = summary?.counts ?? this.counts;
    this.sheetLang = summary?.values.lang?.value || "en";
    this.values = summary?.values ?? this.values;
    const before = this.lock;
    this.lock = this.fields.length ? "" : words.nothingToDrawOn;
    if (!isCurrent) this.lock = words.toolsLocked;
    const hasNewInks = this.palettes.setInksOnSheet(summary?.inks ?? []);
    if (!this.isDrawing) highlight("stroke");
    // A new line in the legend may have moved the board.
    const { cursor } = this;
    const field = this.fields.find(
      ({ number }) => number === cursor?.field.number,
    );
    this.hover(
      cursor && field ? new Stroke(field, cursor.touches[0] as Touch) : null,
    );
    const isTyping = document.activeElement?.matches(
      "#palette :is(input, textarea)",
    );
    const isStale = hasNewInks || this.spot !== null || this.tool === "secrets";
    if (this.lock !== before || (isStale && !isTyping)) this.showPanel();
    else if (this.spot) this.showSelection();
  }

  canDraw(): boolean {
    return this.tool !== "settings" && !this.lock;
  }

  /** For a press that is on no field. */
  miss(): void {
    if (this.tool === "select") hint(words.nothingHere);
    else if (this.tool !== "settings" && this.lock) hint(this.lock);
  }

  hover(stroke: Stroke | null): void {
    this.cursor = stroke;
    if (!stroke || !this.canDraw()) return highlight("cursor");
    const isWall = this.shown() === "sides";
    const touches = isWall ? stroke.sides : stroke.cells;
    highlight("cursor", stroke.field, touches, isWall ? "sides" : "cells");
  }

  /** Tells a screen reader what is under the cursor. */
  announce({ field, touches }: Stroke): void {
    const { address, things } = this.inspect({ field: field.number, touches });
    const labels = things.map(({ ink }) => inkLabel(ink));
    find("address").textContent = [address, ...labels].join(", ");
  }

  begin(stroke: Stroke): void {
    this.isDrawing = true;
    if (this.tool === "select") {
      const [touch] = stroke.touches as [Touch];
      const field = stroke.field.number;
      const isOnSelection =
        this.spot?.field === field &&
        this.spot.kind !== "wall" &&
        this.selected?.touches.some((each) => isSameCell(each, touch));
      const kept = isOnSelection ? this.spot : null;
      this.spot = { kind: null, isAll: false, ...kept, field, touch };
      this.showPanel();
    }
    this.drag(stroke);
  }

  /** The stroke shows at once, until the true picture comes. */
  drag(stroke: Stroke): void {
    const { field, cells } = stroke;
    const style = this.palettes.ink(this.tool)?.style ?? {};
    find("stroke").style.color = style.fill ?? style.color ?? ACCENT;
    const shown = this.shown();
    if (this.tool === "select") {
      const [from, to] = [cells[0], cells.at(-1)] as [Touch, Touch];
      const moved = this.selected?.touches.map(({ x, y, side }) => ({
        x: x + to.x - from.x,
        y: y + to.y - from.y,
        side,
      }));
      highlight("stroke", field, isSameCell(from, to) ? [] : moved, "sides");
    } else if (shown === "sides")
      highlight("stroke", field, stroke.sides, shown);
    else if (shown === "line") highlight("stroke", field, cells, shown);
    else
      highlight(
        "stroke",
        field,
        cells.filter((cell) => field.has(cell)),
      );
  }

  cancel(): void {
    this.isDrawing = false;
    highlight("stroke");
  }

  finish(stroke: Stroke): void {
    this.isDrawing = false;
    const { cells } = stroke;
    const field = stroke.field.number;
    const ink = this.palettes.ink(this.tool);
    if (ink) {
      const action = this.tool === "bucket" ? "bucket" : "paint";
      const touches = ink.kind === "wall" ? stroke.sides : cells;
      const { kind, style, length } = ink;
      this.run({ action, field, touches, kind, style, length });
    } else if (this.tool === "eraser") {
      const kind = this.palettes.erased;
      this.erase(stroke, kind);
    } else if (this.tool === "hole")
      this.run({ action: "hole", field, touches: cells });
    else if (this.tool === "secrets") this.keepSecret(stroke);
    else {
      highlight("stroke");
      if (this.tool === "select") this.move(cells);
      else if (this.tool === "text") this.startWriting(stroke);
      else this.pickUpInk(stroke);
    }
  }

  deleteSelection(): void {
    if (this.tool !== "select" || !this.selected) return;
    this.runOnSelection({ action: "delete" });
    this.spot = null;
    this.showPanel();
  }

  /** How the stroke of the ink in hand looks. */
  private shown(): Shown {
    const kind = this.palettes.ink(this.tool)?.kind;
    if (kind === "wall") return "sides";
    return kind === "path" || kind === "arrow" ? "line" : "cells";
  }

  private inspect(command: Partial<Command>): ReturnType<typeof inspect> {
    try {
      return inspect(this.store.sheet.text, {
        ...command,
        counts: this.counts,
      });
    } catch {
      // The text has gone wrong, and the preview is about to say how.
      return { address: "", things: [] };
    }
  }

  /** Gives whether it was done. */
  private run(command: Partial<Command>, typedIn = ""): boolean {
    const refusal = this.store.run(
      { ...command, counts: this.counts },
      typedIn,
    );
    if (refusal) {
      highlight("stroke");
      hint(refusal[lang].plain);
    }
    return !refusal;
  }

  private runOnSelection(command: Partial<Command>, typedIn = ""): boolean {
    if (!this.spot) return false;
    const { field, touch, kind, isAll } = this.spot;
    const aim = { field, touches: [touch], kind, is_all: isAll };
    return this.run({ ...aim, ...command }, typedIn);
  }

  /** Only a wall is erased at the sides that the stroke passes; all else, in the cells it enters. */
  private erase(stroke: Stroke, chosen: Kind | null): void {
    const field = stroke.field.number;
    const [first] = this.inspect({ field, touches: stroke.touches }).things;
    const isWall = (chosen ?? first?.ink.kind) === "wall";
    const touches = isWall ? [...stroke.passed, ...stroke.sides] : stroke.cells;
    this.run({ action: "erase", field, touches, kind: chosen });
  }

  private move(cells: Touch[]): void {
    const { spot } = this;
    const to = cells.at(-1) as Touch;
    if (!spot || !this.selected) return hint(words.nothingHere);
    if (isSameCell(to, spot.touch)) return;
    if (this.runOnSelection({ action: "move", touches: [spot.touch, to] }))
      spot.touch = { ...to, side: spot.touch.side };
  }

  private pickUpInk({ field, touches }: Stroke): void {
    const [top] = this.inspect({ field: field.number, touches }).things;
    if (!top) return hint(words.nothingHere);
    const { ink } = top;
    if (ink.kind === "description") this.secretMode = "description";
    if (ink.kind !== "text") delete ink.style.text;
    this.palettes.choose(ink);
    this.choose(toolFor(ink.kind));
    this.box.value = valueIn(ink.style, "text", this.sheetLang);
  }

  /** Words that were typed before any cell was chosen go into this one. */
  private startWriting({ field, touches }: Stroke): void {
    const waiting = this.spot ? "" : this.box.value;
    const [touch] = touches as [Touch];
    this.spot = { field: field.number, touch, kind: "text", isAll: false };
    this.box.value =
      waiting || valueIn(this.wordsInCell(), "text", this.sheetLang);
    if (waiting) this.write(waiting);
    this.showSelection();
    // The browser gives the focus to the desk after this event.
    setTimeout(() => this.box.focus());
    this.box.focus();
  }

  private keepSecret({
    field: { number: field },
    touches,
    cells,
  }: Stroke): void {
    highlight("stroke");
    if (this.secretMode === "secret")
      return void this.run({ action: "secret", field, touches });
    if (this.secretMode === "explored")
      return void this.run({ action: "explore", field, touches: cells });
    const box = this.descriptionBox;
    const waiting = this.spot ? "" : box.value;
    const [touch] = touches as [Touch];
    this.spot = { field, touch, kind: "description", isAll: false };
    this.showSelection();
    const style = this.selected?.ink.style ?? {};
    box.value = waiting || valueIn(style, "description", this.sheetLang);
    if (waiting) this.describe();
    setTimeout(() => box.focus());
    box.focus();
  }

  private describe(): void {
    const style = { description: this.descriptionBox.value };
    const typedIn = `description ${JSON.stringify(this.spot?.touch)}`;
    this.runOnSelection({ action: "paint", style }, typedIn);
  }

  private thingsInCell(): Found[] {
    if (!this.spot) return [];
    const { field, touch, isAll } = this.spot;
    return this.inspect({ field, touches: [touch], is_all: isAll }).things;
  }

  private wordsInCell(): Style {
    const text = this.thingsInCell().find(({ ink }) => ink.kind === "text");
    return text?.ink.style ?? {};
  }

  private write(text: string): void {
    const isLook = ([key]: [string, unknown]): boolean =>
      !/^text(\.|$)/.test(key);
    const look = Object.entries(this.wordsInCell()).filter(isLook);
    const style = { ...Object.fromEntries(look), text };
    const typedIn = `words ${JSON.stringify(this.spot?.touch)}`;
    this.runOnSelection({ action: "paint", kind: "text", style }, typedIn);
  }

  /** Finds the selected thing again, as the sheet now has it. Gives all that its cell holds. */
  private showSelection(): Found[] {
    const { spot } = this;
    const things = this.thingsInCell();
    if (spot) spot.kind ??= things[0]?.ink.kind ?? null;
    this.selected = things.find(({ ink }) => ink.kind === spot?.kind);
    const field = this.fields.find(({ number }) => number === spot?.field);
    const isWritten = spot?.kind === "text" || spot?.kind === "description";
    const cell = spot && isWritten ? [{ ...spot.touch, side: null }] : [];
    highlight("selection", field, this.selected?.touches ?? cell, "sides");
    return things;
  }

  private showPanel(): void {
    showToolbar(this.tool, this.lock !== "");
    const things = this.showSelection();
    const { spot, selected, tool } = this;
    find("tool-name").textContent = words.tools[tool];
    find("tool-help").textContent = this.lock || words.help[tool];
    find("tool-help").classList.toggle("error", this.lock !== "");
    let panel = this.palettes.panel(tool);
    if (tool === "text")
      panel = make(
        "label",
        { className: "row" },
        words.properties.text,
        this.box,
      );
    if (tool === "secrets")
      panel = secretsPanel({
        mode: this.secretMode,
        view: this.values.view?.value ?? "",
        hasExplored: this.values.explored?.is_given ?? false,
        box: this.descriptionBox,
        choose: (mode) => {
          this.secretMode = mode;
          this.choose(tool);
        },
        set: (key, value) => this.run({ action: "set", keys: [[key, value]] }),
      });
    if (tool === "select" && spot && selected)
      panel = inspector({
        things,
        selected,
        isAll: spot.isAll,
        lang: this.sheetLang,
        readyMade: this.palettes.readyMade,
        select: (kind, isAll) => {
          Object.assign(spot, { kind, isAll });
          this.showPanel();
        },
        restyle: (style, typedIn) =>
          this.runOnSelection({ action: "restyle", style }, typedIn),
        write: (text) => this.write(text),
        remove: () => this.deleteSelection(),
      });
    replaceKeepingFocus(find("palette"), this.lock ? [] : [panel]);
  }
}

/** The focus passes to the control that stands where the one that had it stood. */
function replaceKeepingFocus(parent: HTMLElement, children: Node[]): void {
  const controls = (): HTMLElement[] => [
    ...parent.querySelectorAll<HTMLElement>("button, input, select, textarea"),
  ];
  const focused = controls().indexOf(document.activeElement as HTMLElement);
  parent.replaceChildren(...children);
  controls()[focused]?.focus({ preventScroll: true });
}
