// What buildings are made of: walls, roofs, windows and doors.

import {
  CLEAR,
  CREAM,
  digits,
  GLASS,
  GOLD,
  LEAF,
  PAVING,
  stepped,
  STONE,
  tone,
  WOOD,
  type Colour,
  type Ramp,
} from "../kit/palette";
import { chance, Picture, typed } from "../kit/picture";

export type Surface = (x: number, y: number) => Colour;

export const plaster =
  (ramp: Ramp, light = 3): Surface =>
  (x, y) =>
    ramp[chance(x >> 1, y, 5) < 0.04 ? light - 1 : light];

export const boards =
  (ramp: Ramp, light = 3): Surface =>
  (x, y) =>
    ramp[y % 4 === 3 || (x + (y >> 2) * 11) % 29 === 0 ? light - 1 : light];

export const blocks =
  (ramp: Ramp, long: number, high: number, light = 3): Surface =>
  (x, y) => {
    const course = Math.floor(y / high);
    const along = x + (course % 2) * (long >> 1);
    if (y % high === high - 1 || along % long === long - 1) return ramp[light - 1];
    const luck = chance(Math.floor(along / long), course, 2);
    return tone(ramp, luck > 0.8 || (luck > 0.4 && y % high === 0) ? light + 1 : light);
  };

/** From `top` down to the picture's foot, on a stone plinth. */
export function wall(picture: Picture, left: number, top: number, width: number, surface: Surface): void {
  const foot = picture.height - 1;
  picture.rect(left, top, width, foot - top, surface);
  picture.rect(left, foot - 5, width, 5, (x, y) => (y === 0 ? STONE[3] : blocks(STONE, 7, 5, 2)(x, y)));
  picture.shade(left + width - 2, top, 2, foot - top);
}

export function beam(picture: Picture, x: number, y: number, width: number, height: number, ramp = WOOD): void {
  picture.rect(x, y, width, height, (u, v) => ramp[(width > height ? v : u) === 0 ? 2 : 1]);
}

/** Gives the tone of a roof's covering, from -1 to 1. */
export type Covering = (along: number, down: number) => number;

export const scales: Covering = (along, down) => {
  const course = Math.floor(down / 5);
  const at = along + (course % 2) * 3 + 600;
  const [u, v] = [at % 6, down % 5];
  if (v === 4 ? u !== 0 : v >= 2 && u === 0) return -1;
  if (v === 3 && u === 5) return -1;
  return (v === 1 && u > 1 && u < 4) || (v < 3 && u > 0 && chance(Math.floor(at / 6), course) < 0.16) ? 1 : 0;
};

export const slates: Covering = (along, down) => {
  const course = Math.floor(down / 4);
  const at = along + (course % 2) * 4 + 800;
  if (down % 4 === 3 || (at % 8 === 0 && down % 4 > 0)) return -1;
  const luck = chance(at >> 3, course, 1);
  return luck < 0.14 || (luck < 0.6 && down % 4 === 0 && at % 8 < 5) ? 1 : 0;
};

export const pantiles: Covering = (along, down) => {
  const u = (along + 500) % 5;
  return u === 4 || (down + (u === 0 || u === 3 ? 1 : 0)) % 7 === 6 ? -1 : u === 1 ? 1 : 0;
};

export const thatch: Covering = (along, down) => {
  const v = (down + Math.floor(chance(along, 3) * 2.4)) % 9;
  if (v === 8 || (v === 0 && chance(along, down) < 0.5)) return -1;
  return v > 3 && chance(along, Math.floor(down / 9)) < 0.55 ? 1 : 0;
};

/** Lays an outlined part on the picture, with the shadow that it casts on what is under it. */
export function overhang(picture: Picture, part: Picture, left: number, top: number, drop = 3): void {
  picture.rect(left, top + drop, part.width, part.height, (x, y) =>
    part.get(x, y) ? stepped(picture.get(left + x, top + drop + y), -1) : CLEAR,
  );
  picture.put(part, left, top);
}

/** A roof whose ridge runs across, with its ends sloping in by `hip` pixels. */
export function hipRoof(width: number, height: number, hip: number, ramp: Ramp, covering: Covering): Picture {
  const [w, h] = [width - 2, height - 2];
  const roof = new Picture(w, h).fill((x, y) => {
    const fromEnd = Math.min(x, w - 1 - x);
    if (y < (hip - fromEnd) * 0.7) return CLEAR;
    if (y >= h - 2) return ramp[y === h - 2 ? 3 : 1];
    const crease = Math.round(hip * (1 - y / (h - 2)));
    const west = x < w / 2;
    if (fromEnd === crease || fromEnd === crease + 1)
      return ramp[(west ? 3 : 2) + ((fromEnd === crease) === west ? 1 : 0)];
    if (fromEnd < crease)
      return tone(ramp, west ? 3 + Math.min(0, covering(y, fromEnd)) : 1 + Math.max(0, covering(y, fromEnd)));
    if (y < 4) return ramp[y === 3 ? 1 : x % 7 === 0 ? 2 : y === 0 ? 4 : 3];
    return tone(ramp, 2 + covering(x, y - 4));
  });
  return roof.edged();
}

/** A roof whose ridge runs away from the viewer, `depth` pixels long, over a gable with a pale board. */
export function gableRoof(
  width: number,
  depth: number,
  pitch: number,
  ramp: Ramp,
  covering: Covering,
  board = CREAM,
): Picture {
  const w = width - 2;
  const roof = new Picture(w, Math.ceil((w / 2) * pitch) + depth + 3).fill((x, y) => {
    const out = Math.floor(Math.abs(x + 0.5 - w / 2));
    const back = y - Math.floor(out * pitch);
    const west = x < w / 2;
    if (back < 0 || back >= depth + 3) return CLEAR;
    if (back >= depth) return board[back === depth + 2 ? 1 : west ? 4 : 2];
    if (out < 2) return ramp[back % 6 === 5 ? 2 : west ? 4 : 3];
    return tone(ramp, (west ? 3 : 2) + Math.min(west ? 1 : 0, covering(back, out - 2)));
  });
  return roof.edged();
}

/** The wall under a `gableRoof` that is put at the same place. */
export function gable(
  picture: Picture,
  left: number,
  top: number,
  width: number,
  depth: number,
  pitch: number,
  bottom: number,
  surface: Surface,
): void {
  picture.rect(left + 4, top, width - 8, bottom - top, (x, y) =>
    y > depth + Math.abs(x + 4.5 - width / 2) * pitch ? surface(x, y) : CLEAR,
  );
}

/** Whether a pixel is within a rectangle, or an arch, shrunk by `inset`. */
function within(x: number, y: number, width: number, height: number, arched: boolean, inset: number): boolean {
  if (x < inset || y < inset || x >= width - inset || y >= height - inset) return false;
  return !arched || y >= width / 2 || Math.hypot(x + 0.5 - width / 2, y + 0.5 - width / 2) <= width / 2 - inset;
}

export interface WindowStyle {
  arched?: boolean;
  frame?: Ramp;
  shutters?: Ramp;
  flowers?: Ramp;
}

export function windowAt(
  picture: Picture,
  left: number,
  top: number,
  width: number,
  height: number,
  style: WindowStyle = {},
): void {
  const { arched = false, frame = CREAM, shutters, flowers } = style;
  picture.rect(left, top, width, height, (x, y) => {
    const inside = (inset: number): boolean => within(x, y, width, height, arched, inset);
    if (!inside(1)) return inside(0) ? frame[0] : CLEAR;
    if (!inside(2) || (width % 2 === 1 && x === width >> 1) || y % 7 === 6) return frame[frame === CREAM ? 4 : 2];
    const glint = (x + y) % 11;
    return GLASS[
      !within(x, y - 1, width, height, arched, 2) ? 1 : glint === 7 ? 4 : glint === 8 || y > height - 5 ? 3 : 2
    ];
  });
  picture.rect(left - 1, top + height - 1, width + 2, 1, frame[3]).shade(left - 1, top + height, width + 2, 1);
  for (const x of shutters ? [left - 4, left + width] : []) {
    picture.rect(
      x,
      top,
      4,
      height - 1,
      (u, v) => (shutters ?? WOOD)[u === 3 || v === height - 2 ? 1 : u > 0 && v % 2 ? 2 : 3],
    );
  }
  if (!flowers) return;
  const y = top + height - 1;
  picture.rect(left - 1, y, width + 2, 4, (_, v) => WOOD[[3, 2, 2, 0][v]]);
  picture.rect(left - 1, y - 2, width + 2, 4, (x, v) =>
    v % 3 === 0 && chance(x, v, left) < 0.55 ? CLEAR : LEAF[2 + ((x + v) % 2)],
  );
  for (let x = 0; x < width; x += 3) picture.put(typed("43 32", digits(flowers)), left + x, y - 2 - (x % 2));
}

/** Centred on `cx` at the picture's foot, with a step. One wider than 18 has two leaves. */
export function door(picture: Picture, cx: number, ramp: Ramp, arched: boolean, width = 16, height = 24): void {
  const [left, top] = [cx - width / 2, picture.height - 3 - height];
  const surround = arched ? STONE : WOOD;
  picture.rect(left, top, width, height, (x, y) => {
    const inside = (inset: number): boolean => within(x, y, width, height + 9, arched, inset);
    if (!inside(0)) return CLEAR;
    if (!inside(2)) return surround[arched ? ((x + y) % 5 === 0 ? 2 : 4) : inside(1) ? 3 : 1];
    if (!inside(3) || (width > 18 && x === width / 2)) return ramp[0];
    if (y > 5 && y < 11 && Math.abs(x + 0.5 - width / 2) < (width > 18 ? 6 : 3) && inside(4))
      return GLASS[y === 6 ? 1 : (x + y) % 5 ? 2 : 3];
    return ramp[x % 3 === 2 || y === height - 1 ? 1 : y === 12 ? 3 : 2];
  });
  for (const x of width > 18 ? [cx - 3, cx + 2] : [cx + 2])
    picture.put(typed("43 31", digits(GOLD)), x, top + height - 10);
  picture.rect(left - 1, picture.height - 3, width + 2, 2, (_, y) => PAVING[y ? 2 : 4]);
}

export function chimney(ramp: Ramp, height: number): Picture {
  return new Picture(10, height)
    .rect(1, 4, 8, height - 4, blocks(ramp, 4, 3, 2))
    .shade(7, 4, 2, height)
    .put(typed("4444444443 4400000033 4333333332 2222222211", digits(STONE)), 0, 0)
    .edged();
}

export function awning(width: number, depth: number, ramp: Ramp, stripe = 6): Picture {
  return new Picture(width - 2, depth)
    .fill((x, y) => {
      const u = x % stripe;
      if (y === depth - 1 && (u === 0 || u === stripe - 1)) return CLEAR;
      if (Math.min(x, width - 3 - x) < 2 - y) return CLEAR;
      const fold = y >= depth - 4 ? -1 : y < 2 ? -1 : 0;
      return Math.floor(x / stripe) % 2
        ? CREAM[4 + fold * 2 + (y === 1 ? 1 : 0)]
        : ramp[(y === depth - 5 ? 4 : 3) + fold];
    })
    .edged();
}

export function ivy(picture: Picture, left: number, top: number, width: number, height: number): void {
  for (let y = 0; y < height; y += 2) {
    for (let i = 0; i < 1 + (y / height) * 2; i++) {
      const x = Math.floor(chance(left, y, i) * width * (0.4 + (0.6 * y) / height));
      picture.put(typed(chance(y, i) < 0.5 ? "43. 321 .1." : ".3. 322 11.", digits(LEAF)), left + x, top + y);
    }
  }
}

export const WALL_LAMP = typed("..i.. .iIi. iiiii iLLli iLlli illli .iii.");
