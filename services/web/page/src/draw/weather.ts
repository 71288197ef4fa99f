// What falls through the air outdoors: rain, or an occasion's own frames, such as snowflakes and petals.

import type { Drawing, Patch } from "../../../sdk/src/protocol";
import type { Box } from "./box";
import type { Images, Pen } from "./canvas";
import { Rain } from "./rain";
import { scatter } from "./scatter";
import type { Point } from "./scene";

export const RAIN = "rain";

/** In tiles. The same drops fall in every square of this size, so nothing is kept of any of them. */
const FIELD = 13;

/** In tiles and seconds. */
export interface Fall {
  /** To a field. */
  count: number;
  seconds: number;
  down: number;
  across: number;
  sway: number;
}

export const DRIFTING: Fall = { count: 9, seconds: 7, down: 5, across: -1.5, sway: 0.3 };
/** The last share of a drop's time, which it spends lying on the ground. */
const LANDED = 0.22;
const MOST_KINDS = 8;

export interface Drop extends Point {
  n: number;
  /** From 0 up to 1. */
  age: number;
}

/** In whole map pixels. Drops belong to the map, so they don't slide with the camera. */
export function dropsIn(view: Box, tile: number, fall: Fall, time: number): Drop[] {
  const field = FIELD * tile;
  const first = (at: number, edge: number): number =>
    edge + ((((Math.round(at * tile) - edge) % field) + field) % field);
  const drops: Drop[] = [];
  for (let n = 0; n < fall.count; n++) {
    const lives = time / 1000 / (fall.seconds * (0.85 + 0.3 * scatter(n, -2))) + scatter(n, -3);
    const [life, age] = [Math.floor(lives), lives % 1];
    const fallen = Math.min(1, age / (1 - LANDED));
    const column = scatter(n, 2 * life) * FIELD + fall.across * fallen + fall.sway * Math.sin(fallen * 9 + n);
    const row = scatter(n, 2 * life + 1) * FIELD + fall.down * fallen;
    for (let y = first(row, view.y - tile); y < view.y + view.height + tile; y += field)
      for (let x = first(column, view.x - tile); x < view.x + view.width + tile; x += field)
        drops.push({ x, y, n, age });
  }
  return drops;
}

export class Weather {
  private rain: Rain | undefined;
  private readonly tile: number;
  /** By occasion. */
  private readonly falling = new Map<string, Patch[]>();

  constructor(
    { tile_size, frames }: Drawing,
    private readonly images: Images,
  ) {
    this.tile = tile_size;
    for (const [name, patch] of Object.entries(frames)) {
      const occasion = /^falling_(.+?)\d*$/.exec(name)?.[1];
      if (occasion && patch) this.falling.set(occasion, [...(this.falling.get(occasion) ?? []), patch]);
    }
  }

  /** With `still`, rain is a few faint streaks that don't move, and nothing else falls. */
  paint(pen: Pen, view: Box, occasions: readonly string[], time: number, still: boolean): void {
    if (occasions.includes(RAIN)) (this.rain ??= new Rain(this.tile)).paint(pen, view, time, still);
    else if (!still) for (const occasion of occasions) this.paintFalling(pen, view, occasion, time);
    pen.globalAlpha = 1;
  }

  /** Each frame that the town draws adds as many again, so a town chooses how thickly they fall. */
  private paintFalling(pen: Pen, view: Box, occasion: string, time: number): void {
    const patches = this.falling.get(occasion)?.slice(0, MOST_KINDS) ?? [];
    const fall = { ...DRIFTING, count: DRIFTING.count * patches.length };
    for (const { x, y, n, age } of dropsIn(view, this.tile, fall, time)) {
      const [index, left, top, width, height] = patches[n % patches.length];
      const image = this.images[index];
      pen.globalAlpha = Math.min(1, age / 0.08, (1 - age) / LANDED);
      if (image) pen.drawImage(image, left, top, width, height, x, y, width, height);
    }
  }
}
