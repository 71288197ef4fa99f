// The figures of a scene: where each stands, and its picture for this frame.

import type { Drawing, Patch } from "../../../sdk/src/protocol";
import { plainOverlap, type Box } from "./box";
import { fillOval, paintFaded, paintOnce, release, toBitmap, type Pen, type Picture } from "./canvas";
import { crown, type Cel, type Composite, type Figures, type Layer } from "./figure";
import { hash, poseOf, standing, Stride, type Pose } from "./pose";
import { Recent } from "./recent";
import type { Scene, SceneFigure } from "./scene";
import { outlined } from "./you";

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
  picture: Picture;
  /** Yours alone: the shape of `picture`, for where scenery hides it. */
  outline: (() => Picture) | undefined;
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

type Frame = Box & { image: Picture };

type Shown = { cels: Cel[]; frame: Frame };

/** What is kept of one figure from frame to frame. */
interface Actor {
  stride: Stride;
  look: Look;
  /** What `look` and `last` are for. */
  figure: string;
  detail: number;
  pale: boolean;
  last?: Shown;
  /** The number of the last scene that it was in. */
  seen: number;
  /** In tiles: how far it has made room for you. */
  aside: number;
}

const LOOKS_KEPT = 256;
/** 8 MB: some 2,000 of the built-in town's frames, where a full room uses about half as many. */
const PIXELS_KEPT = 2_000_000;
/** The least that a picture is counted as, so that tiny ones are bounded in number too. */
const LEAST_PIXELS = 1000;
const ECHO_ALPHA = 0.7;
/** In tiles. Someone who stands on your tile is drawn this far to one side, or you would hide them wholly. */
const ASIDE = 0.45;
const ASIDE_MS = 200;

export class Crowd {
  private scenes = 0;
  private readonly actors = new Map<string, Actor>();
  private readonly looks = new Recent<Look>(LOOKS_KEPT);
  private time = 0;
  private readonly frames = new Recent<Frame>(
    PIXELS_KEPT,
    ({ image }) => release(image),
    (box) => Math.max(LEAST_PIXELS, box.width * box.height),
  );
  /** A short name for each patch, for the keys of `frames`. */
  private readonly numbers = new Map<Patch, number>();
  private readonly shadow: Frame;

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
    this.scenes++;
    const you = scene.figures.find((figure) => figure.you);
    const step = scene.reducedMotion ? ASIDE : (ASIDE * Math.abs(scene.time - this.time)) / ASIDE_MS;
    this.time = scene.time;
    const placed = scene.figures.map((figure): Placed => {
      const pale = figure.pale === true;
      const actor = this.actor(figure, detail, scene.time);
      const { look, stride } = actor;
      stride.advance(figure, look.height, scene.time);
      const pose = poseOf(figure, stride, scene.time, scene.reducedMotion);
      const { cels, frame: picture } = this.frame(actor, pose, size * detail);
      const outline = figure.you ? () => this.outline(actor, cels, size * detail) : undefined;
      actor.aside += Math.max(-step, Math.min(step, asideFor(figure, you) - actor.aside));

      const x = Math.round((figure.x + actor.aside) * size) + (size >> 1);
      const bottom = Math.round(figure.y * size) + size;
      const y = bottom - Math.round((size * 3) / 16);
      const box = {
        x: x + picture.x / detail,
        y: y + picture.y / detail - Math.round(pose.lift * size),
        width: picture.width / detail,
        height: picture.height / detail,
      };
      const alpha = Math.min(1, Math.max(0, figure.alpha ?? 1)) * (pale ? ECHO_ALPHA : 1);
      return {
        figure,
        x,
        y,
        bottom,
        top: y - look.crown,
        alpha,
        picture: picture.image,
        outline,
        box,
        light: look.light,
      };
    });
    if (this.actors.size > placed.length)
      for (const [key, { seen }] of this.actors) if (seen !== this.scenes) this.actors.delete(key);
    return inOrder(placed, size);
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

  release(): void {
    this.frames.clear();
  }

  private actor(figure: SceneFigure, detail: number, time: number): Actor {
    const pale = figure.pale === true;
    let actor = this.actors.get(figure.key);
    if (actor?.figure !== figure.figure || actor.detail !== detail || actor.pale !== pale) {
      const [stride, aside] = [actor?.stride ?? new Stride(figure, time), actor?.aside ?? 0];
      actor = { figure: figure.figure, detail, pale, look: this.look(figure.figure), stride, aside, seen: 0 };
      this.actors.set(figure.key, actor);
    }
    actor.seen = this.scenes;
    return actor;
  }

  private frame(actor: Actor, pose: Pose, tilePixels: number): Shown {
    const { last, look, pale } = actor;
    if (last && this.figures.shows(last.cels, pose) && last.frame.image.width > 0) return last;
    const cels = this.figures.cels(look.layers, pose);
    const frame = this.kept(actor, pale ? "pale" : "plain", cels, () => this.figures.compose(cels, tilePixels, pale));
    return (actor.last = { cels, frame });
  }

  private outline(actor: Actor, cels: Cel[], tilePixels: number): Picture {
    const thickness = Math.max(1, Math.round(tilePixels / 16));
    const make = (): Composite => outlined(this.figures.compose(cels, tilePixels, false), thickness);
    return this.kept(actor, "outline", cels, make).image;
  }

  private kept({ figure, detail }: Actor, kind: string, cels: Cel[], make: () => Composite): Frame {
    let key = `${figure} ${detail} ${kind}`;
    for (const { patch, mirrored } of cels) {
      if (!this.numbers.has(patch)) this.numbers.set(patch, this.numbers.size);
      key += `${mirrored ? "-" : "+"}${this.numbers.get(patch)}`;
    }
    return this.frames.get(key, () => {
      const made = make();
      return { x: made.x, y: made.y, width: made.width, height: made.height, image: toBitmap(made) };
    });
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

function asideFor(figure: SceneFigure, you: SceneFigure | undefined): number {
  if (!you || figure === you || figure.moving || figure.pale) return 0;
  if (Math.abs(figure.x - you.x) >= 0.5 || Math.abs(figure.y - you.y) >= 0.5) return 0;
  return hash(figure.key) % 2 ? ASIDE : -ASIDE;
}

/** Back to front. Whoever overlaps you from less than a tile nearer is put behind you. */
export function inOrder<F extends Pick<Placed, "figure" | "bottom" | "box">>(placed: F[], tile: number): F[] {
  const you = placed.find(({ figure }) => figure.you);
  for (const other of placed) {
    if (you && other.bottom < you.bottom + tile && plainOverlap(other.box, you.box))
      other.bottom = Math.min(other.bottom, you.bottom);
  }
  return placed.sort((a, b) => a.bottom - b.bottom || Number(a === you) - Number(b === you));
}

export function paintFigure(pen: Pen, { picture, box, alpha }: Placed): void {
  paintFaded(pen, picture, box, alpha);
}
