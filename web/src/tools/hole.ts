// The tool that takes cells off the board, and brings them back.
import { type Canvas, type Tool, spotOf } from "./tool";

export function hole(canvas: Canvas): Tool {
  return {
    finish: (stroke) =>
      canvas.draw(spotOf(stroke, stroke.cells), { type: "hole" }),
  };
}
