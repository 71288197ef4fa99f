// A town's art, and changing it when the server has another town.

import { artUrl, fetchDrawing, type Plaza, type TownView } from "../../sdk/src/index.js";
import { loadRenderer } from "./draw/renderer";
import type { Renderer } from "./draw/scene";
import { Interiors } from "./interiors.js";
import { byId, el } from "./ui/dom.js";

const FURNISH_WITHIN_MS = 3_000;

/** Each town gets a canvas of its own, so the old one stays in view until the new art is in. */
export interface Decor {
  canvas: HTMLCanvasElement;
  art: Renderer;
  interiors: Interiors;
}

export async function loadDecor(server: string, town: TownView): Promise<Decor> {
  const canvas = el("canvas", { ariaHidden: "true" });
  const art = await loadRenderer(canvas, town, (path) => artUrl(server, town, path));
  const interiors = new Interiors(town, art, (name, signal) => fetchDrawing(server, town, name, { signal }));
  return { canvas, art, interiors };
}

/** Waits a little for the map that you are on, so that it is not first seen bare. */
export async function furnish({ interiors }: Decor, plaza: Plaza): Promise<void> {
  const late = new Promise((done) => setTimeout(done, FURNISH_WITHIN_MS));
  await Promise.race([interiors.load(plaza.map.name, performance.now()), late]);
}

export function hang(decor: Decor): Decor {
  byId("world").replaceChildren(decor.canvas);
  return decor;
}

/** `first` is the town whose art is up already. */
export function followTown(server: string, plaza: Plaza, first: TownView, changed: (decor: Decor) => void): void {
  const change = async (town: TownView): Promise<void> => {
    const decor = await loadDecor(server, town);
    await furnish(decor, plaza);
    // A later town may have overtaken this one.
    if (town === plaza.town) changed(hang(decor));
  };
  plaza.on("town", (town) => void change(town));
  if (plaza.town !== first) void change(plaza.town);
}
