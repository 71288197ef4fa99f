// What falls through the air outdoors: rain, or an occasion's own frames, such as snowflakes and petals.

import type { Drawing, Patch } from "../../../sdk/src/protocol";
import type { Box } from "./box";
import { paintOnce, type Images, type Pen } from "./canvas";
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

export const RAINING: Fall = { count: 72, seconds: 0.62, down: 6, across: -1.5, sway: 0 };
const DRIFTING: Fall = { count: 9, seconds: 7, down: 5, across: -1.5, sway: 0.3 };
/** The last share of a drop's time, which it spends as a splash or lying on the ground. */
const LANDED = 0.22;
const MOST_KINDS = 8;

export interface Drop extends Point {
  n: number;
  /** From 0 up to 1. */
  age: number;
}

/** From 0 up to 1, and always the same for the same whole numbers. */
function scatter(a: number, b: number): number {
  let h = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 15), 0xc2b2ae35);
  h = Math.imul(h ^ (h >>> 13), 0x27d4eb2f);
  return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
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

/** Rain is drawn in dots, sixteen to a tile. Each picture stands on the middle of its bottom edge. */
const RAIN_BOX: Box = { x: -3, y: -7, width: 8, height: 8 };
const STREAK = "0,0 0,-1 0,-2 1,-3 1,-4 1,-5 2,-6 2,-7";
const SPLASHES = ["0,0 -1,-1 1,-1", "-2,0 2,0 -3,-2 3,-2"];

function rainPicture(dots: string): CanvasImageSource {
  return paintOnce(RAIN_BOX, (pen) => {
    for (const [x, y] of dots.split(" ").map((dot) => dot.split(",").map(Number))) {
      pen.globalAlpha = 1 + y * 0.08;
      // The dark side shows on pale ground, and the light side on the rest.
      pen.fillStyle = "rgba(52, 84, 160, 0.5)";
      pen.fillRect(x + 1, y, 1, 1);
      pen.fillStyle = "#f0f8ff";
      pen.fillRect(x, y, 1, 1);
    }
  });
}

export class Weather {
  private readonly streak = rainPicture(STREAK);
  private readonly splashes = SPLASHES.map(rainPicture);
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
    if (occasions.includes(RAIN)) this.paintRain(pen, view, time, still);
    else if (!still) for (const occasion of occasions) this.paintFalling(pen, view, occasion, time);
    pen.globalAlpha = 1;
  }

  private paintRain(pen: Pen, view: Box, time: number, still: boolean): void {
    const dot = Math.max(1, Math.round(this.tile / 16));
    const { x: left, y: top, width, height } = RAIN_BOX;
    pen.globalAlpha = still ? 0.7 : 1;
    for (const { x, y, n, age } of dropsIn(view, this.tile, RAINING, still ? 0 : time)) {
      if (still && n % 2) continue;
      const splash = Math.floor(((age - (1 - LANDED)) / LANDED) * this.splashes.length);
      const picture = splash < 0 ? this.streak : this.splashes[splash];
      pen.drawImage(picture, x + left * dot, y + top * dot, width * dot, height * dot);
    }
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
