// One map as it looks on the occasions in force: its planes and its lamps, ready to paint.

import type { Drawing } from "../../../sdk/src/protocol";
import type { Images } from "./canvas";
import { Inks } from "./ink";
import { Lighting } from "./lighting";
import { FlatPlane, SortedPlane } from "./planes";
import type { DrawnMap } from "./scene";
import { Scenery } from "./scenery";

/** With the layers and lights of these occasions in their places, and without those that the occasions hide. */
export function onOccasions(drawing: Drawing, occasions: readonly string[]): Drawing {
  const shows = ({ occasion }: { occasion?: string }): boolean =>
    !occasion || (occasion.startsWith("!") ? !occasions.includes(occasion.slice(1)) : occasions.includes(occasion));
  const layers = [...drawing.layers];
  (drawing.occasion_layers ?? []).forEach(([behind, layer], added) => layers.splice(behind + added, 0, layer));
  const lights = [...drawing.lights, ...(drawing.occasion_lights ?? [])];
  return { ...drawing, layers: layers.filter(shows), lights: lights.filter(shows) };
}

export class Setting {
  readonly ground: FlatPlane;
  readonly standing: SortedPlane;
  readonly above: FlatPlane;
  /** The pieces of `above`, to tell which of them hide you. */
  readonly overhead: SortedPlane;
  readonly glow: SortedPlane;
  readonly lighting: Lighting;

  /** `figureImages` hold the lights that figures carry. */
  constructor(
    private readonly map: DrawnMap,
    private readonly occasions: readonly string[],
    readonly images: Images,
    private readonly figureImages: Images,
  ) {
    const drawing = onOccasions(map.drawing, occasions);
    const scenery = new Scenery(drawing, map.rows[0].length);
    const inks = new Inks(images);
    this.ground = new FlatPlane(scenery, "ground", images);
    this.standing = new SortedPlane(scenery, "standing", inks);
    this.above = new FlatPlane(scenery, "above", images);
    this.overhead = new SortedPlane(scenery, "above", inks);
    this.glow = new SortedPlane(scenery, "glow", inks);
    this.lighting = new Lighting(drawing.lights, images, figureImages);
  }

  isFor(map: DrawnMap, occasions: readonly string[], images: Images, figureImages: Images): boolean {
    const samePictures = images === this.images && figureImages === this.figureImages;
    return samePictures && map.drawing === this.map.drawing && occasions.join() === this.occasions.join();
  }

  release(): void {
    for (const part of [this.ground, this.above, this.lighting]) part.release();
  }
}
