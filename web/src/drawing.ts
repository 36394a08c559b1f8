// Drawing on the preview by mouse, touch or keyboard. Every cell's place comes from the engine.
import { find } from "./dom";
import type { Palette, Gesture, Summary, Target } from "./reports";
import { Tools } from "./tools";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A drag is sampled this many millimetres apart on the page. */
const DRAG_STEP = 1.5;
/** Once under way, a stroke takes a cell only within this share of its radius. */
const WELL_INSIDE = 0.75;
/** A cell less than this many millimetres ahead of the cursor is level with it. */
const LEVEL = 0.1;
/** An arrow key prefers a cell straight ahead to one as far away to the side. */
const SIDEWAYS_COST = 1.1;

export class Drawing {
  private readonly layer = find<SVGSVGElement>("drawing");
  private readonly tools: Tools;
  private summary: Summary | null = null;
  private stroke: Target[] = [];
  /** Strokes that the preview does not show yet. */
  private sent: Target[] = [];
  private cursor: Target | undefined;
  private last: DOMPoint | null = null;

  constructor(
    palette: Palette,
    private readonly commit: (stroke: Gesture) => void,
  ) {
    this.tools = new Tools(palette, () => this.paint());
    this.layer.onpointerdown = (event) => {
      // A second finger is a pinch.
      const draws = event.isPrimary && event.button === 0;
      this.stroke = [];
      this.last = draws ? this.point(event) : null;
      this.layer.setPointerCapture(event.pointerId);
      this.drag(event);
    };
    this.layer.onpointermove = (event) => this.drag(event);
    this.layer.onpointerup = () => this.finish();
    this.layer.onpointercancel = () => this.finish([]);
    this.layer.onkeydown = (event) => this.press(event);
    this.layer.onfocus = this.layer.onblur = () => this.paint();
  }

  show(summary: Summary, page: number): void {
    this.summary = summary;
    this.sent = [];
    this.cursor =
      summary.targets.find(
        (target) => target.address === this.cursor?.address,
      ) ?? summary.targets[0];
    this.layer.setAttribute("viewBox", `0 0 ${summary.sizes[page]?.join(" ")}`);
    find("tools").hidden = !summary.targets.length;
    this.paint();
  }

  private point(event: PointerEvent): DOMPoint {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.layer.getScreenCTM()?.inverse(),
    );
  }

  /** The target with the lowest `cost`, if any has a finite one. */
  private best(
    cost: (dx: number, dy: number, radius: number) => number,
    [x, y]: [number, number],
  ): Target | undefined {
    let found: Target | undefined;
    let least = Infinity;
    for (const target of this.summary?.targets ?? []) {
      const { centre, corners } = target;
      const radius = Math.hypot(
        corners[0][0] - centre[0],
        corners[0][1] - centre[1],
      );
      const targetCost = cost(centre[0] - x, centre[1] - y, radius);
      if (targetCost < least) {
        found = target;
        least = targetCost;
      }
    }
    return found;
  }

  private targetAt(point: [number, number]): Target | undefined {
    const share = this.stroke.length ? WELL_INSIDE : 1;
    return this.best((dx, dy, radius) => {
      const distance = Math.hypot(dx, dy);
      return distance < radius * share ? distance : Infinity;
    }, point);
  }

  /** The target that an arrow key leads to. */
  private targetAhead(
    from: Target,
    [wayX, wayY]: [number, number],
  ): Target | undefined {
    return this.best((dx, dy) => {
      const ahead = dx * wayX + dy * wayY;
      const aside = Math.abs(dx * wayY + dy * wayX);
      return ahead > LEVEL ? ahead + SIDEWAYS_COST * aside : Infinity;
    }, from.centre);
  }

  /** A quick hand skips cells between two events, so the way between them is walked. */
  private drag(event: PointerEvent): void {
    const from = this.last;
    const to = this.point(event);
    if (!from) return this.paint();
    const steps =
      Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / DRAG_STEP) || 1;
    for (let step = 1; step <= steps; step++) {
      const at: [number, number] = [
        from.x + ((to.x - from.x) * step) / steps,
        from.y + ((to.y - from.y) * step) / steps,
      ];
      this.touch(this.targetAt(at));
    }
    this.last = to;
    this.paint();
  }

  private touch(target: Target | undefined): void {
    if (!target || target.address === this.stroke.at(-1)?.address) return;
    this.cursor = target;
    this.stroke.push(target);
  }

  private press(event: KeyboardEvent): void {
    const way = ARROWS[event.key];
    if (way && this.cursor) {
      const next = this.targetAhead(this.cursor, way);
      if (event.shiftKey) {
        this.touch(this.cursor);
        this.touch(next);
      }
      this.cursor = next ?? this.cursor;
    } else if (event.key === "Enter" || event.key === " ") {
      this.touch(this.cursor);
      this.finish();
    } else if (event.key === "Escape") this.stroke = [];
    else return;
    event.preventDefault();
    this.paint();
  }

  private finish(stroke = this.stroke): void {
    const { tool, value } = this.tools;
    this.stroke = [];
    this.last = null;
    this.sent.push(...stroke);
    this.paint();
    if (tool && this.summary && stroke.length)
      this.commit({
        tool,
        value,
        cells: stroke.map((target) => target.address),
        counts: this.summary.counts,
      });
  }

  private paint(): void {
    const outline = (targets: Target[]): string =>
      targets.map((target) => `M${target.corners.join("L")}Z`).join("");
    const cursor =
      document.activeElement === this.layer ? this.cursor : undefined;
    this.layer.toggleAttribute(
      "hidden",
      !this.tools.tool || !this.summary?.targets.length,
    );
    find("stroke").setAttribute("d", outline([...this.sent, ...this.stroke]));
    find("stroke").setAttribute(
      "fill",
      /^#[0-9a-f]{6}$/.test(this.tools.value) ? this.tools.value : "#1f5a96",
    );
    find("cursor").setAttribute("d", outline(cursor ? [cursor] : []));
    find("address").textContent = cursor?.address ?? "";
  }
}
