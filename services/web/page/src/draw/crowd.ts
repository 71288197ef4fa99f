// The figures of a scene: where each stands, and its picture for this frame.

import type { Drawing, Patch } from "../../../sdk/src/protocol";
import type { Box } from "./box";
import { fillOval, newPen, toCanvas, type Pen } from "./canvas";
import { crown, type Figures, type Layer } from "./figure";
import { poseOf, standing, Stride } from "./pose";
import { Recent } from "./recent";
import type { Scene, SceneFigure } from "./scene";

/** In map pixels. */
export interface Placed {
  figure: SceneFigure;
  /** The point between the feet. */
  x: number;
  y: number;
  /** The bottom of the tile stood on, which orders figures among the scenery. */
  bottom: number;
  /** The top of the head when standing, so that a name plate does not bob with the walk. */
  top: number;
  alpha: number;
  picture: HTMLCanvasElement;
  box: Box;
  /** What the figure lights after dark. */
  light: Patch | undefined;
}

interface Look {
  layers: Layer[];
  /** In tiles. */
  height: number;
  crown: number;
  light: Patch | undefined;
}

const LOOKS_KEPT = 256;
/** 8 MB: some 2,000 of the built-in town's frames, where a full room uses about half as many. */
const PIXELS_KEPT = 2_000_000;
/** The least that a canvas is counted as, so that tiny ones are bounded in number too. */
const CANVAS_PIXELS = 1000;
const ECHO_ALPHA = 0.62;

export class Crowd {
  private strides = new Map<string, Stride>();
  private readonly looks = new Recent<Look>(LOOKS_KEPT);
  private readonly pictures = new Recent<Box & { canvas: HTMLCanvasElement }>(PIXELS_KEPT, (box) =>
    Math.max(CANVAS_PIXELS, box.width * box.height),
  );
  private readonly shadow: HTMLCanvasElement;

  constructor(
    private readonly figures: Figures,
    private readonly drawing: Drawing,
  ) {
    const [rx, ry] = [Math.ceil(drawing.tile_size * 0.37), Math.ceil(drawing.tile_size * 0.17)];
    const pen = newPen(2 * rx, 2 * ry);
    pen.fillStyle = "rgba(44, 34, 84, 0.26)";
    fillOval(pen, rx, ry, rx, ry);
    this.shadow = pen.canvas;
  }

  /** Back to front. */
  place(scene: Scene, detail: number): Placed[] {
    const size = this.drawing.tile_size;
    const strides = new Map<string, Stride>();
    const placed = scene.figures.map((figure): Placed => {
      const look = this.look(figure.figure);
      const stride = this.strides.get(figure.key) ?? new Stride(figure, scene.time);
      strides.set(figure.key, stride);
      stride.advance(figure, look.height, scene.time);

      const pose = poseOf(figure, stride, scene.time, scene.reducedMotion);
      const cels = this.figures.cels(look.layers, pose);
      const pale = figure.pale === true;
      let key = `${figure.figure} ${detail} ${pale}`;
      for (const { patch, mirrored } of cels) key += ` ${patch.join()}${mirrored ? "m" : ""}`;
      const picture = this.pictures.get(key, () => {
        const made = this.figures.compose(cels, size * detail, pale);
        return { x: made.x, y: made.y, width: made.width, height: made.height, canvas: toCanvas(made) };
      });

      const x = Math.round(figure.x * size) + (size >> 1);
      const bottom = Math.round(figure.y * size) + size;
      const y = bottom - Math.round((size * 3) / 16);
      const box = {
        x: x + picture.x / detail,
        y: y + picture.y / detail - Math.round(pose.lift * size),
        width: picture.width / detail,
        height: picture.height / detail,
      };
      const alpha = Math.min(1, Math.max(0, figure.alpha ?? 1)) * (pale ? ECHO_ALPHA : 1);
      return { figure, x, y, bottom, top: y - look.crown, alpha, picture: picture.canvas, box, light: look.light };
    });
    this.strides = strides;
    return placed.sort((a, b) => a.bottom - b.bottom);
  }

  paintShadow(pen: Pen, { figure, x, y, alpha }: Placed): void {
    if (figure.pale) return;
    pen.globalAlpha = alpha;
    pen.drawImage(this.shadow, x - this.shadow.width / 2, y - this.shadow.height / 2 - 1);
    pen.globalAlpha = 1;
  }

  private look(figure: string): Look {
    return this.looks.get(figure, () => {
      const layers = this.figures.layers(figure);
      const stood = this.figures.compose(this.figures.cels(layers, standing("toward")), this.drawing.tile_size, false);
      const light = layers.map((layer) => this.drawing.frames[`light_${layer.sprite}`]).find(Boolean);
      return { layers, height: layers[0]?.size.height ?? 1, crown: crown(stood), light };
    });
  }
}

export function paintFigure(pen: Pen, { picture, box, alpha }: Placed): void {
  pen.globalAlpha = alpha;
  pen.drawImage(picture, box.x, box.y, box.width, box.height);
  pen.globalAlpha = 1;
}
