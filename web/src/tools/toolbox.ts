// Every tool, and the one in hand, to which it passes what the pointer and the keyboard do.
import type { Field } from "../desk/field";
import { highlight } from "../desk/highlights";
import { Stroke } from "../desk/stroke";
import { find } from "../dom";
import type { Summary, Touch } from "../reports";
import { hint } from "../screens/messages";
import { words } from "../words";
import type { Store } from "../work/store";
import { eraser } from "./eraser";
import { eyedropper } from "./eyedropper";
import { hole } from "./hole";
import { inkLabel } from "./inks";
import { painter } from "./painter";
import { Palettes } from "./palettes";
import { Secrets } from "./secrets";
import { Select } from "./select";
import { Canvas, type Tool, spotOf } from "./tool";
import { type ToolName, fillToolbar, showToolbar } from "./toolbar";
import { Writer } from "./writer";

const ACCENT = "#1f5a96";

export class Toolbox {
  inHand: ToolName = "settings";
  /** Told when another tool is taken. */
  onchoose: () => void = () => undefined;
  private readonly canvas: Canvas;
  private readonly palettes = new Palettes();
  private readonly tools: Record<ToolName, Tool>;
  /** Why nothing can be drawn, if so. */
  private lock = "";
  private isDrawing = false;
  private cursor: Stroke | null = null;

  constructor(store: Store) {
    const canvas = (this.canvas = new Canvas(store));
    const { palettes } = this;
    const text = new Writer(canvas, "text");
    const secrets = new Secrets(canvas);
    this.tools = {
      settings: { finish: () => undefined },
      select: new Select(canvas, palettes.readyMade),
      brush: painter(canvas, palettes, "brush"),
      bucket: painter(canvas, palettes, "bucket"),
      places: painter(canvas, palettes, "places"),
      lines: painter(canvas, palettes, "lines"),
      text,
      pieces: painter(canvas, palettes, "pieces"),
      ships: painter(canvas, palettes, "ships"),
      secrets,
      eyedropper: eyedropper(canvas, palettes, text, secrets, (name) =>
        this.choose(name),
      ),
      hole: hole(canvas),
      eraser: eraser(canvas),
    };
    fillToolbar((name) => this.choose(name));
  }

  get fields(): Field[] {
    return this.canvas.fields;
  }

  private get tool(): Tool {
    return this.tools[this.inHand];
  }

  choose(name: ToolName): void {
    this.canvas.store.finishDraft();
    this.inHand = name;
    find("desk").dataset.tool = name;
    this.cancel();
    this.showPanel();
    this.onchoose();
  }

  /** `summary` is that of the page on show. `isCurrent` is false if the text has since gone wrong. */
  follow(summary: Summary | undefined, isCurrent: boolean): void {
    this.canvas.follow(summary);
    this.palettes.setInksOnSheet(summary?.inks ?? []);
    const before = this.lock;
    this.lock = this.fields.length ? "" : words.nothingToDrawOn;
    if (!isCurrent) this.lock = words.toolsLocked;
    if (!this.isDrawing) highlight("stroke");
    // A new line in the legend may have moved the board.
    const { cursor } = this;
    const field = this.fields.find(
      ({ number }) => number === cursor?.field.number,
    );
    this.hover(
      cursor && field ? new Stroke(field, cursor.touches[0] as Touch) : null,
    );
    if (this.lock !== before) this.showPanel();
    else this.tool.follow?.();
  }

  canDraw(): boolean {
    return this.inHand !== "settings" && !this.lock;
  }

  /** For a press that is on no field. */
  miss(): void {
    if (this.inHand === "select") hint(words.nothingHere);
    else if (this.inHand !== "settings" && this.lock) hint(this.lock);
  }

  hover(stroke: Stroke | null): void {
    this.cursor = stroke;
    if (!stroke || !this.canDraw()) return highlight("cursor");
    const isWall = this.tool.look?.().shown === "sides";
    const touches = isWall ? stroke.sides : stroke.cells;
    highlight("cursor", stroke.field, touches, isWall ? "sides" : "cells");
  }

  /** Tells a screen reader what is under the cursor. */
  announce(stroke: Stroke): void {
    const { address, things } = this.canvas.inspect(spotOf(stroke));
    const labels = things.map(({ ink }) => inkLabel(ink));
    find("address").textContent = [address, ...labels].join(", ");
  }

  begin(stroke: Stroke): void {
    this.canvas.store.finishDraft();
    this.isDrawing = true;
    this.tool.begin?.(stroke);
    this.drag(stroke);
  }

  /** The stroke shows at once, until the true picture comes. */
  drag(stroke: Stroke): void {
    const { shown = "cells", color = ACCENT } = this.tool.look?.() ?? {};
    find("stroke").style.color = color;
    if (this.tool.drag) return this.tool.drag(stroke);
    const { field, cells } = stroke;
    const onField =
      shown === "line" ? cells : cells.filter((cell) => field.has(cell));
    highlight(
      "stroke",
      field,
      shown === "sides" ? stroke.sides : onField,
      shown,
    );
  }

  cancel(): void {
    this.isDrawing = false;
    highlight("stroke");
  }

  finish(stroke: Stroke): void {
    this.isDrawing = false;
    this.tool.finish(stroke);
  }

  private showPanel(): void {
    const { inHand, lock } = this;
    showToolbar(inHand, lock !== "");
    this.canvas.showSelected(null);
    find("tool-name").textContent = words.tools[inHand];
    find("tool-help").textContent = lock || words.help[inHand];
    find("tool-help").classList.toggle("error", lock !== "");
    find("palette").replaceChildren((!lock && this.tool.panel?.()) || "");
  }
}
