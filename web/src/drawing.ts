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
      [this.stroke, this.last] = [
        [],
        event.isPrimary && event.button === 0 ? this.point(event) : null,
      ];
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
    [this.summary, this.sent] = [summary, []];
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
    cost: (dx: number, dy: number, reach: number) => number,
    [x, y]: [number, number],
  ): Target | undefined {
    let [found, least]: [Target | undefined, number] = [undefined, Infinity];
    for (const target of this.summary?.targets ?? []) {
      const { centre, corners } = target;
      const own = cost(
        centre[0] - x,
        centre[1] - y,
        Math.hypot(corners[0][0] - centre[0], corners[0][1] - centre[1]),
      );
      if (own < least) [found, least] = [target, own];
    }
    return found;
  }

  /** A quick hand skips cells between two events, so the way between them is walked. */
  private drag(event: PointerEvent): void {
    const [from, to] = [this.last, this.point(event)];
    if (!from) return this.paint();
    const steps =
      Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 1.5) || 1;
    for (let step = 1; step <= steps; step++) {
      const at: [number, number] = [
        from.x + ((to.x - from.x) * step) / steps,
        from.y + ((to.y - from.y) * step) / steps,
      ];
      // Once under way, a stroke must go well into a cell to take it.
      this.touch(
        this.best(
          (dx, dy, reach) =>
            Math.hypot(dx, dy) < reach * (this.stroke.length ? 0.75 : 1)
              ? Math.hypot(dx, dy)
              : Infinity,
          at,
        ),
      );
    }
    this.last = to;
    this.paint();
  }

  private touch(target: Target | undefined): void {
    if (target && target.address !== this.stroke.at(-1)?.address)
      this.stroke.push((this.cursor = target));
  }

  private press(event: KeyboardEvent): void {
    const way = ARROWS[event.key];
    if (way && this.cursor) {
      const ahead = (dx: number, dy: number): number =>
        dx * way[0] + dy * way[1];
      const next = this.best(
        (dx, dy) =>
          ahead(dx, dy) > 0.1
            ? ahead(dx, dy) + 1.1 * Math.abs(dx * way[1] + dy * way[0])
            : Infinity,
        this.cursor.centre,
      );
      if (event.shiftKey)
        [this.cursor, next].forEach((target) => this.touch(target));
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
    [this.stroke, this.last] = [[], null];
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
