// The few things that the renderer asks of the browser's canvas.

import type { Patch } from "../../../sdk/src/protocol";
import type { Box } from "./box";
import { parseColour } from "./colour";
import type { Pixels } from "./figure";
import { Recent } from "./recent";
import { frameAt, type Piece } from "./scenery";

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
/** By index in `Drawing.images`. One that failed to load is missing. */
export type Images = readonly (ImageBitmap | undefined)[];

export function penOf(
  canvas: HTMLCanvasElement,
  settings?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d", settings);
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  pen.imageSmoothingEnabled = false;
  return pen;
}

export function newPen(
  width: number,
  height: number,
  settings?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  return penOf(Object.assign(document.createElement("canvas"), { width, height }), settings);
}

export function toCanvas({ width, height, data }: Pixels): HTMLCanvasElement {
  const pen = newPen(width, height);
  const image = pen.createImageData(width, height);
  image.data.set(data);
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

/** Paints a part of the map for keeping. A bitmap is cheaper to draw than a canvas, which might have changed. */
export function paintOnce(area: Box, paint: (pen: Pen) => void): CanvasImageSource {
  const offscreen = typeof OffscreenCanvas === "undefined" ? null : new OffscreenCanvas(area.width, area.height);
  const pen = offscreen?.getContext("2d") ?? newPen(area.width, area.height);
  pen.imageSmoothingEnabled = false;
  pen.translate(-area.x, -area.y);
  paint(pen);
  return pen.canvas === offscreen ? offscreen.transferToImageBitmap() : pen.canvas;
}

let press: OffscreenCanvasRenderingContext2D | null | undefined;

/** A fifth of the cost of `toCanvas` where the browser can, which counts when a crowd turns a corner. */
export function toBitmap(pixels: Pixels): CanvasImageSource {
  const { width, height } = pixels;
  press ??=
    typeof OffscreenCanvas === "undefined"
      ? null
      : new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!press) return toCanvas(pixels);
  if (press.canvas.width !== width || press.canvas.height !== height) Object.assign(press.canvas, { width, height });
  const image = press.createImageData(width, height);
  image.data.set(pixels.data);
  press.putImageData(image, 0, 0);
  return press.canvas.transferToImageBitmap();
}

export function toPixels(image: ImageBitmap): Pixels {
  const pen = newPen(image.width, image.height, { willReadFrequently: true });
  pen.drawImage(image, 0, 0);
  return pen.getImageData(0, 0, image.width, image.height);
}

export async function loadImage(url: string, tries = 3): Promise<ImageBitmap | undefined> {
  try {
    const image = Object.assign(new Image(), { crossOrigin: "anonymous" });
    await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject, src: url }));
    // A colour profile would nudge the greys that dyeing looks for.
    return await createImageBitmap(image, { colorSpaceConversion: "none" });
  } catch {
    if (tries > 1) return new Promise((again) => setTimeout(again, 300)).then(() => loadImage(url, tries - 1));
    console.warn(`The town's picture ${url} did not load.`);
    return undefined;
  }
}

export function paintFaded(pen: Pen, image: CanvasImageSource, { x, y, width, height }: Box, alpha: number): void {
  if (alpha < 1) pen.globalAlpha = alpha;
  pen.drawImage(image, x, y, width, height);
  if (alpha < 1) pen.globalAlpha = 1;
}

/** Clears the pixels of one colour and multiplies the rest by another, in place. Both are `#rrggbb`. */
export function recolour(pixels: Pixels, tint = "#ffffff", transparent?: string): Pixels {
  const { data } = pixels;
  const [factors, cleared] = [parseColour(tint), transparent ? parseColour(transparent) : undefined];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 255 && cleared?.every((value, channel) => data[at + channel] === value)) data[at + 3] = 0;
    for (let channel = 0; channel < 3; channel++) data[at + channel] *= factors[channel] / 255;
  }
  return pixels;
}

/** For one image: more tiles than a screen shows. */
const MOST_RECOLOURED = 4096;
const recolouredParts = new WeakMap<ImageBitmap, Recent<CanvasImageSource>>();

/** Only the part that is used is copied, since a sheet may be large and every layer may have its own tint. */
function recoloured(image: ImageBitmap, patch: Patch, { tint, art }: Piece): CanvasImageSource {
  const parts = recolouredParts.get(image) ?? new Recent<CanvasImageSource>(MOST_RECOLOURED);
  recolouredParts.set(image, parts);
  return parts.get([...patch, tint, art.transparent].join(), () => {
    const [, x, y, width, height] = patch;
    const pen = newPen(width, height, { willReadFrequently: true });
    pen.drawImage(image, -x, -y);
    return toBitmap(recolour(pen.getImageData(0, 0, width, height), tint, art.transparent));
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

/** An ellipse with hard edges, which `arc` cannot give. */
export function fillOval(pen: Pen, x: number, y: number, rx: number, ry: number): void {
  for (let row = Math.floor(-ry); row < ry; row++) {
    const half = Math.round(rx * Math.sqrt(Math.max(0, 1 - ((row + 0.5) / ry) ** 2)));
    pen.fillRect(x - half, y + row, 2 * half, 1);
  }
}
