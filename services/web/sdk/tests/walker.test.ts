import { describe, expect, it } from "vitest";
import { Grid, stepMs } from "../src/grid.js";
import type { Facing, Tile } from "../src/protocol.js";
import { Walker } from "../src/walker.js";

const OPEN = Array<string>(30).fill(".".repeat(30));

function walker(rows = OPEN, tile: Tile = [0, 0]) {
  const steps: Tile[] = [];
  const turns: Facing[] = [];
  const me = new Walker(new Grid(rows), tile, {
    step: (to) => steps.push(to),
    turn: (to) => turns.push(to),
    rest() {},
  });
  const frames = (from: number, to: number, rate = 60, pixels = 16) =>
    Array.from({ length: Math.round(((to - from) * rate) / 1000) + 1 }, (_, frame) => {
      const now = from + (frame * 1000) / rate;
      me.advance(now);
      return me.at(now, pixels);
    });
  return { me, steps, turns, frames };
}

describe("your own walker", () => {
  it("steps at once, at 3.75 tiles a second or twice that", () => {
    for (const run of [false, true]) {
      const { me, steps, frames } = walker();
      me.steer(1, 0, run, 0);
      expect(steps).toEqual([[1, 0]]);
      expect(frames(0, 2_000).at(-1)?.x).toBe(run ? 15 : 7.5);
    }
  });

  it("D5 a diagonal moves both axes together, by whole pixels, at 0.707 of the speed", () => {
    for (const pixels of [16, 24]) {
      const { me, frames } = walker(OPEN, [0, 29]);
      me.steer(1, -1, false, 0);
      const poses = frames(0, 4_000, 60, pixels);
      for (const { x, y } of poses) {
        expect(x * pixels).toBeCloseTo(Math.round(x * pixels), 9);
        expect(29 - y).toBeCloseTo(x, 9);
      }
      expect(poses.at(-1)!.x / 15).toBeCloseTo(0.707, 2);
    }
  });

  it("D6 moves the same at 30, 60, 120 and 144 frames a second", () => {
    const [first, ...others] = [30, 60, 120, 144].map((rate) => {
      const { me, steps, frames } = walker();
      me.steer(1, 0, false, 0);
      const poses = frames(0, 1_000, rate);
      me.steer(1, 1, true, 1_000);
      poses.push(...frames(1_000, 2_000, rate).slice(1));
      me.walkTo([3, 9], false, 2_000, () => {});
      poses.push(...frames(2_000, 6_000, rate).slice(1));
      return { steps, sixths: poses.filter((_, frame) => frame % (rate / 6) === 0) };
    });
    expect(first.steps.at(-1)).toEqual([3, 9]);
    for (const other of others) expect(other).toEqual(first);
  });

  it("slides along a wall, and turns to face one that it cannot pass", () => {
    const { me, steps, turns, frames } = walker(["####", "...#"], [0, 1]);
    me.steer(1, -1, false, 0);
    frames(0, 1_000);
    me.steer(0, -1, false, 1_000);
    frames(1_000, 2_000);
    expect(steps.join(" ")).toBe("1,1 2,1");
    expect(turns).toEqual(["up"]);
  });

  it("takes the shortest path and cuts no corner", () => {
    const grid = new Grid([".....", ".###.", "...#.", "....."]);
    expect(grid.path([2, 2], [4, 2]).join(" ")).toBe("2,3 3,3 4,3 4,2");
    const path = new Grid(OPEN).path([0, 0], [9, 4]);
    const ms = path.reduce((sum, tile, n) => sum + stepMs(path[n - 1] ?? [0, 0], tile, false), 0);
    expect(ms).toBeCloseTo(266.667 * (5 + 4 * Math.SQRT2));
  });

  it("gets as near as it can to what it cannot reach, and says so", () => {
    const { me, frames } = walker(["..#."]);
    const results: boolean[] = [];
    me.walkTo([3, 0], false, 0, (arrived) => results.push(arrived));
    expect(frames(0, 1_000).at(-1)?.x).toBe(1);
    expect(results).toEqual([false]);
  });

  it("never restarts a step for a new tap", () => {
    const { me, steps, frames } = walker();
    me.walkTo([5, 0], false, 0, () => {});
    const before = me.at(100);
    me.walkTo([1, 1], false, 100, () => {});
    expect(me.at(100)).toEqual(before);
    frames(100, 1_000);
    expect(steps.join(" ")).toBe("1,0 1,1");
  });

  it("keeps a key that was pressed and let go within a step", () => {
    const { me, steps, frames } = walker();
    for (const [dx, dy, now] of [
      [1, 0, 0],
      [0, 0, 40],
      [0, 1, 100],
      [0, 0, 140],
    ])
      me.steer(dx, dy, false, now);
    frames(140, 2_000);
    expect(steps.join(" ")).toBe("1,0 1,1");
  });

  it("glides to a correction, and sends no step for it", () => {
    const { me, steps, frames } = walker(OPEN, [4, 0]);
    me.correct([1, 0], 0);
    const xs = frames(0, 1_000).map(({ x }) => x);
    expect(Math.max(...xs.slice(1).map((x, n) => Math.abs(x - xs[n])))).toBeLessThan(0.2);
    expect([xs[0], xs.at(-1), steps.length]).toEqual([4, 1, 0]);
  });

  it("does not sprint after a stall", () => {
    const { me, steps } = walker();
    me.walkTo([20, 0], false, 0, () => {});
    me.advance(60_000);
    expect(steps).toHaveLength(2);
  });
});
