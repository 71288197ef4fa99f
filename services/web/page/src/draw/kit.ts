// All that is made from a town's pictures, whatever the map. When they change, it is thrown away whole.

import type { TownView } from "../../../sdk/src/protocol";
import type { Images } from "./canvas";
import { Crowd } from "./crowd";
import { Figures } from "./figure";
import { readPixels } from "./readback";
import { Signs } from "./signs";
import { Weather } from "./weather";
import { You } from "./you";

export class Kit {
  readonly figures: Figures;
  readonly crowd: Crowd;
  readonly you: You;
  readonly signs: Signs;
  readonly weather: Weather;

  constructor(
    town: TownView,
    readonly images: Images,
  ) {
    const { drawing } = town;
    const sheets = new Set(Object.values(drawing.frames).map((patch) => patch?.[0]));
    const pixels = images.map((image, i) =>
      image && sheets.has(i) ? readPixels(image.width, image.height, (pen) => pen.drawImage(image, 0, 0)) : undefined,
    );
    this.figures = new Figures(town, pixels);
    this.crowd = new Crowd(this.figures, drawing);
    this.you = new You(drawing.tile_size);
    this.signs = new Signs(drawing, images);
    this.weather = new Weather(drawing, images);
  }
}
