// The few things that the renderer asks of the browser's canvas.

import type { Box } from "./box";
import type { Pixels } from "./figure";

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
/** One of a town's files, decoded. */
export type Sheet = ImageBitmap | HTMLImageElement;
/** Something painted for keeping. Its width is 0 once it has been released. */
export type Picture = ImageBitmap | HTMLCanvasElement;
/** By index in `Drawing.images`. One that has yet to load is missing. */
export type Images = readonly (Sheet | undefined)[];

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

export function putPixels(pen: Pen, { width, height, data }: Pixels, x = 0, y = 0): void {
  const image = pen.createImageData(width, height);
  image.data.set(data);
  pen.putImageData(image, x, y);
}

/** Safari has `OffscreenCanvas` from 16.4. */
function offscreenPen(width: number, height: number, settings?: CanvasRenderingContext2DSettings): Pen | null {
  return typeof OffscreenCanvas === "undefined" ? null : new OffscreenCanvas(width, height).getContext("2d", settings);
}

/** Always false in Safari, which does not tell. */
export function isLost(pen: Pen): boolean {
  return pen.isContextLost?.() === true;
}

/** A bitmap is cheaper to draw than a canvas, which might have changed. */
function kept({ canvas }: Pen): Picture {
  return "transferToImageBitmap" in canvas ? canvas.transferToImageBitmap() : canvas;
}

/** Paints a part of the map for keeping. */
export function paintOnce(area: Box, paint: (pen: Pen) => void): Picture {
  const pen = offscreenPen(area.width, area.height) ?? newPen(area.width, area.height);
  pen.imageSmoothingEnabled = false;
  pen.translate(-area.x, -area.y);
  paint(pen);
  return kept(pen);
}

let press: Pen | null = null;

/** One canvas makes every bitmap, where the browser can. That is a fifth of the cost, for a crowd turning a corner. */
export function toBitmap(pixels: Pixels): Picture {
  const { width, height } = pixels;
  if (!press || isLost(press)) press = offscreenPen(width, height, { willReadFrequently: true });
  const pen = press ?? newPen(width, height);
  if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
  putPixels(pen, pixels);
  return kept(pen);
}

/**
 * Frees a picture's pixels once this frame is done with them. Safari counts every canvas against a limit until it is
 * collected, and past the limit makes no more.
 */
export function release(picture: Picture): void {
  queueMicrotask(() => {
    if ("close" in picture) picture.close();
    else picture.width = picture.height = 0;
  });
}

export function paintFaded(pen: Pen, image: CanvasImageSource, { x, y, width, height }: Box, alpha: number): void {
  if (alpha < 1) pen.globalAlpha = alpha;
  pen.drawImage(image, x, y, width, height);
  if (alpha < 1) pen.globalAlpha = 1;
}

/** An ellipse with hard edges, which `arc` cannot give. */
export function fillOval(pen: Pen, x: number, y: number, rx: number, ry: number): void {
  for (let row = Math.floor(-ry); row < ry; row++) {
    const half = Math.round(rx * Math.sqrt(Math.max(0, 1 - ((row + 0.5) / ry) ** 2)));
    pen.fillRect(x - half, y + row, 2 * half, 1);
  }
}
