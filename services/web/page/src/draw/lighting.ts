// Tints the finished picture by the hour, lifts it again under the lamps, and adds what glows.

import type { Light, Patch } from "../../../sdk/src/protocol";
import { around, holds, outside, overlaps, plainOverlap, shared, wholePixels, type Box } from "./box";
import { fillOval, paintOnce, release, type Images, type Pen, type Picture, type Sheet } from "./canvas";
import { paintFigure, type Placed } from "./crowd";
import type { Daylight } from "./daylight";
import type { Inked } from "./ink";
import { paintPiece } from "./piece";
import { backToFront, Chunks, surroundings } from "./planes";
import { Scratch } from "./scratch";

type Shade = { daylight: Daylight; area: Box; image: Picture };
type CarriedLight = Box & { picture: Sheet; patch: Patch; alpha: number };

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
  private readonly pools: Chunks<Picture | null>;
  /** The hour's tint with the lamps' pools in it, kept until the hour changes or the view leaves it. */
  private shade: Shade | undefined;
  private readonly lanterns = new Scratch();
  private readonly glow = new Scratch();

  constructor(
    lights: readonly Light[],
    private readonly images: Images,
    private readonly figureImages: Images,
  ) {
    this.pools = new Chunks(
      (area) => {
        const near = lights.filter(({ x, y, radius: r }) =>
          overlaps(area, { x: x - r, y: y - r, width: 2 * r, height: 2 * r }),
        );
        return near.length === 0 ? null : paintOnce(area, (pen) => near.forEach((light) => paintPool(pen, light)));
      },
      (pool) => pool && release(pool),
    );
  }

  release(): void {
    if (this.shade) release(this.shade.image);
    this.pools.clear();
    this.lanterns.release();
    this.glow.release();
  }

  tint(pen: Pen, view: Box, daylight: Daylight, figures: readonly Placed[]): void {
    if (daylight.tint.every((value) => value === 255)) return;
    const { area, image } = this.shadeOver(view, daylight);
    const paintShade = (on: Pen, { x, y, width, height }: Box): void =>
      on.drawImage(image, x - area.x, y - area.y, width, height, x, y, width, height);
    const carried = daylight.lamps > 0 ? this.carriedLights(view, figures) : [];

    pen.globalCompositeOperation = "multiply";
    if (carried.length === 0) paintShade(pen, view);
    else {
      const lit = shared(view, around(carried));
      for (const part of outside(view, lit)) paintShade(pen, part);
      this.lanterns.paint(pen, lit, 1, (shade) => {
        paintShade(shade, lit);
        for (const { x, y, width, height, picture, patch, alpha } of carried) {
          shade.globalAlpha = daylight.lamps * alpha;
          shade.drawImage(picture, patch[1], patch[2], width, height, x, y, width, height);
        }
      });
    }
    pen.globalCompositeOperation = "source-over";
  }

  private shadeOver(view: Box, daylight: Daylight): Shade {
    if (this.shade?.daylight === daylight && holds(this.shade.area, view)) return this.shade;
    if (this.shade) release(this.shade.image);
    const area = surroundings(view);
    const image = paintOnce(area, (pen) => {
      pen.fillStyle = `rgb(${daylight.tint.map(Math.round).join()})`;
      pen.fillRect(area.x, area.y, area.width, area.height);
      pen.globalAlpha = daylight.lamps;
      if (daylight.lamps > 0) this.pools.each(area, (pool, { x, y }) => pool && pen.drawImage(pool, x, y));
    });
    return (this.shade = { daylight, area, image });
  }

  private carriedLights(view: Box, figures: readonly Placed[]): CarriedLight[] {
    const lights: CarriedLight[] = [];
    for (const { light: patch, x, y, alpha } of figures) {
      const picture = patch && this.figureImages[patch[0]];
      if (!picture) continue;
      const [, , , width, height] = patch;
      const light = { x: x - (width >> 1), y: y - (height >> 1), width, height, picture, patch, alpha };
      if (overlaps(light, view)) lights.push(light);
    }
    return lights;
  }

  /** A figure in front of a lit window is cut out of its glow. */
  addGlow(
    pen: Pen,
    view: Box,
    pieces: readonly Inked[],
    figures: readonly Placed[],
    time: number,
    alpha: number,
  ): void {
    const crossing = new Set<Placed>();
    const crossed: Inked[] = [];
    for (const piece of pieces) {
      const bottom = piece.y + piece.height;
      let isCrossed = false;
      for (const figure of figures) {
        if (figure.bottom < bottom || !plainOverlap(piece.bounds, figure.box)) continue;
        crossing.add(figure);
        isCrossed = true;
      }
      if (isCrossed) crossed.push(piece);
      else paintPiece(pen, this.images, piece, time, alpha);
    }
    if (crossed.length === 0) return;
    const area = shared(view, wholePixels(around(crossed.map((piece) => piece.bounds))));
    const cutters = figures.filter((figure) => crossing.has(figure));
    this.glow.paint(pen, area, pen.canvas.width / view.width, (glow) => {
      const cutOut = (figure: Placed): void => {
        glow.globalCompositeOperation = "destination-out";
        paintFigure(glow, figure);
        glow.globalCompositeOperation = "source-over";
      };
      backToFront(crossed, cutters, (piece) => paintPiece(glow, this.images, piece, time, alpha), cutOut);
    });
  }
}
