// The eyedropper, which takes up the tool and the ink that would draw more of a thing.
import { highlight } from "../desk/highlights";
import { hint } from "../screens/messages";
import { words } from "../words";
import { type Palettes, toolFor } from "./palettes";
import type { Secrets } from "./secrets";
import { type Canvas, type Tool, spotOf } from "./tool";
import type { ToolName } from "./toolbar";
import type { Writer } from "./writer";

export function eyedropper(
  canvas: Canvas,
  palettes: Palettes,
  writer: Writer,
  secrets: Secrets,
  choose: (name: ToolName) => void,
): Tool {
  return {
    finish(stroke) {
      highlight("stroke");
      const ink = canvas.inspect(spotOf(stroke)).things[0]?.ink;
      if (!ink) return hint(words.nothingHere);
      const text = canvas.valueIn(ink.style, "text");
      if (ink.kind === "description") secrets.mode = "description";
      delete ink.style.text;
      delete ink.style.secret;
      palettes.choose(ink);
      choose(toolFor(ink.kind));
      if (ink.kind === "text") writer.offer(text);
    },
  };
}
