// The tools that draw with an ink: the brush, the bucket, and those for places, lines, pieces and
// ships. They differ only in their palettes.
import { make, replaceKeepingFocus } from "../dom";
import type { Ink } from "../reports";
import type { Palettes } from "./palettes";
import { type Canvas, type Tool, spotOf } from "./tool";
import type { ToolName } from "./toolbar";

export function painter(
  canvas: Canvas,
  palettes: Palettes,
  name: ToolName,
): Tool {
  const holder = make("div");
  let shownVersion = -1;
  const ink = (): Ink => palettes.ink(name) as Ink;
  const showPalette = (): HTMLElement => {
    shownVersion = palettes.version;
    replaceKeepingFocus(holder, palettes.panel(name));
    return holder;
  };
  return {
    panel: showPalette,
    follow() {
      if (shownVersion !== palettes.version) showPalette();
    },
    look() {
      const { kind, style } = ink();
      const isLine = kind === "path" || kind === "arrow";
      const shown = kind === "wall" ? "sides" : isLine ? "line" : "cells";
      return { shown, color: style.fill ?? style.color };
    },
    finish(stroke) {
      const touches = ink().kind === "wall" ? stroke.sides : stroke.cells;
      const type = name === "bucket" ? "bucket" : "paint";
      canvas.draw(spotOf(stroke, touches), { type, ink: ink() });
    },
  };
}
