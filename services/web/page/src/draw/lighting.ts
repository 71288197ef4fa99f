// Tints the finished picture by the hour, lifts it again under the lamps, and adds what glows.

import type { Light } from "../../../sdk/src/protocol";
import { around, overlaps, wholePixels, type Box } from "./box";
import { fillOval, newPen, paintPiece, type Images, type Pen } from "./canvas";
import { paintFigure, type Placed } from "./crowd";
import type { Daylight } from "./daylight";
import { backToFront, chunkPen, Chunks } from "./planes";
import type { Piece } from "./scenery";

/** A pool is this many rings, each a step from the hour's tint to the light's colour: bands suit pixel art. */
const RINGS = 7;

function paintPool(pen: Pen, light: Light): void {
  pen.fillStyle = light.colour;
  for (let ring = 0; ring < RINGS; ring++) {
    const radius = light.radius * (1 - (0.7 * ring) / (RINGS - 1));
    pen.globalAlpha = 1 / (RINGS + 1 - ring);
    fillOval(pen, Math.round(light.x), Math.round(light.y), radius, radius);
  }
}

export class Lighting {
  private readonly pools: Chunks<HTMLCanvasElement | null>;
  private shade = newPen(1, 1);
  private glow = newPen(1, 1);

  constructor(
    lights: readonly Light[],
    private readonly images: Images,
  ) {
    this.pools = new Chunks((area) => {
      const near = lights.filter(({ x, y, radius: r }) =>
        overlaps(area, { x: x - r, y: y - r, width: 2 * r, height: 2 * r }),
      );
      if (near.length === 0) return null;
      const pen = chunkPen(area);
      for (const light of near) paintPool(pen, light);
      return pen.canvas;
    });
  }

  tint(pen: Pen, view: Box, daylight: Daylight, figures: readonly Placed[]): void {
    if (daylight.tint.every((value) => value === 255)) return;
    const shade = (this.shade = ready(this.shade, view, 1));
    shade.fillStyle = `rgb(${daylight.tint.map(Math.round).join()})`;
    shade.fillRect(view.x, view.y, view.width, view.height);
    if (daylight.lamps > 0) {
      shade.globalAlpha = daylight.lamps;
      this.pools.each(view, (pool, area) => pool && shade.drawImage(pool, area.x, area.y));
      for (const { light, x, y, alpha } of figures) {
        const image = light && this.images[light[0]];
        if (!image) continue;
        const [, left, top, width, height] = light;
        shade.globalAlpha = daylight.lamps * alpha;
        shade.drawImage(image, left, top, width, height, x - (width >> 1), y - (height >> 1), width, height);
      }
    }
    pen.globalCompositeOperation = "multiply";
    pen.drawImage(shade.canvas, view.x, view.y);
    pen.globalCompositeOperation = "source-over";
  }

  /** A figure in front of a lit window is cut out of its glow. */
  addGlow(
    pen: Pen,
    view: Box,
    pieces: readonly Piece[],
    figures: readonly Placed[],
    time: number,
    alpha: number,
  ): void {
    const crossing = new Set<Placed>();
    const crossed: Piece[] = [];
    for (const piece of pieces) {
      const ink = piece.ink ?? piece;
      const before = figures.filter((figure) => figure.bottom >= piece.y + piece.height && overlaps(ink, figure.box));
      for (const figure of before) crossing.add(figure);
      if (before.length > 0) crossed.push(piece);
      else paintPiece(pen, this.images, piece, time, alpha);
    }
    if (crossed.length === 0) return;
    const detail = pen.canvas.width / view.width;
    const glow = (this.glow = ready(this.glow, view, detail));
    const { x, y, width, height } = wholePixels(around(crossed.map((piece) => piece.ink ?? piece)));
    glow.clearRect(x, y, width, height);
    const cutOut = (figure: Placed): void => {
      glow.globalCompositeOperation = "destination-out";
      paintFigure(glow, figure);
      glow.globalCompositeOperation = "source-over";
    };
    const cutters = figures.filter((figure) => crossing.has(figure));
    backToFront(crossed, cutters, (piece) => paintPiece(glow, this.images, piece, time, alpha), cutOut);
    pen.drawImage(
      glow.canvas,
      (x - view.x) * detail,
      (y - view.y) * detail,
      width * detail,
      height * detail,
      x,
      y,
      width,
      height,
    );
  }
}

/** A plain pen that covers the view and takes map pixels: `pen` itself, if it is the right size. */
function ready(pen: Pen, view: Box, detail: number): Pen {
  const [width, height] = [view.width * detail, view.height * detail];
  if (pen.canvas.width !== width || pen.canvas.height !== height) pen = newPen(width, height);
  pen.setTransform(detail, 0, 0, detail, -view.x * detail, -view.y * detail);
  pen.globalAlpha = 1;
  return pen;
}
