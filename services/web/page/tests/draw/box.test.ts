import { describe, expect, it } from "vitest";
import { type Box, holds, outside, shared } from "../../src/draw/box";

const VIEW = { x: -2, y: 3, width: 6, height: 5 };

const pixels = ({ x, y, width, height }: Box) =>
  Array.from({ length: width * height }, (_, i) => `${x + (i % width)},${y + Math.floor(i / width)}`);

describe("a view parted round a light", () => {
  it.each([
    ["in its middle", { x: 0, y: 4, width: 2, height: 2 }, true],
    ["over its corner", { x: -5, y: 6, width: 4, height: 9 }, false],
    ["over its edge", { x: 3, y: 4, width: 4, height: 1 }, false],
    ["larger than it", { x: -9, y: -9, width: 30, height: 30 }, false],
  ])("%s has each pixel once, so none is tinted twice", (_, light, within) => {
    const lit = shared(VIEW, light);
    expect([lit, ...outside(VIEW, lit)].flatMap(pixels).sort()).toEqual(pixels(VIEW).sort());
    expect([holds(VIEW, light), holds(VIEW, lit), holds(light, lit)]).toEqual([within, true, true]);
  });
});
