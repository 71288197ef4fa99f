// Rain, as a few sheets that are painted once and slid over the map. A call for each drop would cost a fifth of a frame.

import type { Box } from "./box";
import { paintOnce, type Pen, type Picture } from "./canvas";
import { scatter } from "./scatter";

/** In dots, sixteen to a tile. A sheet repeats in squares of this size. */
const FIELD = 208;
const STREAK = "0,0 0,-1 0,-2 1,-3 1,-4 1,-5 2,-6 2,-7";
const SPLASH = ["0,0 -1,-1 1,-1", "-2,0 2,0 -3,-2 3,-2"];
const STREAKS_EACH = 28;
const SPLASHES_EACH = 8;
/** In dots a second, one for each sheet of streaks. They differ, so that no pattern holds still in the eye. */
const SPEEDS = [175, 225];
const SLANT = -0.25;
const SPLASH_STAGE_MS = 70;

/** Sheets of one `seed` have their marks in the same places. */
function sheet(mark: string, count: number, seed: number): Picture {
  const dots = mark.split(" ").map((dot) => dot.split(",").map(Number));
  return paintOnce({ x: 0, y: 0, width: FIELD, height: FIELD }, (pen) => {
    const fill = (colour: string, x: number, y: number): void => {
      pen.fillStyle = colour;
      pen.fillRect((x + FIELD) % FIELD, (y + FIELD) % FIELD, 1, 1);
    };
    for (let n = 0; n < count; n++) {
      const [left, top] = [0, 1].map((axis) => Math.floor(scatter(n, 2 * seed + axis) * FIELD));
      for (const [x, y] of dots) {
        pen.globalAlpha = 1 + y * 0.08;
        // The dark side shows on pale ground, and the light side on the rest.
        fill("rgba(52, 84, 160, 0.5)", left + x + 1, top + y);
        fill("#f0f8ff", left + x, top + y);
      }
    }
  });
}

export class Rain {
  private readonly streaks = SPEEDS.map((_, n) => sheet(STREAK, STREAKS_EACH, n));
  private readonly splashes = SPLASH.map((stage) => sheet(stage, SPLASHES_EACH, SPEEDS.length));
  private readonly dot: number;

  constructor(tile: number) {
    this.dot = Math.max(1, Math.round(tile / 16));
  }

  paint(pen: Pen, view: Box, time: number, still: boolean): void {
    if (still) {
      pen.globalAlpha = 0.7;
      return this.repeat(pen, view, this.streaks[0], 0, 0);
    }
    this.splashes.forEach((stage, age) => {
      const shower = Math.floor(time / SPLASH_STAGE_MS) - age;
      this.repeat(pen, view, stage, scatter(shower, -1) * FIELD, scatter(shower, -2) * FIELD);
    });
    this.streaks.forEach((streaks, n) => {
      const fallen = (SPEEDS[n] * time) / 1000;
      this.repeat(pen, view, streaks, fallen * SLANT, fallen);
    });
  }

  /** The sheet belongs to the map, so it does not slide with the camera. */
  private repeat(pen: Pen, view: Box, picture: Picture, across: number, down: number): void {
    const size = FIELD * this.dot;
    const first = (shift: number, edge: number): number => {
      const origin = Math.round(shift) * this.dot;
      return origin + Math.floor((edge - origin) / size) * size;
    };
    for (let y = first(down, view.y); y < view.y + view.height; y += size)
      for (let x = first(across, view.x); x < view.x + view.width; x += size) pen.drawImage(picture, x, y, size, size);
  }
}
