// One field's cells on the page, from the engine's account of where it lies.
import type { Surface, Touch } from "../reports";
import type { Point } from "./desk";

const SIDES = [0, 1, 2, 3, 4, 5];

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function isSameCell(a: Touch, b: Touch | undefined): boolean {
  return a.x === b?.x && a.y === b.y;
}

export class Field {
  /** Counted from 0. */
  readonly number: number;
  /** A cell's width across flats, in millimetres. */
  readonly cellSize: number;
  readonly firstCell: Touch;
  private readonly runs = new Map<number, [first: number, last: number][]>();

  constructor(private readonly surface: Surface) {
    this.number = surface.field;
    this.cellSize = Math.sqrt(3) * Math.hypot(...surface.corners[0]);
    for (const [x, first, last] of surface.runs)
      this.runs.set(x, [...(this.runs.get(x) ?? []), [first, last]]);
    const [x, y] = surface.runs[0] ?? [0, 0];
    this.firstCell = { x, y, side: null };
  }

  has({ x, y }: Touch): boolean {
    const runs = this.runs.get(x) ?? [];
    return runs.some(([first, last]) => first <= y && y <= last);
  }

  centre({ x, y }: Touch): Point {
    const { origin, next_x, next_y } = this.surface;
    return [
      origin[0] + x * next_x[0] + y * next_y[0],
      origin[1] + x * next_x[1] + y * next_y[1],
    ];
  }

  corners(cell: Touch): Point[] {
    const [x, y] = this.centre(cell);
    return this.surface.corners.map(([right, down]) => [x + right, y + down]);
  }

  ends(cell: Touch, side: number): [Point, Point] {
    const corners = this.corners(cell);
    return [corners[side], corners[(side + 1) % 6]] as [Point, Point];
  }

  middle(cell: Touch, side: number): Point {
    const [a, b] = this.ends(cell, side);
    return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  }

  /** The cell at a point, on the field or where one would be if the field went on. */
  cellAt(point: Point): Touch {
    const { origin, next_x, next_y } = this.surface;
    const line = ([right, down]: Point): number =>
      Math.floor(
        ((point[0] - origin[0]) * right + (point[1] - origin[1]) * down) /
          (right * right + down * down),
      );
    const near: Touch[] = [];
    for (const x of [line(next_x), line(next_x) + 1])
      for (const y of [line(next_y), line(next_y) + 1])
        if ((x + y + this.firstCell.x + this.firstCell.y) % 2 === 0)
          near.push({ x, y, side: null });
    return least(near, (cell) => distance(this.centre(cell), point));
  }

  nearestSide(cell: Touch, point: Point): number {
    return least(SIDES, (side) => distance(this.middle(cell, side), point));
  }

  beyond(cell: Touch, side: number): Touch {
    const [x, y] = this.centre(cell);
    const [middleX, middleY] = this.middle(cell, side);
    return this.cellAt([2 * middleX - x, 2 * middleY - y]);
  }

  /** The side that faces most that `way`. Of two, steps along a row take each in turn. */
  sideFacing(cell: Touch, [right, down]: Point): number {
    const [x, y] = this.centre(cell);
    const cost = (side: number): number => {
      const [middleX, middleY] = this.middle(cell, side);
      const next = this.beyond(cell, side);
      const leavesRow =
        Number(next.x >> 1 !== cell.x >> 1) +
        Number(next.y >> 1 !== cell.y >> 1);
      const ahead = (middleX - x) * right + (middleY - y) * down;
      return (
        0.01 * leavesRow + (this.has(next) ? 0 : 0.05) - ahead / this.cellSize
      );
    };
    return least(SIDES, cost);
  }
}

/** Of a list that is not empty. */
export function least<T>(list: T[], cost: (item: T) => number): T {
  return list.reduce((best, item) => (cost(item) < cost(best) ? item : best));
}
