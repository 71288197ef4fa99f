// Reading a canvas. Privacy browsers add noise to what is read, so that it can't serve as a fingerprint.

import { newPen, release, type Pen } from "./canvas";
import type { Pixels } from "./figure";

/** The most levels by which noise is taken to move a channel. */
const NOISE = 5;

/** Makes nearly clear, nearly opaque and nearly grey exactly so, in place. Dyes, inks and heights depend on them. */
export function denoise(pixels: Pixels): Pixels {
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] <= NOISE) data[at + 3] = 0;
    else if (data[at + 3] >= 255 - NOISE) data[at + 3] = 255;
    const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
    if (Math.max(red, green, blue) - Math.min(red, green, blue) > 2 * NOISE) continue;
    data[at] = data[at + 1] = data[at + 2] = (red + green + blue) / 3;
  }
  return pixels;
}

/** Whether known greys come back changed. Where they don't, art that is only nearly grey is left as it is. */
function addsNoise(): boolean {
  const [width, height] = [256, 8];
  const { data } = read(width, height, (pen) => {
    for (let grey = 0; grey < width; grey++) {
      pen.fillStyle = `rgb(${grey},${grey},${grey})`;
      pen.fillRect(grey, 0, 1, height);
    }
  });
  return data.some((value, at) => value !== (at % 4 === 3 ? 255 : (at >> 2) % width));
}

let noisy: boolean | undefined;

/** How far a channel that was read may be from the one that was drawn. */
export function readingError(): number {
  noisy ??= addsNoise();
  return noisy ? NOISE : 0;
}

export function readPixels(width: number, height: number, paint: (pen: Pen) => void): Pixels {
  const pixels = read(width, height, paint);
  return readingError() > 0 ? denoise(pixels) : pixels;
}

function read(width: number, height: number, paint: (pen: Pen) => void): Pixels {
  const pen = newPen(width, height, { willReadFrequently: true });
  paint(pen);
  const pixels = pen.getImageData(0, 0, width, height);
  release(pen.canvas);
  return pixels;
}
