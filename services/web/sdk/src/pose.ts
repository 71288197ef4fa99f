import type { Facing, Tile } from "./protocol.js";

/** Where a figure is at one instant. `x` and `y` are in tiles; whole numbers mean standing on that tile. */
export interface Pose {
  x: number;
  y: number;
  facing: Facing;
  moving: boolean;
  running: boolean;
}

/** A straight piece of motion at one speed. With `from` equal to `to` it is a turn or a jump. */
export interface Stride {
  from: Tile;
  to: Tile;
  start: number;
  end: number;
  facing: Facing;
  run: boolean;
}

export function standing(tile: Tile, facing: Facing, at = -Infinity): Stride {
  return { from: tile, to: tile, start: at, end: at, facing, run: false };
}

/**
 * With `pixels` to a tile, the place is a whole pixel. Both axes round the same count of pixels, so on a diagonal
 * they change together and there is no stair-step.
 */
export function poseAt({ from, to, start, end, facing, run }: Stride, time: number, pixels?: number): Pose {
  if (time >= end) return { x: to[0], y: to[1], facing, moving: false, running: false };
  const share = Math.max(0, time - start) / (end - start);
  const along = (a: number, b: number): number => {
    if (pixels === undefined) return a + (b - a) * share;
    return (Math.round(a * pixels) + Math.sign(b - a) * Math.round(Math.abs(b - a) * pixels * share)) / pixels;
  };
  return { x: along(from[0], to[0]), y: along(from[1], to[1]), facing, moving: true, running: run };
}
