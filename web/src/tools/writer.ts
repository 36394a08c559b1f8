// The tool that writes words into a cell. The tool for secrets writes descriptions with one too.
import { highlight } from "../desk/highlights";
import type { Stroke } from "../desk/stroke";
import type { Command, Style, Touch } from "../reports";
import { PropertyBox } from "./property-box";
import type { Canvas, Spot, Tool } from "./tool";

/** Words take the look of those that they replace. */
export function writing(
  canvas: Canvas,
  spot: Spot,
  kind: "text" | "description",
  typed: string,
): Command {
  const isLook = ([key]: [string, unknown]): boolean =>
    key.split(".")[0] !== kind;
  const look = Object.entries(canvas.styleAt(spot, kind)).filter(isLook);
  const style: Style = { ...Object.fromEntries(look), [kind]: typed };
  return canvas.command(spot, {
    type: "paint",
    ink: { kind, style, label: "", length: 0 },
  });
}

export class Writer implements Tool {
  private readonly box: PropertyBox;
  private spot: Spot | null = null;

  constructor(
    private readonly canvas: Canvas,
    private readonly kind: "text" | "description",
  ) {
    const id = kind === "text" ? "words" : "description";
    this.box = new PropertyBox(
      canvas.store,
      id,
      kind,
      (typed) => this.spot && writing(canvas, this.spot, kind, typed),
    );
  }

  panel(): HTMLElement {
    this.spot = null;
    this.box.show("");
    return this.box.element;
  }

  /** Puts words into the box, for the first cell that is tapped. */
  offer(text: string): void {
    this.box.input.value = text;
  }

  follow(): void {
    this.canvas.showSelected(this.spot);
    if (this.spot) this.box.follow(this.valueAt(this.spot));
  }

  /** Words that were typed before any cell was chosen go into this one. */
  finish({ field, touches }: Stroke): void {
    highlight("stroke");
    const { box } = this;
    const waiting = this.spot ? "" : box.input.value;
    const cell = { ...(touches[0] as Touch), side: null };
    this.spot = { field: field.number, touches: [cell] };
    this.canvas.showSelected(this.spot);
    box.show(this.valueAt(this.spot));
    if (waiting) box.propose((box.input.value = waiting));
    // The browser gives the focus to the desk after this event.
    setTimeout(() => box.input.focus());
    box.input.focus();
  }

  private valueAt(spot: Spot): string {
    return this.canvas.valueIn(this.canvas.styleAt(spot, this.kind), this.kind);
  }
}
