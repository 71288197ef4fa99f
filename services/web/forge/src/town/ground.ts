// The 16-pixel tiles: grass, three terrains that blend into it by their corners, and small things that lie flat.

import {
  CLEAR,
  digits,
  EARTH,
  GRASS,
  PAVING,
  PINK,
  PLUM,
  GOLD,
  CREAM,
  BLUE,
  RED,
  SNOW,
  STONE,
  tone,
  WATER,
  type Colour,
  type Ramp,
} from "../kit/palette";
import { chance, Picture, times, typed } from "../kit/picture";
import { TILE } from "./thing";

/** A tile's frames. */
export type GroundTile = Picture[];

const blank = (): Picture => new Picture(TILE, TILE);
const green = (text: string): Picture => typed(text, digits(GRASS));

const BLADES = ["3.3 .3.", "1.1 .1.", "..3 3.3 3..", "3 3", "1..1 .11.", ".4. 3.3"].map(green);

export const GRASSES: GroundTile[] = times(8, (n) => {
  const tile = blank().fill(GRASS[2]);
  for (let i = 0; i < 4; i++) {
    if (chance(n, i, 9) < 0.3) continue;
    const blade = BLADES[Math.floor(chance(n, i) * BLADES.length)];
    tile.put(blade, (i % 2) * 8 + Math.floor(chance(n, i, 1) * 5), (i >> 1) * 8 + Math.floor(chance(n, i, 2) * 6));
  }
  return [tile];
});

/** Which corners of a tile a terrain reaches: 1 top left, 2 top right, 4 bottom left, 8 bottom right. */
export type Corners = number;

export interface Terrain {
  name: string;
  /** By corners. The first is empty; the last, which is whole, has several to choose from. */
  tiles: GroundTile[][];
}

function terrain(name: string, wholes: number, paint: (corners: Corners, variant: number) => GroundTile): Terrain {
  return {
    name,
    tiles: times(16, (corners) => times(corners === 15 ? wholes : Math.min(corners, 1), (n) => paint(corners, n))),
  };
}

/** Roughly how many pixels a point is inside a soft-edged terrain. */
function softDepth(corners: Corners, x: number, y: number): number {
  const along = (n: number): number => Math.max(0, Math.min(1, (n + 0.5) / TILE));
  const [u, v] = [along(x), along(y)];
  const weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v];
  return (weights.reduce((sum, weight, i) => sum + (corners & (1 << i) ? weight : 0), 0) - 0.24) * TILE;
}

/** The same for one with straight edges and rounded corners. */
function squareDepth(corners: Corners, x: number, y: number): number {
  const depths = times(4, (i) => {
    const [dx, dy] = [Math.abs(x + 0.5 - (i & 1) * TILE) - 8, Math.abs(y + 0.5 - (i >> 1) * TILE) - 8];
    return corners & (1 << i) ? 7 - Math.hypot(Math.max(dx, 0), Math.max(dy, 0)) : -TILE;
  });
  return Math.max(...depths);
}

/** Tufts that repeat every tile, so that any two edges meet. */
const TUFTS = [0, 1, 1, 0, -1, 0, 1, 0, 0, -1, -1, 0, 1, 1, 0, -1];
const ragged = (x: number, y: number): number => (TUFTS[x & 15] + TUFTS[(y + 5) & 15]) * 0.55;

function flagstone(x: number, y: number, variant: number): Colour {
  const course = y >> 3;
  const along = (x + course * 4) & 15;
  const [u, v] = [along & 7, y & 7];
  // A stone that runs on into the next tile must be the same in every variant.
  const shared = course === 1 && along < 8;
  const luck = shared ? 0.5 : chance(variant, course, along >> 3);
  if (variant === 7 && Math.abs(x - 7) + Math.abs(y - 7) < 3 && y < 8 && (x === 7 || y === 7))
    return GRASS[(x + y) % 2 ? 3 : 2];
  if (u === 7 || v === 7)
    return (u === 7 && (v === 7 || v === 0 || v === 6)) || (v === 7 && (u === 0 || u === 6)) ? PAVING[1] : PAVING[2];
  if (luck > 0.86) return u + v === 0 ? PAVING[3] : PAVING[4];
  if (luck < 0.14) return v === 0 && u < 6 ? PAVING[3] : PAVING[2];
  if (v === 0 && u > 0 && u < 4) return PAVING[4];
  return !shared && chance(variant, x, y) < 0.025 ? PAVING[2] : PAVING[3];
}

export const PAVED = terrain("paving", 16, (corners, variant) => [
  blank().fill((x, y) => {
    const depth = squareDepth(corners, x, y);
    if (depth < -1) return CLEAR;
    if (depth < 0) return ragged(x, y) > 0.5 ? GRASS[3] : GRASS[1];
    if (depth < 1) return ragged(x, y) > 0.5 ? GRASS[2] : PAVING[0];
    if (depth >= 5) return flagstone(x, y, variant + 3);
    if (depth >= 4) return PAVING[1];
    const upright = Math.abs(squareDepth(corners, x + 1, y) - depth) > 0.6;
    return (upright ? y : x) % 8 === 3 ? PAVING[1] : depth < 2 ? PAVING[2] : PAVING[4];
  }),
]);

export const LANE = terrain("lane", 9, (corners, variant) => {
  const depth = (x: number, y: number): number => softDepth(corners, x, y) + ragged(x, y);
  const tile = blank().fill((x, y) => {
    if (depth(x, y) < -1) return CLEAR;
    if (depth(x, y) < 0) return depth(x, y + 1) >= 0 ? GRASS[1] : GRASS[3];
    if (depth(x, y - 1) < 0) return EARTH[1];
    return depth(x, y) < 2.5 || chance(x >> 1, y, variant, corners) < 0.05 ? EARTH[2] : EARTH[3];
  });
  const [x, y] = [2 + Math.floor(chance(variant, corners) * 10), 2 + Math.floor(chance(corners, variant, 1) * 10)];
  if (corners === 15 && variant % 4 === 0) tile.put(typed(variant ? "44 11" : ".44. 4422 .11.", digits(EARTH)), x, y);
  return [tile];
});

export const POND = terrain("water", 3, (corners, variant) =>
  times(4, (frame) =>
    blank().fill((x, y) => {
      const depth = (down: number): number => softDepth(corners, x, y + down) + ragged(x, 0) * 0.4;
      if (depth(0) < -1.2) return CLEAR;
      if (depth(0) < 0) return depth(2) > 0 ? GRASS[1] : GRASS[4];
      if (depth(-1) < 0 || depth(0) < 0.7) return GRASS[0];
      if (depth(-3) < 0) return EARTH[x % 5 ? 0 : 1];
      if (depth(-5) < 0.3) return WATER[1];
      if (depth(0) < [1.6, 2.2, 2.8, 2.2][frame]) return WATER[3];
      const ripple = (x + [0, 1, 2, 1][(frame + (y >> 2)) % 4] + Math.floor(chance(y, variant) * 12)) % 16;
      if (y % 5 === 2 && ripple > 9 && ripple < 14)
        return WATER[(frame + y + variant) % 4 === 0 && ripple === 11 ? 4 : 3];
      return WATER[2];
    }),
  ),
);

/** Lusher grass, for variety in the lawns. */
export const MEADOW = terrain("meadow", 3, (corners, variant) => {
  const tile = blank().fill((x, y) => (softDepth(corners, x, y) - 2 + ragged(x, y) * 2 > 0 ? GRASS[3] : CLEAR));
  for (let i = 0; i < 3; i++) {
    const [x, y] = [Math.floor(chance(variant, corners, i) * 13), i * 5 + 1];
    if (softDepth(corners, x, y) > 4) tile.put(green(i % 2 ? "4.4 .4." : "2.2 .2."), x, y);
  }
  return [tile];
});

/** Snow that lies on the paving, where nobody has swept. */
export const DRIFT = terrain("snow", 3, (corners, variant) => {
  const depth = (x: number, y: number): number => softDepth(corners, x, y) - 2 + ragged((x >> 1) << 1, (y >> 1) << 1);
  return [
    blank().fill((x, y) => {
      if (depth(x, y) < 0) return depth(x, y) > -3 && chance(x, y, corners) < 0.14 ? SNOW[3] : CLEAR;
      if (depth(x, y + 1) < 0) return SNOW[1];
      if (depth(x, y + 2) < 0) return SNOW[2];
      return depth(x, y - 2) < 0 ? SNOW[4] : SNOW[chance(x >> 1, y, variant) < 0.025 ? 2 : 3];
    }),
  ];
});

export const TERRAINS = [MEADOW, LANE, PAVED, POND, DRIFT];

function wildflowers(petal: Ramp, spots: [number, number][]): GroundTile {
  const head = typed(".4. 3y3 .3.", digits([0, 0, 0, tone(petal, 3), tone(petal, 4)]));
  return times(2, (sway) => {
    const tile = blank();
    spots.forEach(([x, y], i) => tile.put(green("1.1.1 .101."), x - 1, y + 3).put(head, x + (i % 2 ? sway : -sway), y));
    return tile;
  });
}

/** Low flowers, thick enough to hide the grass. */
function drift(petals: Ramp[]): GroundTile {
  const spots = [
    [2, 1],
    [9, 0],
    [6, 5],
    [12, 6],
    [1, 8],
    [8, 11],
  ];
  return times(2, (sway) => {
    const tile = blank();
    for (const [x, y] of spots) tile.put(green(".111. 10101 .101."), x - 1, y + 2);
    spots.forEach(([x, y], i) => tile.put(typed("443 4y3 .32", digits(petals[i % 3])), x + (i % 2) * sway, y));
    return tile;
  });
}

const flat = (picture: Picture, x: number, y: number): GroundTile => [blank().put(picture, x, y)];

export const DETAILS = {
  daisies: wildflowers(CREAM, [
    [2, 2],
    [10, 5],
    [5, 10],
  ]),
  poppies: wildflowers(RED, [
    [9, 1],
    [3, 7],
  ]),
  pinks: wildflowers(PINK, [
    [3, 3],
    [10, 9],
  ]),
  bluebells: wildflowers(BLUE, [
    [11, 2],
    [3, 5],
    [9, 10],
  ]),
  buttercups: wildflowers(GOLD, [
    [4, 1],
    [11, 8],
  ]),
  pinkDrift: drift([PINK, CREAM, PINK]),
  goldDrift: drift([GOLD, RED, GOLD]),
  blueDrift: drift([BLUE, CREAM, PLUM]),
  tuft: flat(green("...4...4. .4.3..43. .3.31.31. 313131313 .1010101."), 3, 6),
  clover: flat(green(".44..... 4334.... .41..44. ..1.4334 .....41. ......1."), 4, 5),
  pebbles: flat(typed(".443.... 43322... .1111.43 ......11", digits(STONE)), 4, 8),
  toadstools: flat(typed(".RRr..... RWrrx.... xrrWx.Rr. ..w..RWrx .dwd..wd."), 3, 6),
  leaves: flat(
    typed(`
    Yy.........
    .z.........
    ........Rr.
    .........x.
    ...........
    ...yY......
    ...z.......`),
    2,
    4,
  ),
  petals: flat(typed("Pp........ .......P.. .......p.. .......... ...PP..... .........p"), 3, 5),
  steps: flat(
    typed(
      `
        .44443.....
        4333332....
        .11111.....
        ...........
        ...........
        ...........
        .....44443.
        ....4333332
        ....3333322
        .....11111.`,
      digits(PAVING),
    ),
    2,
    3,
  ),
  cobbles: flat(
    typed(
      `
        .4443.......
        433332..443.
        .11111.43332
        ........111.
        ...4443.....
        ..433333....
        ..333332.43.
        ...1111..11.`,
      digits(PAVING),
    ),
    2,
    4,
  ),
  cobble: flat(typed("......443. .....43332 ......111. .43....... 4332...... .11.......", digits(PAVING)), 3, 5),
  ruts: flat(
    typed(
      `
      ..2222.222..
      .1111...111.
      ............
      ............
      222..2222...
      .11.1111....`,
      digits(EARTH),
    ),
    2,
    5,
  ),
  puddle: flat(
    typed(
      `
      ...11111....
      .11AAAAA111.
      1AAWWAAAAAA1
      4AAAAAAWWAA4
      .44AAAAAA44.
      ...444444...`,
      digits(EARTH),
    ),
    2,
    5,
  ),
  crack: flat(typed("1.... .1... .11.. ...1. ...11", digits(PAVING)), 2, 1),
  weed: flat(green("..3.. 2.2.3 .121."), 5, 5),
  drain: flat(typed(".1111111. 133333331 130303031 130303031 130303031 122222221 .1111111.", digits(STONE)), 3, 4),
} satisfies Record<string, GroundTile>;

export type Detail = keyof typeof DETAILS;
