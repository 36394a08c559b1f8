// The page on its desk: a canvas the size of the desk, and the zoom and the pan that it is painted at.
import { find, make } from "../dom";
import type { Picture } from "../engine/types";
import { type Box, Scene, type View } from "./scene";

export type Point = [x: number, y: number];

/** Pixels of desk round a page that is shown whole. */
const MARGIN = 10;
const MOST_ZOOM = 200;
/** So many marks are painted before the browser may answer the user again. */
const MARKS_AT_ONCE = 8000;
/** While the view moves, the old picture is only shifted, until a rest of this many milliseconds. */
const REST = 70;

export class Desk {
  readonly element = find("desk");
  /** In CSS pixels. */
  view: View = { scale: 1, x: 0, y: 0 };
  scene: Scene | undefined;
  private readonly canvas = find<HTMLCanvasElement>("preview");
  private readonly context = this.canvas.getContext(
    "2d",
  ) as CanvasRenderingContext2D;
  /** What the canvas shows. */
  private painted: { scene: Scene; view: View } | null = null;
  private isWhole = true;
  private newestPainting = 0;
  private timer = 0;

  constructor() {
    new ResizeObserver(() => {
      this.painted = null;
      this.setView(this.isWhole ? this.fitted() : this.view);
      void this.paint();
    }).observe(this.element);
  }

  /** For another sheet. */
  clear(): void {
    this.scene = undefined;
    this.painted = null;
    this.isWhole = true;
    this.newestPainting++;
    this.context.clearRect(0, 0, this.canvas.width, this.canvas.height);
  }

  async show(picture: Picture): Promise<void> {
    const isSameSize = String(picture.list.size) === String(this.scene?.size);
    this.scene = new Scene(picture, this.scene);
    if (!isSameSize) this.setView(this.fitted());
    if (isSameSize && this.painted?.view === this.view && this.touchUp())
      return;
    await this.paint();
  }

  /** Where a point of the window lies on the page, in millimetres. */
  onPage({ clientX, clientY }: MouseEvent): Point {
    const frame = this.element.getBoundingClientRect();
    const { scale, x, y } = this.view;
    return [(clientX - frame.x - x) / scale, (clientY - frame.y - y) / scale];
  }

  fit(): void {
    this.setView(this.fitted());
  }

  /** In pixels. */
  pan(right: number, down: number): void {
    const { scale, x, y } = this.view;
    this.setView({ scale, x: x + right, y: y + down });
  }

  /** The point `at` of the page stays where it is; with none, the middle of the desk does. */
  zoom(factor: number, at?: Point): void {
    const { scale, x, y } = this.view;
    const { clientWidth, clientHeight } = this.element;
    const [pageX, pageY] = at ?? [
      (clientWidth / 2 - x) / scale,
      (clientHeight / 2 - y) / scale,
    ];
    const least = this.fitted().scale;
    const wanted = Math.min(MOST_ZOOM * least, Math.max(least, scale * factor));
    this.setView({
      scale: wanted,
      x: x + pageX * (scale - wanted),
      y: y + pageY * (scale - wanted),
    });
  }

  /** Pans so that a point of the page is in view, with `room` millimetres round it. */
  reveal([pageX, pageY]: Point, room: number): void {
    const { scale, x, y } = this.view;
    const lacking = (at: number, size: number): number =>
      Math.max(0, room * scale - at) + Math.min(0, size - room * scale - at);
    this.pan(
      lacking(x + pageX * scale, this.element.clientWidth),
      lacking(y + pageY * scale, this.element.clientHeight),
    );
  }

  private fitted(): View {
    const [width, height] = this.scene?.size ?? [1, 1];
    const scale = Math.min(
      (this.element.clientWidth - 2 * MARGIN) / width,
      (this.element.clientHeight - 2 * MARGIN) / height,
    );
    return { scale: Math.max(scale, 1e-3), x: 0, y: 0 };
  }

  /** A page that is smaller than the desk lies in its middle, and a larger one cannot be lost. */
  private setView({ scale, x, y }: View): void {
    const [width, height] = this.scene?.size ?? [1, 1];
    const held = (at: number, spare: number): number =>
      spare >= 0 ? spare / 2 : Math.min(MARGIN, Math.max(spare - MARGIN, at));
    const view = {
      scale,
      x: held(x, this.element.clientWidth - width * scale),
      y: held(y, this.element.clientHeight - height * scale),
    };
    this.isWhole = scale <= 1.001 * this.fitted().scale;
    if (JSON.stringify(view) === JSON.stringify(this.view)) return;
    this.view = view;
    find("on-page").setAttribute(
      "transform",
      `translate(${view.x} ${view.y}) scale(${scale})`,
    );
    this.shiftOldPicture();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.paint(), REST);
  }

  private shiftOldPicture(): void {
    const old = this.painted?.view ?? this.view;
    const grown = this.view.scale / old.scale;
    const right = this.view.x - old.x * grown;
    const down = this.view.y - old.y * grown;
    this.canvas.style.transform = `translate(${right}px, ${down}px) scale(${grown})`;
  }

  private inDevicePixels(): View {
    const { scale, x, y } = this.view;
    const ratio = devicePixelRatio;
    return { scale: scale * ratio, x: x * ratio, y: y * ratio };
  }

  /** Paints only what differs from the canvas. Gives false if that is too much to do at once. */
  private touchUp(): boolean {
    const { scene, painted, context } = this;
    if (!scene || !painted) return false;
    const view = this.inDevicePixels();
    const [left, top, right, bottom] = scene.changedSince(painted.scene);
    const [width, height] = scene.size;
    if (right - left >= width && bottom - top >= height) return false;
    this.newestPainting++;
    this.painted = { scene, view: this.view };
    if (left > right) return true;
    // Whole pixels, with those that a smoothed edge reaches.
    const x = Math.floor(view.x + left * view.scale) - 2;
    const y = Math.floor(view.y + top * view.scale) - 2;
    const across = Math.ceil((right - left) * view.scale) + 5;
    const down = Math.ceil((bottom - top) * view.scale) + 5;
    context.save();
    context.beginPath();
    context.rect(x, y, across, down);
    context.clip();
    context.clearRect(x, y, across, down);
    layPaper(context, view, scene);
    scene.paint(context, view, pageBox(view, x, y, across, down));
    context.restore();
    return true;
  }

  /** Paints out of sight, and shows the picture when it is whole, unless a newer one is wanted. */
  private async paint(): Promise<void> {
    clearTimeout(this.timer);
    const number = ++this.newestPainting;
    const { scene, view: shown } = this;
    const width = Math.round(this.element.clientWidth * devicePixelRatio);
    const height = Math.round(this.element.clientHeight * devicePixelRatio);
    if (!scene || !width || !height) return;
    const view = this.inDevicePixels();
    const canvas = make("canvas", { width, height });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    layPaper(context, view, scene);
    const within = pageBox(view, 0, 0, width, height);
    let next = scene.paint(context, view, within, 0, MARKS_AT_ONCE);
    while (next < scene.count) {
      await new Promise((later) => setTimeout(later));
      if (number !== this.newestPainting) return;
      next = scene.paint(context, view, within, next, MARKS_AT_ONCE);
    }
    Object.assign(this.canvas, { width, height });
    this.context.drawImage(canvas, 0, 0);
    this.painted = { scene, view: shown };
    this.shiftOldPicture();
  }
}

/** The part of the page under a rectangle of pixels. */
function pageBox(
  view: View,
  x: number,
  y: number,
  across: number,
  down: number,
): Box {
  const left = (x - 1 - view.x) / view.scale;
  const top = (y - 1 - view.y) / view.scale;
  return [
    left,
    top,
    left + (across + 2) / view.scale,
    top + (down + 2) / view.scale,
  ];
}

function layPaper(
  context: CanvasRenderingContext2D,
  { scale, x, y }: View,
  { size: [width, height] }: Scene,
): void {
  context.fillStyle = "#0002";
  context.fillRect(x - 1, y - 1, width * scale + 3, height * scale + 4);
  context.fillStyle = "#fff";
  context.fillRect(x, y, width * scale, height * scale);
}
