// The cells and sides that a hand passes on one field.
import type { Touch } from "../reports";
import type { Point } from "./desk";
import { type Field, distance, isSameCell, least } from "./field";

/** In cells: how near the middle of a side the pointer must be to touch it. */
const NEAR_SIDE = 0.22;
/** Once under way, a stroke takes a cell only this near its centre, and not one that it grazes. */
const WELL_INSIDE = 0.46;
/** A quick hand skips cells between two events, so the way between them is walked in such steps. */
const STEP = 0.1;

/** The cell at `point`, with any side that is near. Just outside the field, that is its outer side. */
export function touchAt(field: Field, point: Point): Touch {
  const cell = field.cellAt(point);
  const side = field.nearestSide(cell, point);
  if (distance(field.middle(cell, side), point) > NEAR_SIDE * field.cellSize)
    return cell;
  const beyond = field.beyond(cell, side);
  return field.has(cell) || !field.has(beyond)
    ? { ...cell, side }
    : { ...beyond, side: (side + 3) % 6 };
}

export class Stroke {
  readonly touches: Touch[];
  private last: Point;
  /** The sides that lead from the corner nearest to its start to the one nearest now. */
  private readonly traced: Touch[] = [];
  private corner: Point;
  /** Those that it has crossed since the last that it entered. */
  private grazed: Touch[] = [];

  constructor(
    readonly field: Field,
    first: Touch,
    /** The keyboard has none. */
    private readonly start?: Point,
  ) {
    this.touches = [first];
    this.last = start ?? field.centre(first);
    this.corner = least(field.corners(first), (corner) =>
      distance(corner, this.last),
    );
  }

  /** Each cell that it entered, without those whose sides it only passed. */
  get cells(): Touch[] {
    return this.touches.filter((touch, index) => !index || touch.side === null);
  }

  /** An unbroken wall: along the hand's way, across the keyboard's, or else nearest to the start. */
  get sides(): Touch[] {
    const [first] = this.touches as [Touch];
    const sides = this.start ? this.traced : this.passed;
    const side = this.field.nearestSide(first, this.start ?? this.last);
    return sides.length ? sides : [{ ...first, side }];
  }

  /** The sides whose middles it has passed. */
  get passed(): Touch[] {
    return this.touches.filter(({ side }) => side !== null);
  }

  extendTo(point: Point): void {
    const { field, last, touches } = this;
    const steps = Math.ceil(distance(last, point) / (STEP * field.cellSize));
    for (let step = 1; step <= steps; step++) {
      const at: Point = [
        last[0] + ((point[0] - last[0]) * step) / steps,
        last[1] + ((point[1] - last[1]) * step) / steps,
      ];
      this.trace(at);
      const touch = touchAt(field, at);
      const isInside =
        distance(field.centre(touch), at) < WELL_INSIDE * field.cellSize;
      const previous = touches.at(-1);
      const isNew =
        !isSameCell(touch, previous) || touch.side !== previous?.side;
      if (touch.side !== null && isNew) touches.push(touch);
      if (isInside) this.enter({ ...touch, side: null });
      else this.grazed.push(field.cellAt(at));
    }
    this.last = point;
  }

  /** Goes round the cell at `point` to its nearest corner. A side that is gone back along is dropped. */
  private trace(point: Point): void {
    const { field, traced } = this;
    const cell = field.cellAt(point);
    const corners = field.corners(cell);
    const nearest = (to: Point): number =>
      corners.indexOf(least(corners, (corner) => distance(corner, to)));
    const goal = nearest(point);
    for (let at = nearest(this.corner); at !== goal;) {
      const isOnward = (goal - at + 6) % 6 <= 3;
      const side = isOnward ? at : (at + 5) % 6;
      at = isOnward ? (at + 1) % 6 : side;
      const last = traced.at(-1);
      const apart = last
        ? distance(field.middle(last, last.side ?? 0), field.middle(cell, side))
        : Infinity;
      if (apart < STEP * field.cellSize) traced.pop();
      else traced.push({ ...cell, side });
    }
    this.corner = corners[goal] as Point;
  }

  /** A line must have no gap for the bucket to leak through, so a grazed cell may serve as a bridge. */
  private enter(cell: Touch): void {
    const { field, grazed } = this;
    const apart = (a: Touch, b: Touch): number =>
      distance(field.centre(a), field.centre(b)) / field.cellSize;
    for (
      let last = this.cells.at(-1) as Touch;
      !isSameCell(cell, last);
      this.touches.push(last)
    ) {
      const from = last;
      const leadsOn = (each: Touch): boolean =>
        Math.round(apart(each, from)) === 1 &&
        apart(each, cell) < apart(from, cell);
      last = [cell, ...grazed].find(leadsOn) ?? cell;
    }
    this.grazed = [];
  }
}
