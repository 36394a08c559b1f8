// The tool that selects a thing, to change it in the inspector or to drag it.
import { isSameCell } from "../desk/field";
import { highlight } from "../desk/highlights";
import type { Stroke } from "../desk/stroke";
import { make, replaceKeepingFocus } from "../dom";
import type { Found, Ink, Selected, Touch } from "../reports";
import { hint } from "../screens/messages";
import { words } from "../words";
import { Inspector } from "./inspector";
import type { Canvas, Spot, Tool } from "./tool";

export class Select implements Tool {
  private readonly holder = make("div");
  private selection: { spot: Spot; thing: Selected } | null = null;
  private found: Found | undefined;
  private inspector: Inspector | null = null;

  constructor(
    private readonly canvas: Canvas,
    private readonly readyMade: Ink[],
  ) {}

  panel(): HTMLElement {
    this.select(null);
    return this.holder;
  }

  /** Finds the selected thing again, as the sheet now has it. */
  follow(): void {
    const { selection, canvas } = this;
    const things = selection
      ? canvas.inspect(selection.spot, selection.thing.is_all).things
      : [];
    this.found = things.find(({ ink }) => ink.kind === selection?.thing.kind);
    if (!selection || !this.found) {
      this.selection = this.inspector = null;
      this.holder.replaceChildren();
      return canvas.showSelected(null);
    }
    const { spot, thing } = selection;
    canvas.showSelected({ ...spot, touches: this.found.touches });
    if (!this.inspector) {
      this.inspector = new Inspector(
        canvas,
        spot,
        thing,
        this.readyMade,
        (other) => this.select(other && { spot, thing: other }),
      );
      this.inspector.follow(things);
      replaceKeepingFocus(this.holder, this.inspector.element);
    } else this.inspector.follow(things);
  }

  /** A press on what is selected keeps it so, whatever else is in that cell. */
  begin({ field, touches }: Stroke): void {
    const [touch] = touches as [Touch];
    const spot = { field: field.number, touches: [touch] };
    const { selection } = this;
    const isOnSelection =
      selection?.spot.field === spot.field &&
      selection.thing.kind !== "wall" &&
      this.found?.touches.some((each) => isSameCell(each, touch));
    if (isOnSelection) return this.select({ ...selection, spot });
    const kind = this.canvas.inspect(spot).things[0]?.ink.kind;
    this.select(kind ? { spot, thing: { kind, is_all: false } } : null);
  }

  drag({ field, cells }: Stroke): void {
    const [from, to] = [cells[0], cells.at(-1)] as [Touch, Touch];
    const moved = this.found?.touches.map(({ x, y, side }) => ({
      x: x + to.x - from.x,
      y: y + to.y - from.y,
      side,
    }));
    highlight("stroke", field, isSameCell(from, to) ? [] : moved, "sides");
  }

  finish({ cells }: Stroke): void {
    highlight("stroke");
    if (!this.selection) return hint(words.nothingHere);
    const { spot, thing } = this.selection;
    const [from, to] = [spot.touches[0], cells.at(-1)] as [Touch, Touch];
    if (isSameCell(to, from)) return;
    if (
      this.canvas.draw(
        { ...spot, touches: [from, to] },
        { type: "move", thing },
      )
    )
      this.select({
        thing,
        spot: { ...spot, touches: [{ ...to, side: from.side }] },
      });
  }

  private select(selection: Select["selection"]): void {
    this.canvas.store.finishDraft();
    this.selection = selection;
    this.inspector = null;
    this.follow();
  }
}
