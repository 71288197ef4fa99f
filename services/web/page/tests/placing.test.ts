import { describe, expect, it } from "vitest";
import { makeWay, within } from "../src/ui/placing.js";

const SCREEN = { x: 0, y: 0, width: 375, height: 500 };
const bubble = (x: number, y: number) => ({ x, y, width: 100, height: 40 });

describe("a bubble", () => {
  it("stays on the screen", () => {
    expect([within(bubble(-40, -9), SCREEN), within(bubble(350, 100), SCREEN)]).toEqual([
      bubble(6, 6),
      bubble(269, 100),
    ]);
  });

  it("steps aside if its tail still reaches its speaker, and rises if not", () => {
    expect(makeWay(bubble(100, 200), 150, [bubble(180, 200)], SCREEN)).toEqual(bubble(74, 200));
    expect(makeWay(bubble(100, 200), 150, [bubble(110, 200)], SCREEN)).toEqual(bubble(100, 154));
  });

  it("is left out where there is no room near its speaker", () => {
    expect(makeWay(bubble(100, 200), 150, [bubble(100, 200), bubble(100, 154)], SCREEN)).toBeUndefined();
  });
});
