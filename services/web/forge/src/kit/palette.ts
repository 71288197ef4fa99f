// Every colour of the town. A ramp runs from its outline (0) to its highlight (4), cool in shade and warm in light.

/** `0xrrggbbaa`. Zero is clear. */
export type Colour = number;
export type Ramp = readonly Colour[];

export const CLEAR: Colour = 0;

export function rgb(hex: number, alpha = 255): Colour {
  return ((hex << 8) | alpha) >>> 0;
}

const rampOfColour = new Map<Colour, Ramp>();

function ramp(...hexes: number[]): Ramp {
  const colours = hexes.map((hex) => rgb(hex));
  for (const colour of colours) rampOfColour.set(colour, colours);
  return colours;
}

export const INK = rgb(0x33253f);
export const GRASS = ramp(0x37744f, 0x55a056, 0x74b95c, 0x8cc963, 0xb4de7a);
export const LEAF = ramp(0x1f4046, 0x2a654d, 0x3c8a50, 0x62b055, 0x9fd468);
export const PINE = ramp(0x1b3343, 0x21504e, 0x2c6e58, 0x448f60, 0x72b56e);
export const PAVING = ramp(0x8a7478, 0xc2ab97, 0xdcc8aa, 0xe6d5b7, 0xf2e5ca);
export const CLAY = ramp(0x8a5658, 0xbf8670, 0xd9a284, 0xe4b493, 0xf0caa8);
export const EARTH = ramp(0x7c5a48, 0xb8905e, 0xd4b075, 0xe0c186, 0xeed8a4);
export const STONE = ramp(0x45425f, 0x74758f, 0x9c9fb2, 0xc3c5cd, 0xe6e6e2);
export const IRON = ramp(0x232238, 0x33374f, 0x474f6b, 0x65718c, 0x93a0b4);
export const WOOD = ramp(0x4a2c35, 0x774636, 0xa2653f, 0xc98c52, 0xe7b773);
export const FLOORBOARD = ramp(0x8a5a44, 0xb9895c, 0xd0a26e, 0xdcb27c, 0xe4bf8a);
export const CREAM = ramp(0x7d6068, 0xcbb09a, 0xead6b5, 0xf9edd0, 0xfffbee);
export const RED = ramp(0x5a2540, 0x9a3841, 0xc94f46, 0xe6724f, 0xf7a173);
export const GOLD = ramp(0x70432f, 0xbb7b32, 0xe4a93c, 0xf8d155, 0xfff0a4);
export const TEAL = ramp(0x1e3f50, 0x27696e, 0x37938b, 0x5cbba3, 0x9fe1c1);
export const BLUE = ramp(0x282d5a, 0x37508e, 0x4975b8, 0x69a0d6, 0xa0cfee);
export const PLUM = ramp(0x3b2853, 0x604083, 0x875aa8, 0xae80c6, 0xd7b1e1);
export const PINK = ramp(0x76345b, 0xc05c84, 0xe884a2, 0xf8adbd, 0xffdbdc);
export const WATER = ramp(0x2c5690, 0x3a82c0, 0x4ca3d9, 0x7cc9ea, 0xd2f2f8);
export const SNOW = ramp(0x6f7fae, 0xb4c4e2, 0xd3dff1, 0xeaf1fa, 0xfdfeff);
export const SLUSH = ramp(0x7f7f9e, 0xa5a3bb, 0xbcbbcf, 0xc9c9da, 0xdcdce9);
export const ICE = ramp(0x5f86b8, 0x8dbbe0, 0xb0d8ef, 0xcdeaf7, 0xf1fbff);
/** Whatever is painted in these two lights up after dark. */
export const GLASS = ramp(0x2d3a62, 0x3f5f90, 0x5c8dba, 0x92c3de, 0xd6eef4);
export const LAMP = ramp(0x9c8058, 0xd2bc88, 0xe9dba8, 0xf6eec8, 0xfffdf0);
export const LIT = ramp(0xc8683a, 0xf09c44, 0xffc45c, 0xffe28a, 0xfff8cc);

/** The colour `steps` lighter on its own ramp. */
export function stepped(colour: Colour, steps: number): Colour {
  const own = rampOfColour.get(colour);
  return own ? tone(own, own.indexOf(colour) + steps) : colour;
}

export function tone(of: Ramp, index: number): Colour {
  return of[Math.max(0, Math.min(of.length - 1, Math.round(index)))];
}

/** Where a colour lies on its own ramp, or -1. */
export function toneOf(colour: Colour): number {
  return rampOfColour.get(colour)?.indexOf(colour) ?? -1;
}

/** Gives each tone of the first ramp of a pair the same tone of the second. */
export function swapping(...pairs: [from: Ramp, to: Ramp][]): (colour: Colour) => Colour {
  const swaps = new Map(pairs.flatMap(([from, to]) => from.map((colour, i): [Colour, Colour] => [colour, to[i]])));
  return (colour) => swaps.get(colour) ?? colour;
}

/** What a pixel of a thing shows in the glow plane. */
export function lit(colour: Colour): Colour {
  return LIT[Math.max(GLASS.indexOf(colour), LAMP.indexOf(colour))] ?? CLEAR;
}

/** For pictures typed as text: each letter's colour. A full stop is clear. */
export type Key = Readonly<Record<string, Colour>>;

/** The digits 0 to 4 as a ramp's tones. */
export function digits(of: Ramp): Key {
  return Object.fromEntries(of.map((colour, i) => [i, colour]));
}

/** Letters that every typed picture may use. A capital is the lighter of a pair. */
export const LETTERS: Key = {
  k: INK,
  W: CREAM[4],
  w: CREAM[2],
  R: RED[3],
  r: RED[2],
  x: RED[1],
  Y: GOLD[3],
  y: GOLD[2],
  z: GOLD[1],
  F: GOLD[4],
  G: LEAF[3],
  g: LEAF[2],
  d: LEAF[1],
  B: BLUE[3],
  b: BLUE[2],
  A: BLUE[4],
  a: BLUE[1],
  P: PINK[3],
  p: PINK[2],
  V: PLUM[3],
  v: PLUM[2],
  T: TEAL[3],
  t: TEAL[2],
  N: WOOD[3],
  n: WOOD[2],
  m: WOOD[1],
  S: STONE[3],
  s: STONE[2],
  e: STONE[1],
  I: IRON[3],
  i: IRON[1],
  L: LAMP[4],
  l: LAMP[2],
};
