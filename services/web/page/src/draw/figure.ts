// Turns a figure's name and a pose into pixels: its layers sized, mirrored, dyed and laid over each other.

import type { Patch, Size, TownView } from "../../../sdk/src/protocol";
import { around, type Box } from "./box";
import { dyed, mix, parseColour, type Rgb } from "./colour";
import { frameIndex, type Pose } from "./pose";
import { Sprites } from "./sprites";

/** RGBA, row by row. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

export interface Layer {
  sprite: string;
  size: Size;
  /** The colour for each grey. */
  dye: readonly Rgb[] | undefined;
}

/** One layer's frame. */
export interface Cel extends Layer {
  patch: Patch;
  mirrored: boolean;
}

/** Pixels, and where they lie from the point between the feet. */
export interface Composite extends Box, Pixels {}

const PLAIN_SIZE: Size = { height: 1.5, foot: 1, centre: 0.5 };
const PALE: Rgb = [236, 242, 255];

/** Where a frame lies from the point between the feet, at `tilePixels` to a tile. */
export function frameBox(patch: Patch, size: Size, mirrored: boolean, tilePixels: number): Box {
  const height = Math.max(1, Math.round(size.height * tilePixels));
  const width = Math.max(1, Math.round((height * patch[3]) / patch[4]));
  const left = Math.round(width * size.centre);
  return { x: mirrored ? left - width : -left, y: -Math.round(height * size.foot), width, height };
}

export class Figures {
  private readonly sprites: Sprites;
  private readonly sizes: Map<string, Size | undefined>;
  private readonly dyes: Map<string, Rgb[]>;

  /** `images` lacks those that have yet to load, and their frames count as not drawn. */
  constructor(
    private readonly town: Pick<TownView, "drawing" | "dyes" | "default_figure">,
    private readonly images: readonly (Pixels | undefined)[],
  ) {
    const frames = Object.entries(town.drawing.frames);
    this.sprites = new Sprites(frames.filter((frame): frame is [string, Patch] => !!frame[1] && !!images[frame[1][0]]));
    this.sizes = new Map(Object.entries(town.drawing.sizes));
    const ramp = (dye: Rgb): Rgb[] => Array.from({ length: 256 }, (_, grey) => dyed(grey, dye));
    this.dyes = new Map(town.dyes.map((dye) => [dye.name, ramp(parseColour(dye.colour))]));
  }

  /** Back to front. Empty only if the town's default figure cannot be drawn either. */
  layers(figure: string): Layer[] {
    const layers = figure.split("+").flatMap((layer) => {
      const [sprite, dye] = layer.split(".");
      return this.sprites.has(sprite) ? [{ sprite, size: this.size(sprite), dye: this.dyes.get(dye) }] : [];
    });
    return layers.length > 0 || figure === this.town.default_figure ? layers : this.layers(this.town.default_figure);
  }

  cels(layers: readonly Layer[], pose: Pose): Cel[] {
    const cels: Cel[] = [];
    for (const { sprite, size, dye } of layers) {
      const set = this.sprites.resolve(sprite, pose.side, pose.state);
      if (set) cels.push({ sprite, size, dye, patch: set.frames[frameIndex(set, pose)], mirrored: set.mirrored });
    }
    return cels;
  }

  /** Whether `cels` would give these again. It runs for every figure in every frame, so it allocates nothing. */
  shows(cels: readonly Cel[], pose: Pose): boolean {
    for (const { sprite, patch, mirrored } of cels) {
      const set = this.sprites.resolve(sprite, pose.side, pose.state);
      if (set?.mirrored !== mirrored || set.frames[frameIndex(set, pose)] !== patch) return false;
    }
    return true;
  }

  /** The pixels to a tile that the finest of these sprites is drawn with. */
  resolution(sprites: readonly string[] = this.sprites.names()): number {
    const of = (name: string): number =>
      (this.sprites.resolve(name, "toward", "idle")?.frames[0][4] ?? 0) / this.size(name).height;
    return sprites.reduce((finest, name) => Math.max(finest, of(name)), 0);
  }

  compose(cels: readonly Cel[], tilePixels: number, pale: boolean): Composite {
    if (cels.length === 0) return pawn(tilePixels);
    const boxes = cels.map((cel) => frameBox(cel.patch, cel.size, cel.mirrored, tilePixels));
    const whole = around(boxes);
    const out = { ...whole, data: new Uint8ClampedArray(whole.width * whole.height * 4) };
    cels.forEach((cel, i) => {
      const image = this.images[cel.patch[0]];
      if (image) lay(out, image, cel, boxes[i], pale);
    });
    return out;
  }

  private size(sprite: string): Size {
    return this.sizes.get(sprite) ?? this.sizes.get("default") ?? PLAIN_SIZE;
  }
}

function lay(out: Composite, image: Pixels, cel: Cel, box: Box, pale: boolean): void {
  const [, left, top, width, height] = cel.patch;
  const from = image.data;
  for (let y = 0; y < box.height; y++) {
    const row = (top + Math.floor(((y + 0.5) * height) / box.height)) * image.width + left;
    for (let x = 0; x < box.width; x++) {
      const i = (row + Math.floor((((cel.mirrored ? box.width - 1 - x : x) + 0.5) * width) / box.width)) * 4;
      const alpha = from[i + 3];
      if (!alpha) continue;
      const grey = from[i] === from[i + 1] && from[i] === from[i + 2];
      let colour: Rgb = cel.dye && grey ? cel.dye[from[i]] : [from[i], from[i + 1], from[i + 2]];
      if (pale) colour = mix(colour, PALE, 0.2);
      const o = ((box.y - out.y + y) * out.width + box.x - out.x + x) * 4;
      const under = out.data[o + 3] * (1 - alpha / 255);
      for (let c = 0; c < 3; c++) out.data[o + c] = (colour[c] * alpha + out.data[o + c] * under) / (alpha + under);
      out.data[o + 3] = alpha + under;
    }
  }
}

/** The figures of a town as if every picture were in, and clear. It tells sizes, which so don't depend on what loads. */
export function shapesOf(town: Pick<TownView, "drawing" | "dyes" | "default_figure">): Figures {
  const clear = { width: 0, height: 0, data: new Uint8ClampedArray() };
  return new Figures(
    town,
    town.drawing.images.map(() => clear),
  );
}

/** A game piece, for when no art at all has arrived. */
function pawn(tilePixels: number): Composite {
  const width = Math.max(4, Math.round(tilePixels * 0.75));
  const height = Math.round(width * 1.75);
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [u, v] = [(x + 0.5) / width - 0.5, (y + 0.5) / width];
      if (Math.hypot(u, v - 0.4) < 0.4) data.set([246, 226, 200, 255], (y * width + x) * 4);
      else if (v > 0.7 && Math.abs(u) < v * 0.29) data.set([86, 104, 168, 255], (y * width + x) * 4);
    }
  }
  return { x: -(width >> 1), y: -height, width, height, data };
}

/** How far over the feet the topmost pixel is. */
export function crown(composite: Composite): number {
  const first = composite.data.findIndex((value, i) => i % 4 === 3 && value > 0);
  return -(composite.y + Math.floor(Math.max(0, first) / 4 / composite.width));
}
