import { rgb } from "../kit/palette";
import { Picture } from "../kit/picture";

export const TILE = 16;

export interface Pool {
  x: number;
  y: number;
  radius: number;
  colour?: string;
}

/** Something placed whole: a building, a tree, a mosaic. */
export interface Thing {
  name: string;
  frames: Picture[];
  /** For each frame, or one for all. */
  ms?: number | number[];
  /** The tiles that it blocks, across and deep. Its picture is centred on them and stands on their bottom edge. */
  blocks?: [number, number];
  /** Centred under it, then moved by `dx` and `dy`. */
  shadow?: { picture: Picture; dx: number; dy: number };
  /** Pools of light, from its picture's top left corner. */
  lights?: Pool[];
  /** Its frames in the glow plane. By default, whatever of it is glass or lamp. */
  glow?: Picture[];
  /** Its frames in winter, as large as the others. By default it gets a cap of snow. */
  winter?: Picture[];
  /** A picture in blossom, which is laid over it in spring. */
  spring?: Picture;
}

/** Solid here; the layer of shadows is see-through. */
export const SHADOW = rgb(0x2c2254);

export function roundShadow(width: number, height: number, dx = 1, dy = 1): Thing["shadow"] {
  return { picture: new Picture(width, height).oval(width / 2, height / 2, width / 2, height / 2, SHADOW), dx, dy };
}

/** A box's shadow, with the sun high in the north-west. */
export function boxShadow(width: number, depth: number, reach: number): Thing["shadow"] {
  const drop = Math.ceil(reach / 2);
  const picture = new Picture(width + reach, depth + drop);
  for (let i = 0; i <= reach; i++) picture.rect(i, Math.ceil(i / 2), width, depth, SHADOW);
  return { picture, dx: reach / 2, dy: drop };
}

/** Gives the same twin each time for the same thing. */
export function twins(make: (thing: Thing) => Thing): (thing: Thing) => Thing {
  const made = new Map<Thing, Thing>();
  return (thing) => made.get(thing) ?? (made.set(thing, make(thing)).get(thing) as Thing);
}
