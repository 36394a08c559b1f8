// What lies over the page and is not printed: the cell under the pointer, a stroke on its way, and
// the selection.
import { find } from "../dom";
import type { Touch } from "../reports";
import type { Field } from "./field";

export type Shown = "cells" | "sides" | "line";

export function highlight(
  id: "cursor" | "stroke" | "selection",
  field?: Field,
  touches: Touch[] = [],
  shown: Shown = "cells",
): void {
  const part = (touch: Touch, index: number): string => {
    if (!field) return "";
    if (shown === "line") return `${index ? "L" : "M"}${field.centre(touch)}`;
    if (shown === "sides" && touch.side !== null)
      return `M${field.ends(touch, touch.side).join("L")}`;
    return `M${field.corners(touch).join("L")}Z`;
  };
  find(id).setAttribute("d", touches.map(part).join(""));
  find(id).dataset.shown = shown;
}
