import { describe, expect, it } from "vitest";
import { type Box, holds, overlaps } from "../src/draw/box";
import { distanceTo, type Manner, placeLabel, staying } from "../src/ui/placing.js";

const SCREEN = { x: 0, y: 0, width: 375, height: 500 };
const SIZE = { width: 100, height: 40 };
const MANNER: Manner = { sides: ["above", "below"], gap: 10, hold: 10, reach: 60 };
const box = (x: number, y: number): Box => ({ x, y, ...SIZE });
const place = (x: number, top: number, taken: Box[] = [], manner = MANNER) =>
  placeLabel(SIZE, { x, top, bottom: top + 50 }, manner, taken, SCREEN);

describe("a label", () => {
  it("is centred on its figure, as far as the screen allows", () => {
    expect([place(150, 250), place(10, 250)]).toMatchObject([{ ...box(100, 200), stem: 0 }, box(4, 200)]);
  });

  it("steps aside while its tail still reaches its figure, and otherwise rises a little", () => {
    expect(place(150, 250, [box(180, 200)])).toMatchObject(box(76, 200));
    expect(place(150, 250, [box(100, 225)])).toMatchObject({ ...box(100, 181), stem: 19 });
  });

  it("goes under a figure who is at the top of the screen, or under the header", () => {
    expect(place(150, 20)).toMatchObject({ y: 80, side: "below" });
    expect(place(150, 70, [{ ...SCREEN, height: 60 }])).toMatchObject({ y: 130, side: "below" });
  });

  it("keeps to the side that it has gone to", () => {
    expect(place(150, 250, [], staying(MANNER, "below"))?.side).toBe("below");
  });

  it("is left out where there is no room near its figure", () => {
    expect(place(150, 350, [{ ...SCREEN, y: 150 }])).toBeUndefined();
  });

  it("is never off the screen or over another, wherever a crowd stands", () => {
    const taken: Box[] = [{ ...SCREEN, height: 60 }];
    for (let n = 0; n < 400; n++) {
      const found = place((n * 137) % 376, ((n * 211) % 550) - 50, taken);
      if (!found) continue;
      expect([holds(SCREEN, found), taken.some((other) => overlaps(other, found))]).toEqual([true, false]);
      taken.push(found);
    }
    expect(taken.length).toBeGreaterThan(10);
  });
});

it("a point's distance is to a box's nearest edge", () => {
  expect([distanceTo(box(0, 0), 50, 20), distanceTo(box(0, 0), 103, 44)]).toEqual([0, 5]);
});
