// The greys that dyeable pieces are drawn in, and the dyes.

import { DYE_GREY, dyed, parseColour } from "../../../page/src/draw/colour";
import { rgb, stepped, type Colour, type Key } from "../kit/palette";
import type { Picture } from "../kit/picture";

const grey = (level: number): Colour => rgb(level * 0x010101);

export const OUTLINE = grey(0x38);
export const SHADE = grey(0x94);
export const BASE = grey(DYE_GREY);

/** In a typed piece: 1 outline, 2 shade, 3 the dye itself, 4 highlight, 5 blush, K the eyes. */
export const GREYS: Key = { 1: OUTLINE, 2: SHADE, 3: BASE, 4: grey(0xf0), 5: grey(0xa8), K: rgb(0x1e1430) };

function greyLevel(colour: Colour): number | undefined {
  const level = colour >>> 24;
  return colour === grey(level) ? level : undefined;
}

export function outlineOf(colour: Colour): Colour {
  return greyLevel(colour) === undefined ? stepped(colour, -4) : OUTLINE;
}

/** As the page would dye it. */
export function dye(picture: Picture, colour: string): Picture {
  return picture.map((pixel) => {
    const level = greyLevel(pixel);
    if (level === undefined) return pixel;
    return rgb(dyed(level, parseColour(colour)).reduce((hex, part) => hex * 256 + Math.min(255, Math.round(part)), 0));
  });
}

export const SKINS = {
  shell: "#ffe2cc",
  peach: "#f9cba4",
  honey: "#e9b47e",
  amber: "#d0925e",
  clay: "#b5784e",
  umber: "#8f5b3f",
};

export const HAIR_COLOURS = {
  coal: "#463d57",
  cocoa: "#7d4c37",
  chestnut: "#ad6a3c",
  ginger: "#e47a3a",
  straw: "#f2cd6b",
  silver: "#d3d5e0",
};

export const CLOTHS = {
  cherry: "#dc4f4c",
  tangerine: "#f4913e",
  lemon: "#f8d555",
  fern: "#5cae58",
  mint: "#7fd9b6",
  lagoon: "#33a09b",
  sky: "#62b0ea",
  denim: "#4668b0",
  violet: "#9768c8",
  rose: "#f590b2",
  cream: "#faf0dc",
  slate: "#626985",
};

export const DYES = { ...SKINS, ...HAIR_COLOURS, ...CLOTHS };
