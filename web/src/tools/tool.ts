// What a tool is, and the sheet as every tool sees it.
import { Field } from "../desk/field";
import { type Shown, highlight } from "../desk/highlights";
import type { Stroke } from "../desk/stroke";
import { inspect } from "../engine/commands";
import type {
  Command,
  Edit,
  Inspection,
  Kind,
  Style,
  Summary,
  Target,
  Touch,
} from "../reports";
import { hint } from "../screens/messages";
import { lang } from "../words";
import type { Store } from "../work/store";

export interface Tool {
  /** Made anew each time that the tool is taken in hand. */
  panel?(): HTMLElement;
  /** A new page is on show. The panel must change in place, since a finger may be on it. */
  follow?(): void;
  /** How its stroke looks on the way. By default, as the cells that it passes. */
  look?(): { shown: Shown; color?: string };
  begin?(stroke: Stroke): void;
  /** Shows the stroke on its way, in place of `look`. */
  drag?(stroke: Stroke): void;
  /** The pointer was lifted: applies the stroke. */
  finish(stroke: Stroke): void;
}

/** Some cells of a field, which is counted from 0. */
export interface Spot {
  field: number;
  touches: Touch[];
}

export function spotOf({ field, touches }: Stroke, only = touches): Spot {
  return { field: field.number, touches: only };
}

/** The sheet as the tools see it, and not the page's `<canvas>`. */
export class Canvas {
  /** Of the page on show. */
  summary: Summary | undefined;
  fields: Field[] = [];

  constructor(readonly store: Store) {}

  follow(summary: Summary | undefined): void {
    this.summary = summary;
    this.fields = summary?.surfaces.map((each) => new Field(each)) ?? [];
  }

  command(spot: Spot, edit: Edit): Command {
    return { action: "draw", target: this.target(spot), edit };
  }

  /** Gives whether it was done. If not, the user is told why. */
  draw(spot: Spot, edit: Edit): boolean {
    return this.store.draw(this.command(spot, edit), (problem) => {
      highlight("stroke");
      hint(problem[lang].plain);
    });
  }

  /** What is at the first cell of `spot`. With `isAll`, each thing has all that look like it. */
  inspect(spot: Spot, isAll = false): Inspection {
    try {
      return inspect(this.store.sheet.text, this.target(spot), isAll);
    } catch {
      // The text has gone wrong, and the preview is about to say how.
      return { address: "", things: [] };
    }
  }

  /** Empty if `spot` has no thing of this kind. */
  styleAt(spot: Spot, kind: Kind): Style {
    return (
      this.inspect(spot).things.find(({ ink }) => ink.kind === kind)?.ink
        .style ?? {}
    );
  }

  /** The value of `key`, in the sheet's language if it has several. */
  valueIn(style: Style, key: string): string {
    const own = this.summary?.values.lang?.value || "en";
    const keys = [`${key}.${own}`, key, `${key}.en`, `${key}.ru`];
    return keys.map((each) => style[each]).find(Boolean) ?? "";
  }

  showSelected(spot: Spot | null): void {
    const field = this.fields.find(({ number }) => number === spot?.field);
    highlight("selection", field, spot?.touches, "sides");
  }

  private target(spot: Spot): Target {
    const cell = this.summary?.report.cell_mm?.across_flats ?? 0;
    return { ...spot, counts: this.summary?.counts ?? [1, 1], cell };
  }
}
