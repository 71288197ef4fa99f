// Small made-up art for the drawing tests.

import type { Drawing, Patch, Size } from "../../../sdk/src/protocol";
import { Figures, type Pixels } from "../../src/draw/figure";
import type { SceneFigure } from "../../src/draw/scene";

export function drawing(parts: Partial<Drawing>): Drawing {
  const sizes = { default: { height: 1.5, foot: 1, centre: 0.5 } };
  return {
    tile_size: 16,
    background: null,
    images: [],
    tiles: [],
    layers: [],
    lights: [],
    frames: {},
    sizes,
    ...parts,
  };
}

export function pixels(width: number, height: number, colour: (x: number, y: number) => number[] | null): Pixels {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let i = 0; i < width * height; i++) data.set(colour(i % width, Math.floor(i / width)) ?? [], i * 4);
  return { width, height, data };
}

/** Each frame is a whole image of its own; an undefined one failed to load. */
export function figuresOf(art: Record<string, Pixels | undefined>, sizes: Record<string, Size> = {}): Figures {
  const frames = Object.fromEntries(
    Object.entries(art).map(([name, image], i): [string, Patch] => [
      name,
      [i, 0, 0, image?.width ?? 1, image?.height ?? 1],
    ]),
  );
  const town = {
    drawing: drawing({ frames, sizes: { ...drawing({}).sizes, ...sizes } }),
    dyes: [{ name: "sky", colour: "#62b0ea" }],
  };
  return new Figures({ ...town, default_figure: "plain" }, Object.values(art));
}

/** Frames whose image index is their place in the list. */
export function named(...names: string[]): [string, Patch][] {
  return names.map((name, i) => [name, [i, 0, 0, 16, 24]]);
}

export function walker(parts: Partial<SceneFigure> = {}): SceneFigure {
  return { key: "a", figure: "moss", x: 0, y: 0, facing: "right", moving: true, running: false, ...parts };
}
