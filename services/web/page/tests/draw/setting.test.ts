import { expect, it } from "vitest";
import type { Layer, Light } from "../../../sdk/src/protocol";
import { onOccasions } from "../../src/draw/setting";
import { drawing } from "./art";

function layer(name: string, occasion?: string): Layer {
  return { name, plane: "ground", opacity: 1, offset: [0, 0], cells: [], stamps: [], ...(occasion && { occasion }) };
}

function light(colour: string, occasion?: string): Light {
  return { x: 0, y: 0, radius: 1, colour, ...(occasion && { occasion }) };
}

const SQUARE = drawing({
  layers: [layer("earth"), layer("grass", "!winter"), layer("trees")],
  occasion_layers: [
    [0, layer("ice", "winter")],
    [2, layer("snow", "winter")],
    [2, layer("rugs", "fair")],
    [3, layer("flags", "fair")],
  ],
  lights: [light("lamp"), light("firefly", "!winter")],
  occasion_lights: [light("lantern", "fair")],
});

it.each([
  [[], "earth grass trees", "lamp firefly"],
  [["unheard of"], "earth grass trees", "lamp firefly"],
  [["winter"], "ice earth snow trees", "lamp"],
  [["fair"], "earth grass rugs trees flags", "lamp firefly lantern"],
  [["fair", "winter"], "ice earth snow rugs trees flags", "lamp lantern"],
])("the occasions %j choose layers and lights, and keep the map's order", (occasions, layers, lights) => {
  const shown = onOccasions(SQUARE, occasions);
  expect(shown.layers.map(({ name }) => name).join(" ")).toBe(layers);
  expect(shown.lights.map(({ colour }) => colour).join(" ")).toBe(lights);
});
