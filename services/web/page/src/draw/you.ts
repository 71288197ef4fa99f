// What marks the player's own figure: a ring underfoot, an arrow overhead, and an outline through scenery.

import { overlaps, wholePixels, type Box } from "./box";
import { fillOval, paintFaded, paintOnce, type Pen, type Picture } from "./canvas";
import type { Placed } from "./crowd";
import type { Composite } from "./figure";
import { paintPiece } from "./piece";
import { Scratch } from "./scratch";
import type { Setting } from "./setting";

const INK = "#33283f";
const GOLD = "#ffd166";
const EDGE = [255, 209, 102, 255];
const BODY = [51, 40, 63, 150];

/** In dots, sixteen to a tile, from the point over the head. */
const ARROW: Box = { x: -5, y: -8, width: 10, height: 7 };
const RING: Box = { x: -9, y: -5, width: 18, height: 9 };

/** The figure's shape: a bright edge `thickness` pixels wide round a dark body, so that it shows on any colour. */
export function outlined(figure: Composite, thickness: number): Composite {
  const { width, height } = figure;
  const solid = (x: number, y: number): boolean =>
    x >= 0 && x < width && y >= 0 && y < height && figure.data[(y * width + x) * 4 + 3] >= 128;
  const data = new Uint8ClampedArray(figure.data.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!solid(x, y)) continue;
      const inside =
        solid(x - thickness, y) && solid(x + thickness, y) && solid(x, y - thickness) && solid(x, y + thickness);
      data.set(inside ? BODY : EDGE, (y * width + x) * 4);
    }
  }
  return { ...figure, data };
}

export class You {
  private readonly dot: number;
  private readonly scratch = new Scratch();
  private readonly arrow = paintOnce(ARROW, (pen) => {
    pen.fillStyle = INK;
    [5, 5, 5, 4, 3, 2, 1].forEach((half, row) => pen.fillRect(-half, ARROW.y + row, 2 * half, 1));
    pen.fillStyle = GOLD;
    [4, 4, 3, 2, 1].forEach((half, row) => pen.fillRect(-half, ARROW.y + 1 + row, 2 * half, 1));
  });
  private readonly ring = paintOnce(RING, (pen) => {
    pen.fillStyle = GOLD;
    fillOval(pen, 0, -1, 9, 4);
    pen.globalCompositeOperation = "destination-out";
    fillOval(pen, 0, -1, 7, 3);
  });

  constructor(tile: number) {
    this.dot = Math.max(1, Math.round(tile / 16));
  }

  paintRing(pen: Pen, { x, y, alpha }: Placed): void {
    this.paintAt(pen, this.ring, RING, x, y, alpha);
  }

  /** Over `top`. Returns its own top. */
  paintArrow(pen: Pen, { x, alpha }: Placed, top: number): number {
    this.paintAt(pen, this.arrow, ARROW, x, top, alpha);
    return top + ARROW.y * this.dot;
  }

  /** Paints the part of the outline that scenery has hidden. */
  paintOutline(pen: Pen, you: Placed, { standing, overhead, images }: Setting, view: Box, time: number): void {
    if (!you.outline || !overlaps(you.box, view)) return;
    const hiding = [
      ...standing.inView(you.box).filter((piece) => piece.y + piece.height > you.bottom),
      ...overhead.inView(you.box),
    ];
    if (hiding.length === 0) return;
    const outline = you.outline();
    this.scratch.paint(pen, wholePixels(you.box), pen.canvas.width / view.width, (mask) => {
      for (const piece of hiding) paintPiece(mask, images, piece, time);
      mask.globalCompositeOperation = "source-in";
      paintFaded(mask, outline, you.box, you.alpha);
      mask.globalCompositeOperation = "source-over";
    });
  }

  private paintAt(pen: Pen, picture: Picture, box: Box, x: number, y: number, alpha: number): void {
    const { dot } = this;
    const place = { x: x + box.x * dot, y: y + box.y * dot, width: box.width * dot, height: box.height * dot };
    paintFaded(pen, picture, place, alpha);
  }
}
