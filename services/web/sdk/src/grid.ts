import { type Facing, RUN_STEP_MICROS, type Tile, WALK_STEP_MICROS } from "./protocol.js";

export const sameTile = (a: Tile, b: Tile): boolean => a[0] === b[0] && a[1] === b[1];

/** In steps, where nothing is in the way. */
export const apart = (a: Tile, b: Tile): number => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

export function stepMs(from: Tile, to: Tile, run: boolean): number {
  return (Math.hypot(to[0] - from[0], to[1] - from[1]) * (run ? RUN_STEP_MICROS : WALK_STEP_MICROS)) / 1000;
}

/** A diagonal faces sideways, as on the server. */
export function stepFacing(from: Tile, to: Tile): Facing {
  if (to[0] !== from[0]) return to[0] > from[0] ? "right" : "left";
  return to[1] < from[1] ? "up" : "down";
}

/** The facing that looks most nearly at `to`. */
export function lookAt(from: Tile, to: Tile): Facing {
  const sideways = Math.abs(to[0] - from[0]) >= Math.abs(to[1] - from[1]);
  return stepFacing(from, sideways ? to : [from[0], to[1]]);
}

const WAYS: readonly Tile[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
/** 99/70 is √2 to four places; whole costs let the search keep its frontier in buckets. */
const STRAIGHT = 70;
const DIAGONAL = 99;

/** Where one may walk. */
export class Grid {
  readonly width: number;
  readonly height: number;

  constructor(private readonly rows: readonly string[]) {
    this.width = rows[0]?.length ?? 0;
    this.height = rows.length;
  }

  open(x: number, y: number): boolean {
    return Number.isInteger(x) && this.rows[y]?.[x] === ".";
  }

  /** A step never cuts a blocked corner. */
  allows([x, y]: Tile, dx: number, dy: number): boolean {
    return this.open(x + dx, y + dy) && this.open(x + dx, y) && this.open(x, y + dy);
  }

  /** The tiles after `from` on a shortest way to `to`, or to the nearest tile that can be reached. */
  path(from: Tile, to: Tile): Tile[] {
    const index = ([x, y]: Tile): number => y * this.width + x;
    const miss = ([x, y]: Tile): number => Math.hypot(x - to[0], y - to[1]);
    const costs = new Map<number, number>([[index(from), 0]]);
    const before = new Map<number, Tile>();
    const frontier = new Map<number, Tile[]>([[0, [from]]]);
    let best = from;

    for (let cost = 0; frontier.size > 0 && miss(best) > 0; cost++) {
      for (const tile of frontier.get(cost) ?? []) {
        if (costs.get(index(tile)) !== cost) continue;
        if (miss(tile) < miss(best)) best = tile;
        for (const [dx, dy] of WAYS) {
          const next: Tile = [tile[0] + dx, tile[1] + dy];
          const total = cost + (dx !== 0 && dy !== 0 ? DIAGONAL : STRAIGHT);
          if (!this.allows(tile, dx, dy) || total >= (costs.get(index(next)) ?? Infinity)) continue;
          costs.set(index(next), total);
          before.set(index(next), tile);
          const bucket = frontier.get(total) ?? [];
          bucket.push(next);
          frontier.set(total, bucket);
        }
      }
      frontier.delete(cost);
    }

    const path: Tile[] = [];
    for (let tile = best; tile !== from; tile = before.get(index(tile)) ?? from) path.push(tile);
    return path.reverse();
  }
}
