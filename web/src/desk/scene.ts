// A page's display list, painted on a canvas at any scale.
import { make } from "../dom";
import type { Picture } from "../engine/types";
import type { Frame, Paint } from "../reports";

/** Left, top, right and bottom, in the page's millimetres. */
export type Box = [number, number, number, number];
/** From the page's millimetres to pixels. */
export interface View {
  scale: number;
  x: number;
  y: number;
}
interface Mark {
  shape: number;
  paint: number;
  frame: number;
  x: number;
  y: number;
  scale: number;
}
interface Outline {
  id: number;
  path?: Path2D;
}

const MARK_LENGTH = 6;
/** A mark of fewer pixels across would not show. */
const SPECK = 0.3;
/** A scene with more marks, or more characters of outlines, is not compared: that would stall the page. */
const MOST_COMPARED = { marks: 20_000, characters: 1_000_000 };
/** In characters. */
const LONG_SHAPE = 100;
let lastId = 0;

export class Scene {
  readonly size: [number, number];
  readonly count: number;
  /** Kept from one scene to the next, by their texts: making a `Path2D` costs more than painting it. */
  private readonly known = new Map<string, Outline>();
  private readonly outlines: Outline[];
  /** Four numbers for each mark, filled in as far as `boxCount` when they are first needed. */
  private readonly boxes: Float32Array;
  private boxCount = 0;
  private readonly pictures: HTMLCanvasElement[] = [];
  /**
   * For each mark, a number that is the same if it paints the same pixels in the scene before. Null
   * if the scene is too large to compare.
   */
  private readonly keys: Float64Array | null = null;
  private readonly paints: number[];
  private readonly frames: number[];

  constructor(
    private readonly picture: Picture,
    before?: Scene,
  ) {
    const { list, marks } = picture;
    this.size = list.size;
    this.count = marks.length / MARK_LENGTH;
    const outline = (text: string): Outline => {
      const found = this.known.get(text) ??
        before?.known.get(text) ?? { id: ++lastId };
      this.known.set(text, found);
      return found;
    };
    this.outlines = list.shapes.map(([text]) => outline(text));
    const idOf = (look: Paint | Frame): number =>
      "picture" in look && look.picture
        ? ++lastId
        : outline(JSON.stringify(look)).id;
    this.paints = list.paints.map(idOf);
    this.frames = list.frames.map(idOf);
    this.boxes = new Float32Array(4 * this.count);
    const characters = list.shapes.reduce(
      (sum, [text]) => sum + text.length,
      0,
    );
    if (
      this.count <= MOST_COMPARED.marks &&
      characters <= MOST_COMPARED.characters
    )
      this.keys = new Float64Array(this.count).map((_, index) => {
        const mark = this.mark(index);
        return this.keyOf(mark, this.outlines[mark.shape]?.id ?? 0);
      });
    this.readPictures();
  }

  /** The part of the page that differs from `before`, which is empty if none does. */
  changedSince(before: Scene): Box {
    if (!this.keys || !before.keys) return [0, 0, ...this.size];
    const now = this.piecesNotIn(before);
    const then = before.piecesNotIn(this);
    const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [key, boxOf] of [...now, ...then])
      if (!now.has(key) || !then.has(key)) include(box, boxOf());
    return box;
  }

  /**
   * The marks that `other` lacks. All cells of one colour are one shape, of which a stroke changes
   * little, so a long shape is given piece by piece.
   */
  private piecesNotIn(other: Scene): Map<string | number, () => Box> {
    const others = new Set(other.keys);
    const pieces = new Map<string | number, () => Box>();
    this.keys?.forEach((key, index) => {
      if (others.has(key)) return;
      const mark = this.mark(index);
      const text = this.picture.list.shapes[mark.shape]?.[0] ?? "";
      if (text.length < LONG_SHAPE || mark.x || mark.y)
        return void pieces.set(key, () => this.box(index));
      const look = this.keyOf(mark, 0);
      for (const piece of text.split("M").slice(1))
        pieces.set(`${look} ${piece}`, () => this.boxOf(mark, boundsOf(piece)));
    });
    return pieces;
  }

  /** A hash of 52 bits. */
  private keyOf({ paint, frame, x, y, scale }: Mark, outline: number): number {
    let low = 0;
    let high = 0;
    const look = [outline, this.paints[paint] ?? 0, this.frames[frame] ?? 0];
    for (const part of [...look, x * 1e3, y * 1e3, scale * 1e7]) {
      low = Math.imul(low ^ (low >>> 15) ^ part, 0x2c1b3c6d);
      high = Math.imul(high ^ (high >>> 13) ^ part, 0x297a2d39);
    }
    return (high >>> 12) * 2 ** 32 + (low >>> 0);
  }

  /** Paints up to `most` of the marks that meet `within`, from the `first`. Gives the next to paint. */
  paint(
    context: CanvasRenderingContext2D,
    view: View,
    within: Box,
    first = 0,
    most = Infinity,
  ): number {
    const { shapes, paints, frames } = this.picture.list;
    let frameInUse: Frame | undefined;
    let paintInUse: Paint | undefined;
    let index = first;
    context.save();
    for (let painted = 0; index < this.count && painted < most; index++) {
      const [left, top, right, bottom] = this.box(index);
      if (right < within[0] || left > within[2]) continue;
      if (bottom < within[1] || top > within[3]) continue;
      if (Math.max(right - left, bottom - top) * view.scale < SPECK) continue;
      painted++;
      const mark = this.mark(index);
      const { shape, x, y, scale } = mark;
      const frame = frames[mark.frame] as Frame;
      const paint = paints[mark.paint] as Paint;
      if (frame !== frameInUse) {
        enter(context, view, frame);
        frameInUse = frame;
        paintInUse = undefined;
      }
      if (paint !== paintInUse) dip(context, paint);
      paintInUse = paint;
      const [pageX, pageY] = onPage(frame, x, y);
      const along = frame.is_rotated ? 0 : scale * view.scale;
      const across = frame.is_rotated ? scale * view.scale : 0;
      const originX = view.x + pageX * view.scale;
      const originY = view.y + pageY * view.scale;
      context.setTransform(along, -across, across, along, originX, originY);
      const outline = this.outlines[shape] as Outline;
      outline.path ??= new Path2D(shapes[shape]?.[0]);
      if (paint.picture) this.show(context, outline.path, paint.picture);
      else if (paint.width) context.stroke(outline.path);
      else context.fill(outline.path);
    }
    context.restore();
    return index;
  }

  /** The whole page, on a canvas whose longer side has so many `pixels`. */
  small(pixels: number, paper = "transparent"): HTMLCanvasElement {
    const scale = pixels / Math.max(...this.size);
    const [width, height] = this.size.map((side) => Math.ceil(side * scale));
    const canvas = make("canvas", { width, height });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.fillStyle = paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    this.paint(context, { scale, x: 0, y: 0 }, [0, 0, ...this.size]);
    return canvas;
  }

  private mark(index: number): Mark {
    const { marks } = this.picture;
    const at = MARK_LENGTH * index;
    return {
      shape: marks[at],
      paint: marks[at + 1],
      frame: marks[at + 2],
      x: marks[at + 3],
      y: marks[at + 4],
      scale: marks[at + 5],
    } as Mark;
  }

  private box(index: number): Box {
    const { boxes } = this;
    for (; this.boxCount <= index; this.boxCount++) {
      const mark = this.mark(this.boxCount);
      const bounds = this.picture.list.shapes[mark.shape]?.[1];
      boxes.set(this.boxOf(mark, bounds), 4 * this.boxCount);
    }
    const at = 4 * index;
    return [boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]] as Box;
  }

  /** Where a part of a mark's shape, within these `bounds`, puts ink on the page. */
  private boxOf(mark: Mark, bounds: Box = [0, 0, 0, 0]): Box {
    const { paints, frames } = this.picture.list;
    const { paint, x, y, scale } = mark;
    const [left, top, right, bottom] = bounds;
    const frame = frames[mark.frame] as Frame;
    const a = onPage(frame, x + left * scale, y + top * scale);
    const b = onPage(frame, x + right * scale, y + bottom * scale);
    const rim = (paints[paint]?.width ?? 0) / 2;
    return [
      Math.min(a[0], b[0]) - rim,
      Math.min(a[1], b[1]) - rim,
      Math.max(a[0], b[0]) + rim,
      Math.max(a[1], b[1]) + rim,
    ];
  }

  private readPictures(): void {
    let start = 0;
    for (const [width, height] of this.picture.list.pictures) {
      const image = new ImageData(width, height);
      const end = start + image.data.length;
      image.data.set(this.picture.pixels.subarray(start, end));
      start = end;
      const canvas = make("canvas", { width, height });
      canvas.getContext("2d")?.putImageData(image, 0, 0);
      this.pictures.push(canvas);
    }
  }

  private show(
    context: CanvasRenderingContext2D,
    clip: Path2D,
    [number, [left, top, right, bottom]]: NonNullable<Paint["picture"]>,
  ): void {
    const picture = this.pictures[number] as HTMLCanvasElement;
    context.save();
    context.clip(clip);
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, left, top, right - left, bottom - top);
    context.restore();
  }
}

/** Grows `box` to hold `other`. */
function include(box: Box, [left, top, right, bottom]: Box): void {
  box[0] = Math.min(box[0], left);
  box[1] = Math.min(box[1], top);
  box[2] = Math.max(box[2], right);
  box[3] = Math.max(box[3], bottom);
}

/** Of all the points in a piece of an outline. */
function boundsOf(piece: string): Box {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [, x, y] of piece.matchAll(/([-\d.]+) ([-\d.]+)/g))
    include(box, [Number(x), Number(y), Number(x), Number(y)]);
  return box;
}

function onPage(frame: Frame, x: number, y: number): [number, number] {
  const [originX, originY] = frame.origin;
  return frame.is_rotated
    ? [originX + y, originY - x]
    : [originX + x, originY + y];
}

/** Leaves the frame before, whose state must be the last that was saved. */
function enter(
  context: CanvasRenderingContext2D,
  view: View,
  { clip }: Frame,
): void {
  context.restore();
  context.save();
  context.lineCap = "round";
  context.lineJoin = "round";
  if (!clip) return;
  const [left, top, right, bottom] = clip;
  context.setTransform(view.scale, 0, 0, view.scale, view.x, view.y);
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
}

function dip(
  context: CanvasRenderingContext2D,
  { color, width, dash }: Paint,
): void {
  if (!width) {
    context.fillStyle = color;
    return;
  }
  context.strokeStyle = color;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.lineDashOffset = (dash[0] ?? 0) / 2;
}
