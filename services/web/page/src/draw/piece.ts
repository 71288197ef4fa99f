// Paints one piece of scenery, with its layer's tint and its tileset's transparent colour.

import type { Patch } from "../../../sdk/src/protocol";
import { release, toBitmap, type Images, type Pen, type Picture, type Sheet } from "./canvas";
import { parseColour } from "./colour";
import type { Pixels } from "./figure";
import { readingError, readPixels } from "./readback";
import { Recent } from "./recent";
import { frameAt, type Piece } from "./scenery";

/** Clears the pixels within `error` of one colour and multiplies the rest by another, in place. Both are `#rrggbb`. */
export function recolour(pixels: Pixels, tint = "#ffffff", transparent?: string, error = 0): Pixels {
  const { data } = pixels;
  const [factors, cleared] = [parseColour(tint), transparent ? parseColour(transparent) : undefined];
  for (let at = 0; at < data.length; at += 4) {
    const matches = cleared?.every((value, channel) => Math.abs(data[at + channel] - value) <= error);
    if (matches && data[at + 3] === 255) data[at + 3] = 0;
    for (let channel = 0; channel < 3; channel++) data[at + channel] *= factors[channel] / 255;
  }
  return pixels;
}

/** For one image: more tiles than a screen shows. */
const MOST_RECOLOURED = 4096;
const recolouredParts = new WeakMap<Sheet, Recent<Picture>>();

/** Only the part that is used is copied, since a sheet may be large and every layer may have its own tint. */
function recoloured(image: Sheet, patch: Patch, { tint, art }: Piece): Picture {
  const parts = recolouredParts.get(image) ?? new Recent<Picture>(MOST_RECOLOURED, release);
  recolouredParts.set(image, parts);
  return parts.get([...patch, tint, art.transparent].join(), () => {
    const [, x, y, width, height] = patch;
    const pixels = readPixels(width, height, (pen) => pen.drawImage(image, -x, -y));
    return toBitmap(recolour(pixels, tint, art.transparent, readingError()));
  });
}

export function paintPiece(pen: Pen, images: Images, piece: Piece, time: number, alpha = 1): void {
  const [patch] = piece.art.frames[frameAt(piece.art, time)];
  const [index, , , width, height] = patch;
  const sheet = images[index];
  if (!sheet) return;
  const isPlain = !piece.tint && !piece.art.transparent;
  const image = isPlain ? sheet : recoloured(sheet, patch, piece);
  const [x, y] = isPlain ? [patch[1], patch[2]] : [0, 0];
  const opacity = piece.opacity * alpha;
  if (opacity < 1) pen.globalAlpha = opacity;
  if (piece.matrix) {
    pen.save();
    pen.transform(...piece.matrix);
    pen.drawImage(image, x, y, width, height, 0, 0, 1, 1);
    pen.restore();
  } else if (piece.ink) {
    const { ink } = piece;
    const [left, top] = [x + ink.x - piece.x, y + ink.y - piece.y];
    pen.drawImage(image, left, top, ink.width, ink.height, ink.x, ink.y, ink.width, ink.height);
  } else {
    pen.drawImage(image, x, y, width, height, piece.x, piece.y, piece.width, piece.height);
  }
  if (opacity < 1) pen.globalAlpha = 1;
}
