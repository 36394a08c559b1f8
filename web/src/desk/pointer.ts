// Mouse, pen and fingers on the desk: one draws with the tool in hand, and two pan and zoom.
import type { Toolbox } from "../tools/toolbox";
import type { Desk } from "./desk";
import { Stroke, touchAt } from "./stroke";

/** The zoom for a pixel of the wheel, and the most pixels that one event counts for. */
const WHEEL_ZOOM = 1.01;
const WHEEL_NOTCH = 25;
const PIXELS_IN_LINE = 16;

export function watchPointer(desk: Desk, tools: Toolbox): void {
  const pressed = new Map<number, PointerEvent>();
  let stroke: Stroke | null = null;
  let hasPanned = false;
  const { element } = desk;

  const strokeAt = (event: PointerEvent): Stroke | null => {
    const point = desk.onPage(event);
    for (const field of tools.fields) {
      const touch = touchAt(field, point);
      if (field.has(touch)) return new Stroke(field, touch, point);
    }
    return null;
  };
  const giveUp = (): void => {
    stroke = null;
    tools.cancel();
  };

  element.onpointerdown = (event) => {
    pressed.set(event.pointerId, event);
    element.setPointerCapture(event.pointerId);
    hasPanned = pressed.size > 1;
    if (hasPanned) return giveUp();
    stroke = event.button === 0 && tools.canDraw() ? strokeAt(event) : null;
    tools.hover(null);
    if (stroke) tools.begin(stroke);
  };
  element.onpointermove = (event) => {
    const before = pressed.get(event.pointerId);
    if (!before) return tools.hover(strokeAt(event));
    pressed.set(event.pointerId, event);
    if (stroke) {
      stroke.extendTo(desk.onPage(event));
      return tools.drag(stroke);
    }
    hasPanned = true;
    const other = [...pressed.values()].find((each) => each !== event);
    if (other) {
      const apart = ({ clientX, clientY }: PointerEvent): number =>
        Math.hypot(clientX - other.clientX, clientY - other.clientY) || 1;
      const [a, b] = [desk.onPage(before), desk.onPage(other)];
      desk.zoom(apart(event) / apart(before), [
        (a[0] + b[0]) / 2,
        (a[1] + b[1]) / 2,
      ]);
    }
    desk.pan(
      (event.clientX - before.clientX) / pressed.size,
      (event.clientY - before.clientY) / pressed.size,
    );
  };
  element.onpointerup = (event) => {
    pressed.delete(event.pointerId);
    if (!stroke && !hasPanned) tools.miss();
    if (event.pointerType === "mouse") tools.hover(strokeAt(event));
    if (stroke) tools.finish(stroke);
    stroke = null;
  };
  element.onpointercancel = (event) => {
    pressed.delete(event.pointerId);
    giveUp();
  };
  element.onpointerleave = () => tools.hover(null);
  // A click would take the focus from the box that a tap has just opened.
  element.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && giveUp());

  // A touchpad's pinch comes as a wheel with Ctrl.
  element.onwheel = (event) => {
    event.preventDefault();
    const unit = event.deltaMode ? PIXELS_IN_LINE : 1;
    const [right, down] = [event.deltaX * unit, event.deltaY * unit];
    if (!event.ctrlKey && !event.metaKey) return desk.pan(-right, -down);
    const turn = Math.max(-WHEEL_NOTCH, Math.min(WHEEL_NOTCH, down));
    desk.zoom(WHEEL_ZOOM ** -turn, desk.onPage(event));
  };
}
