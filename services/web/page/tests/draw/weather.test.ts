import { expect, it } from "vitest";
import type { Box } from "../../src/draw/box";
import { CHANGE_MS, DAYLIGHT, hoursOf, Sky } from "../../src/draw/daylight";
import { dropsIn, DRIFTING, type Drop } from "../../src/draw/weather";

const VIEW: Box = { x: 100, y: 60, width: 200, height: 420 };
const YEAR = 365 * 86_400_000;

it("flakes fall on whole pixels, as thickly after a year as at first", () => {
  const [first, later] = [0, YEAR].map((time) => dropsIn(VIEW, 16, DRIFTING, time));
  expect(first.length).toBeGreaterThan(10);
  expect(later.length / first.length).toBeCloseTo(1, 0);
  expect(later.every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y))).toBe(true);
});

it("drops keep their places on the map when the camera moves", () => {
  const inBoth = ({ x, y }: Drop): boolean => x >= 140 && x < 300 && y >= 60 && y < 400;
  const seenFrom = (view: Box): Set<Drop> => new Set(dropsIn(view, 16, DRIFTING, 1234).filter(inBoth));
  expect(seenFrom({ ...VIEW, x: 137, y: -9 })).toEqual(seenFrom(VIEW));
});

it("rain dims the day outdoors only, and a room at night is lighter than the square", () => {
  const brightness = ({ tint }: { tint: readonly number[] }): number => tint.reduce((a, b) => a + b);
  expect(brightness(hoursOf(false, true).day)).toBeLessThan(brightness(DAYLIGHT.day));
  expect(hoursOf(true, true).day).toEqual(DAYLIGHT.day);
  expect(brightness(hoursOf(true, false).night)).toBeGreaterThan(brightness(DAYLIGHT.night));
});

it("the sky clouds over gradually, and the light changes at once through a door", () => {
  const [sky, wet, indoors] = [new Sky(), hoursOf(false, true), hoursOf(true, true)];
  sky.at("day", 0);
  expect(sky.at("day", 60_000, wet)).toEqual(DAYLIGHT.day);
  expect(sky.at("day", 60_000 + CHANGE_MS, wet)).toEqual(wet.day);
  sky.cut();
  expect(sky.at("day", 70_000, indoors)).toEqual(indoors.day);
});
