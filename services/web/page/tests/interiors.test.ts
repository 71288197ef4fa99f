import { expect, it } from "vitest";
import { areaOf } from "../../sdk/src/area.js";
import { TOWN } from "../../sdk/tests/scene.js";
import { Interiors } from "../src/interiors.js";

it("a drawing is fetched once, bare until then, and after a failure is not asked for in every frame", async () => {
  const [hall, drawing] = [areaOf(TOWN, "hall"), { ...TOWN.drawing }];
  let asked = 0;
  const fetchDrawing = async () => (++asked === 1 ? Promise.reject(new Error("down")) : drawing);
  const interiors = new Interiors(TOWN, { prepare: async () => true }, fetchDrawing);
  expect(await Promise.all([interiors.load("hall", 0), interiors.load("hall", 0)])).toEqual([false, false]);
  interiors.want("hall", 50);
  expect([asked, interiors.has("hall"), interiors.drawn(hall)?.drawing === drawing]).toEqual([1, false, false]);
  interiors.want("hall", 1_000);
  expect([asked, await interiors.load("hall", 1_000), asked]).toEqual([2, true, 2]);
  expect(interiors.drawn(hall)?.drawing).toBe(drawing);
});

it("an interior is not ready until its pictures are", async () => {
  let picturesIn = false;
  const interiors = new Interiors(TOWN, { prepare: async () => picturesIn }, async () => TOWN.drawing);
  expect([await interiors.load("hall", 0), interiors.has("hall")]).toEqual([false, false]);
  picturesIn = true;
  expect([await interiors.load("hall", 1), interiors.has("hall")]).toEqual([true, true]);
});
