// The figures of a scene: where each stands, and its picture for this frame.

import type { Drawing, Patch } from "../../../sdk/src/protocol";
import type { Box } from "./box";
import { fillOval, paintFaded, paintOnce, toBitmap, type Pen } from "./canvas";
import { crown, type Cel, type Figures, type Layer } from "./figure";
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
  picture: CanvasImageSource;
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

type Picture = Box & { image: CanvasImageSource };

/** What is kept of one figure from frame to frame. */
interface Actor {
  stride: Stride;
  look: Look;
  /** The figure, the detail and the paleness that `look` and `last` are for. */
  dress: string;
  last?: { cels: Cel[]; picture: Picture };
}

const LOOKS_KEPT = 256;
/** 8 MB: some 2,000 of the built-in town's frames, where a full room uses about half as many. */
const PIXELS_KEPT = 2_000_000;
/** The least that a picture is counted as, so that tiny ones are bounded in number too. */
const LEAST_PIXELS = 1000;
const ECHO_ALPHA = 0.7;

export class Crowd {
  private actors = new Map<string, Actor>();
  private readonly looks = new Recent<Look>(LOOKS_KEPT);
  private readonly pictures = new Recent<Picture>(PIXELS_KEPT, (box) => Math.max(LEAST_PIXELS, box.width * box.height));
  private readonly shadow: Picture;

  constructor(
    private readonly figures: Figures,
    private readonly drawing: Drawing,
  ) {
    const [rx, ry] = [Math.ceil(drawing.tile_size * 0.37), Math.ceil(drawing.tile_size * 0.17)];
    const box = { x: -rx, y: -ry - 1, width: 2 * rx, height: 2 * ry };
    const image = paintOnce(box, (pen) => {
      pen.fillStyle = "rgba(44, 34, 84, 0.26)";
      fillOval(pen, 0, -1, rx, ry);
    });
    this.shadow = { ...box, image };
  }

  /** Back to front. */
  place(scene: Scene, detail: number): Placed[] {
    const size = this.drawing.tile_size;
    const actors = new Map<string, Actor>();
    const placed = scene.figures.map((figure): Placed => {
      const pale = figure.pale === true;
      const dress = `${figure.figure} ${detail} ${pale}`;
      let actor = this.actors.get(figure.key);
      if (actor?.dress !== dress)
        actor = { dress, look: this.look(figure.figure), stride: actor?.stride ?? new Stride(figure, scene.time) };
      actors.set(figure.key, actor);
      const { look, stride } = actor;
      stride.advance(figure, look.height, scene.time);
      const pose = poseOf(figure, stride, scene.time, scene.reducedMotion);
      const picture = this.picture(actor, this.figures.cels(look.layers, pose), size * detail, pale);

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
      return { figure, x, y, bottom, top: y - look.crown, alpha, picture: picture.image, box, light: look.light };
    });
    this.actors = actors;
    return placed.sort((a, b) => a.bottom - b.bottom);
  }

  paintShadow(pen: Pen, { figure, x, y, alpha }: Placed): void {
    if (figure.pale) return;
    const { shadow } = this;
    paintFaded(
      pen,
      shadow.image,
      { x: x + shadow.x, y: y + shadow.y, width: shadow.width, height: shadow.height },
      alpha,
    );
  }

  private picture(actor: Actor, cels: Cel[], tilePixels: number, pale: boolean): Picture {
    const { last } = actor;
    if (last?.cels.every((cel, i) => cel.patch === cels[i].patch && cel.mirrored === cels[i].mirrored))
      return last.picture;
    const key = cels.reduce(
      (text, { patch, mirrored }) => `${text} ${patch.join()}${mirrored ? "m" : ""}`,
      actor.dress,
    );
    const picture = this.pictures.get(key, () => {
      const made = this.figures.compose(cels, tilePixels, pale);
      return { x: made.x, y: made.y, width: made.width, height: made.height, image: toBitmap(made) };
    });
    actor.last = { cels, picture };
    return picture;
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
  paintFaded(pen, picture, box, alpha);
}
