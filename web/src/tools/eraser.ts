// The eraser, which takes one kind of thing from the cells that it passes.
import { make } from "../dom";
import { type IconName, icon } from "../icons";
import type { Kind } from "../reports";
import { words } from "../words";
import { markChosen, pictureButton } from "./inks";
import { type Canvas, type Tool, spotOf } from "./tool";

/** What the eraser may be told to take. */
const ERASED: [Kind, IconName][] = [
  ["terrain", "ground"],
  ["place", "places"],
  ["path", "lines"],
  ["wall", "wall"],
  ["border", "border"],
  ["arrow", "arrow"],
  ["text", "text"],
  ["mark", "pieces"],
  ["disc", "disc"],
  ["ship", "ships"],
  ["description", "description"],
];

export function eraser(canvas: Canvas): Tool {
  /** With none, it takes the kind that it meets first. */
  let chosen: Kind | null = null;
  return {
    panel() {
      const panel = make("div");
      const button = (kind: Kind | null, picture: IconName): HTMLElement =>
        pictureButton(
          kind ?? "",
          icon(picture),
          kind ? words.kinds[kind] : words.whateverIsOnTop,
          () => markChosen(panel, (chosen = kind) ?? ""),
        );
      const kinds = ERASED.map(([kind, picture]) => button(kind, picture));
      panel.append(
        make("div", { className: "inks" }, button(null, "eraser"), ...kinds),
      );
      markChosen(panel, chosen ?? "");
      return panel;
    },
    finish(stroke) {
      // Only a wall is erased at the sides that the stroke passes; all else, in the cells it enters.
      const kind = chosen ?? canvas.inspect(spotOf(stroke)).things[0]?.ink.kind;
      const touches =
        kind === "wall" ? [...stroke.passed, ...stroke.sides] : stroke.cells;
      canvas.draw(spotOf(stroke, touches), { type: "erase", kind: chosen });
    },
  };
}
