// What winter does to a picture.

import {
  CLAY,
  CLEAR,
  EARTH,
  GRASS,
  ICE,
  lit,
  LEAF,
  PAVING,
  PINE,
  SLUSH,
  SNOW,
  swapping,
  toneOf,
  WATER,
} from "../kit/palette";
import { chance, Picture, times } from "../kit/picture";

/** Leaves darken, and snow lies where the light fell on them. */
export const frost = swapping([LEAF, [PINE[0], PINE[1], PINE[2], SNOW[2], SNOW[4]]]);

/** The ground's colours in winter. */
export const frozen = swapping(
  [GRASS, [SNOW[1], SNOW[2], SNOW[3], SNOW[4], SNOW[4]]],
  [EARTH, SLUSH],
  [PAVING, SLUSH],
  [CLAY, [CLAY[0], SLUSH[0], SLUSH[1], SLUSH[2], SLUSH[3]]],
  [WATER, ICE],
);

/** With snow along every edge that faces the sky. Lamps and glass stay clear. */
export function capped(picture: Picture): Picture {
  const deep = picture.height > 40 ? 7 : 3;
  return picture.map((colour, x, y) => {
    let under = 0;
    while (under <= deep + 1 && picture.get(x, y - under - 1)) under++;
    const reach = deep - (chance(x >> 1, 7) < 0.35 ? 1 : 0);
    if (!colour || lit(colour) || under > reach || !picture.get(x, y + 2)) return frost(colour);
    const edge = under === 0 || !picture.get(x - 1, y) || !picture.get(x + 1, y);
    return SNOW[edge ? 0 : under === reach ? 2 : 4];
  });
}

const SAG = [0, 0, 1, 2, 2, 2, 1, 0, 0, 1, 1, 0, -1];

/** An outlined roof under a smooth blanket, with its last course showing. */
export function snowedRoof(roof: Picture): Picture {
  const bare = roof.height > 30 ? 8 : 5;
  const eaves = times(roof.width, (x) =>
    times(roof.height, (y) => (roof.get(x, y) ? y : 0)).reduce((a, b) => Math.max(a, b)),
  );
  return roof.map((colour, x, y) => {
    const above = eaves[x] - bare + SAG[x % SAG.length] - y;
    if (colour === CLEAR || above < 0) return colour;
    if (above === 0 || !roof.get(x, y - 1) || !roof.get(x - 1, y) || !roof.get(x + 1, y)) return SNOW[above ? 0 : 1];
    // The mean of the tones around loses the tiles' pattern, and keeps which way the slope faces.
    const near = times(49, (i) => toneOf(roof.get(x + (i % 7) - 3, y + Math.floor(i / 7) - 3))).filter((t) => t > 0);
    const light = near.reduce((sum, t) => sum + t, 0) / near.length;
    if (above < 3 || light < 1.66) return SNOW[2];
    return SNOW[light > 2.35 || chance(x >> 2, y) < 0.04 ? 4 : 3];
  });
}
