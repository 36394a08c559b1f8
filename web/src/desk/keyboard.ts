// Drawing by keyboard: the arrows move a cursor, with Shift they draw a stroke, and Enter ends it.
import type { Touch } from "../reports";
import type { Toolbox } from "../tools/toolbox";
import type { Desk, Point } from "./desk";
import type { Field } from "./field";
import { Stroke } from "./stroke";

/** The four keys beside the arrows lead to the corners, as on a number pad. */
const WAYS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-1, -1],
  PageUp: [1, -1],
  End: [-1, 1],
  PageDown: [1, 1],
};
const PAN_PIXELS = 60;

export function watchKeyboard(desk: Desk, tools: Toolbox): void {
  let fieldIndex = 0;
  let cursor: Touch | undefined;
  let stroke: Stroke | null = null;

  const here = (): Stroke | null => {
    const field = tools.fields[fieldIndex] ?? tools.fields[0];
    if (!field) return null;
    if (!cursor || !field.has(cursor)) cursor = field.firstCell;
    return new Stroke(field, cursor);
  };

  /** Past a field's edge lies the next field, or the one before. */
  const move = (field: Field, from: Touch, way: Point): void => {
    const next = field.beyond(from, field.sideFacing(from, way));
    const onward = fieldIndex + Math.sign(way[0] || way[1]);
    if (field.has(next)) {
      cursor = next;
      stroke?.extendTo(field.centre(next));
    } else if (!stroke && tools.fields[onward]) {
      fieldIndex = onward;
      cursor = undefined;
    }
  };

  desk.element.onkeydown = (event) => {
    const way = WAYS[event.key];
    const isEnter = event.key === "Enter" || event.key === " ";
    if (event.key === "Escape") stroke = null;
    if ((!way && !isEnter) || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    const at = tools.canDraw() ? here() : null;
    if (!at || !cursor)
      return way && desk.pan(-way[0] * PAN_PIXELS, -way[1] * PAN_PIXELS);
    if (!stroke && (isEnter || event.shiftKey)) tools.begin((stroke = at));
    if (way) move(at.field, cursor, way);
    if (stroke && isEnter) {
      tools.finish(stroke);
      stroke = null;
      return;
    }
    if (stroke) tools.drag(stroke);
    const now = here() as Stroke;
    desk.reveal(now.field.centre(cursor), now.field.cellSize);
    tools.hover(now);
    tools.announce(now);
  };
  desk.element.onfocus = () => {
    if (desk.element.matches(":focus-visible")) tools.hover(here());
  };
  desk.element.onblur = () => {
    if (stroke) tools.cancel();
    stroke = null;
    tools.hover(null);
  };
}
