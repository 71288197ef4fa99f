// How large the town is drawn, and which part of it is in view.

import type { Point } from "./scene";

export interface View {
  /** Device pixels to a map pixel: a whole number, so that every pixel of art is the same size. */
  scale: number;
  /** Canvas pixels to a map pixel. It divides `scale`, and is above 1 only for figures finer than the map. */
  detail: number;
  /** In map pixels, enough to cover the box. */
  width: number;
  height: number;
}

/** A fingertip needs about this many CSS pixels. */
const LEAST_TILE = 32;
/** Larger screens show about this many tiles squared, and about this many the short way at least. */
const TILES_ACROSS = 21;
const TILES_SHORT_WAY = 17;
/** The view goes one step closer to hide the map's edges, if that leaves this many tiles the short way. */
const FEWEST_TILES = 12;

/** In map pixels. `fineness` is the pixels of figure art to one of them. */
export interface Subject {
  width: number;
  height: number;
  tileSize: number;
  fineness: number;
}

export function viewFor(width: number, height: number, ratio: number, { tileSize, fineness, ...map }: Subject): View {
  const short = Math.min(width, height);
  const tile = Math.max(LEAST_TILE, Math.min(Math.sqrt(width * height) / TILES_ACROSS, short / TILES_SHORT_WAY));
  let scale = Math.max(1, Math.round((tile * ratio) / tileSize));
  const toFill = Math.ceil(Math.max(width / map.width, height / map.height) * ratio);
  if (toFill === scale + 1 && short * ratio >= FEWEST_TILES * tileSize * toFill) scale = toFill;
  let detail = Math.min(scale, Math.max(1, Math.ceil(fineness - 0.01)));
  while (scale % detail !== 0) detail++;
  const cover = (css: number): number => Math.max(1, Math.ceil((css * ratio) / scale));
  return { scale, detail, width: cover(width), height: cover(height) };
}

/** The view's near edge that centres `point` without leaving the map. A map smaller than the view is centred. */
export function framing(point: number, view: number, map: number): number {
  return Math.round(map <= view ? (map - view) / 2 : Math.min(Math.max(point - Math.floor(view / 2), 0), map - view));
}

/** The spring's rate, a second. It trails a walker by about three quarters of a tile. */
const RATE = 10;
/** In pixels: how much uneven frames may disturb the lag before it shows. */
const SLACK = 0.6;

/** A critically damped spring, solved exactly, so that the frame rate does not change its path. */
class Axis {
  private lag = 0;
  private speed = 0;
  /**
   * The lag as drawn. It changes only once it is well over a pixel out, which holds a steady walker
   * still on the screen where rounding would shake them.
   */
  private drawnLag = 0;

  constructor(private target: number) {}

  follow(target: number, seconds: number): number {
    const moved = target - this.target;
    this.target = target;
    if (seconds > 0) {
      const pace = moved / seconds;
      const steadyLag = (2 * pace) / RATE;
      const gap = this.lag - steadyLag;
      const slope = pace - this.speed + RATE * gap;
      const decay = Math.exp(-RATE * seconds);
      this.lag = steadyLag + (gap + slope * seconds) * decay;
      this.speed = pace - (slope - RATE * (gap + slope * seconds)) * decay;
    } else {
      this.lag += moved;
    }
    if (moved === 0 && Math.abs(this.lag) < 0.4 && Math.abs(this.speed) < 4) this.lag = this.speed = this.drawnLag = 0;
    const out = this.lag - this.drawnLag;
    this.drawnLag += Math.trunc(out - Math.sign(out) * SLACK);
    return target - this.drawnLag;
  }
}

export class Camera {
  private last: { x: Axis; y: Axis; target: Point; time: number } | undefined;

  /** `cutBeyond` is in map pixels: the camera does not chase a target that moved farther in one frame. */
  constructor(private readonly cutBeyond: number) {}

  /** The next `follow` lands on its target. */
  cut(): void {
    this.last = undefined;
  }

  /** Whole pixels in, whole pixels out. */
  follow(target: Point, time: number): Point {
    let last = this.last;
    if (!last || Math.hypot(target.x - last.target.x, target.y - last.target.y) > this.cutBeyond) {
      last = { x: new Axis(target.x), y: new Axis(target.y), target, time };
    }
    const seconds = (time - last.time) / 1000;
    this.last = { x: last.x, y: last.y, target, time };
    return { x: last.x.follow(target.x, seconds), y: last.y.follow(target.y, seconds) };
  }
}
