import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import type { Pixels } from "../../src/draw/figure";
import { inkOf } from "../../src/draw/ink";
import { recolour } from "../../src/draw/piece";
import { denoise } from "../../src/draw/readback";
import { scatter } from "../../src/draw/scatter";
import { pixels } from "./art";

function noisy({ width, height, data }: Pixels, levels: number): Pixels {
  return { width, height, data: data.map((value, at) => value + Math.round((scatter(at, 0) * 2 - 1) * levels)) };
}

it("noise changes neither which of the built-in wardrobe's pixels take a dye, nor which are clear", () => {
  const file = new URL("../../../../../shared/town/builtin/sprites/pieces.png", import.meta.url);
  const { width, height, data } = PNG.sync.read(readFileSync(file));
  const sheet = { width, height, data: new Uint8ClampedArray(data) };
  const kind = ({ data }: Pixels, at: number): string =>
    data[at + 3] === 0 ? "clear" : `${data[at + 3]} ${data[at] === data[at + 1] && data[at] === data[at + 2]}`;
  const read = denoise(noisy(sheet, 3));
  let changed = 0;
  for (let at = 0; at < data.length; at += 4) if (kind(read, at) !== kind(sheet, at)) changed++;
  expect(changed).toBe(0);
});

it("noise leaves a lamp's glow its size, and a transparent colour transparent", () => {
  const lamp = pixels(16, 48, (x, y) => (x === 8 && y === 4 ? [255, 220, 90, 255] : null));
  expect(inkOf(denoise(noisy(lamp, 5)))).toEqual(inkOf(lamp));
  const keyed = pixels(16, 16, () => [255, 0, 255, 255]);
  expect(inkOf(recolour(denoise(noisy(keyed, 5)), undefined, "#ff00ff", 5))).toBeNull();
});
