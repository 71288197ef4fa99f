import { describe, expect, it } from "vitest";
import type { MapObject } from "../../../sdk/src/protocol";
import { Footfalls, groundOf, levelsAt, runningFountains } from "../../src/sound/surroundings";

const object = (kind: string, x: number, properties = {}): MapObject => ({
  ...{ name: "", class: kind, layer: "", x, y: 0, width: 1, height: 1 },
  properties,
});

function footfallsOver(tiles: number, frames: number, running = false): number {
  const footfalls = new Footfalls();
  const xs = Array.from({ length: frames + 1 }, (_, n) => (tiles * n) / frames);
  return xs.filter((x) => footfalls.advance({ x, y: 0, moving: true, running })).length;
}

describe("footfalls", () => {
  it("follow the ground covered, at any frame rate", () => {
    expect([30, 60, 120, 144].map((rate) => footfallsOver(15, 4 * rate))).toEqual([15, 15, 15, 15]);
    expect(footfallsOver(15, 120, true)).toBe(10);
  });

  it("come for a single step, but not against a wall or for a jump", () => {
    expect(footfallsOver(1, 16)).toBe(1);
    expect(footfallsOver(0, 100)).toBe(0);
    expect(footfallsOver(20, 1)).toBe(0);
  });
});

it("the ground is stone, snow in winter, and wood indoors", () => {
  expect(groundOf({ name: null, objects: [] }, ["rain"])).toBe("stone");
  expect(groundOf({ name: null, objects: [] }, ["winter"])).toBe("snow");
  expect(groundOf({ name: "hall", objects: [] }, ["winter"])).toBe("wood");
});

it("a fountain is any object of that class, unless it is frozen", () => {
  const objects = [object("Fountain", 1), object("fountain", 2, { frozen: "winter" }), object("chest", 3)];
  const running = (...occasions: string[]) => runningFountains({ name: null, objects }, occasions).map(({ x }) => x);
  expect(running("spring")).toEqual([1, 2]);
  expect(running("fair", "winter")).toEqual([1]);
});

it("the nearest fountain fades with distance, and two are no louder than one", () => {
  const level = (...xs: number[]): number => {
    const fountains = xs.map((x) => ({ x, y: 0 }));
    return levelsAt({ x: 0, y: 0 }, fountains, false, false).fountain;
  };
  expect([level(0), level(2), level(5.5), level(9), level(40), level()]).toEqual([1, 1, 0.25, 0, 0, 0]);
  expect(level(5.5, -5.5)).toBe(level(5.5));
});

it("rain is on the roof when you are indoors", () => {
  const heard = (raining: boolean, indoors: boolean) => levelsAt({ x: 0, y: 0 }, [], raining, indoors);
  expect(heard(true, false)).toMatchObject({ rain: 1, roof: 0 });
  expect(heard(true, true)).toMatchObject({ rain: 0, roof: 1 });
  expect(heard(false, true)).toMatchObject({ rain: 0, roof: 0 });
});
