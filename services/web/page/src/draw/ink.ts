// Finds the part of a piece that isn't transparent. A lamp's glow is a few pixels of a tile as tall as the lamp.

import type { TileArt } from "../../../sdk/src/protocol";
import { plain, type Box } from "./box";
import type { Images } from "./canvas";
import type { Pixels } from "./figure";
import { readPixels } from "./readback";
import type { Piece } from "./scenery";

/** Null where every pixel is transparent. */
export function inkOf({ width, height, data }: Pixels): Box | null {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[(y * width + x) * 4 + 3] === 0) continue;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
    }
  }
  return right > left ? { x: left, y: top, width: right - left, height: bottom - top } : null;
}

/** `bounds` is its ink where that is known, and otherwise its whole box. */
export type Inked = Piece & { bounds: Box };

export class Inks {
  private readonly known = new Map<TileArt, Box | undefined>();

  constructor(private readonly images: Images) {}

  /** A piece that is turned or stretched is left as it is. */
  trim(piece: Piece): Inked {
    const { art, matrix, width, height } = piece;
    if (matrix || art.frames.some(([patch]) => patch[3] !== width || patch[4] !== height))
      return { ...piece, bounds: plain(piece) };
    if (!this.known.has(art)) this.known.set(art, this.find(art, width, height));
    const ink = this.known.get(art);
    if (!ink) return { ...piece, bounds: plain(piece) };
    const bounds = { x: piece.x + ink.x, y: piece.y + ink.y, width: ink.width, height: ink.height };
    return { ...piece, ink: bounds, bounds };
  }

  private find(art: TileArt, width: number, height: number): Box | undefined {
    const pixels = readPixels(width, height, (pen) => {
      for (const [[index, x, y]] of art.frames) {
        const image = this.images[index];
        if (image) pen.drawImage(image, -x, -y);
      }
    });
    return inkOf(pixels) ?? undefined;
  }
}
