import { expect, it } from "vitest";
import { Camera, framing, viewFor } from "../../src/draw/camera";

/** In whole pixels: a second's walk, a second's run, then rest. */
const strollAt = (ms: number): number =>
  Math.round(0.06 * Math.min(ms, 1000) + 0.12 * Math.min(Math.max(ms - 1000, 0), 1000));

function film(rate: number, at: (ms: number) => number, seconds: number): number[] {
  const camera = new Camera(96);
  return Array.from({ length: rate * seconds + 1 }, (_, frame) => {
    const time = (frame * 1000) / rate;
    return camera.follow({ x: at(time), y: 0 }, time).x;
  });
}

const RATES = [30, 60, 120, 144];

it("D6 the camera takes the same path at 30, 60, 120 and 144 frames a second", () => {
  const sixthsOfASecond = (rate: number): number[] =>
    film(rate, strollAt, 4).filter((_, frame) => frame % (rate / 6) === 0);
  const usual = sixthsOfASecond(60);
  expect(strollAt(1000) - usual[6]).toBeGreaterThan(8);
  for (const rate of RATES) {
    const path = sixthsOfASecond(rate);
    path.forEach((x, i) => expect(Math.abs(x - usual[i])).toBeLessThanOrEqual(1));
    expect(path.at(-1)).toBe(180);
  }
});

it.each(RATES)("D6 at %i frames a second the camera moves by whole pixels, and never backwards", (rate) => {
  const path = film(rate, strollAt, 4);
  expect(path.every((x, i) => Number.isInteger(x) && x >= (path[i - 1] ?? 0))).toBe(true);
});

it.each(RATES)("D6 at %i frames a second a steady walker does not shake on the screen", (rate) => {
  for (const pixelsATick of [1, Math.SQRT1_2, 2]) {
    // The walker moves on 60 ticks a second, which fall a little early or late against the frames.
    const at = (ms: number): number => Math.round(Math.floor((ms + 2 + 2 * Math.sin(ms)) * 0.06) * pixelsATick);
    const onScreen = film(rate, at, 8).map((x, frame) => at((frame * 1000) / rate) - x);
    const settled = onScreen.slice(rate * 2);
    expect(settled.filter((x, i) => i > 0 && x !== settled[i - 1]).length).toBeLessThanOrEqual(1);
  }
});

it("the camera cuts to a far target, and catches up after a hidden tab", () => {
  const camera = new Camera(96);
  camera.follow({ x: 0, y: 0 }, 0);
  expect(camera.follow({ x: 300, y: 0 }, 16)).toEqual({ x: 300, y: 0 });
  expect(camera.follow({ x: 340, y: 0 }, 600_000).x).toBeGreaterThanOrEqual(339);
});

it("the view stays on the map, and centres a map smaller than itself", () => {
  expect([10, 320, 630].map((point) => framing(point, 200, 640))).toEqual([0, 220, 440]);
  expect(framing(10, 200, 100)).toBe(-50);
});

it("a screen a little wider than the map is filled from one step closer", () => {
  const town = { width: 640, height: 480, tileSize: 16, fineness: 1 };
  expect([1280, 1366].map((width) => viewFor(width, 620, 1, town).scale)).toEqual([2, 3]);
});

it("every screen gets a whole-number scale that covers it and shows a fair part of the town", () => {
  for (const [width, height] of [
    [375, 667],
    [667, 375],
    [768, 1024],
    [1280, 800],
    [2560, 1440],
  ]) {
    for (const ratio of [1, 1.25, 1.5, 2, 2.625, 3]) {
      for (const tileSize of [8, 16, 24, 32]) {
        const view = viewFor(width, height, ratio, {
          width: 40 * tileSize,
          height: 30 * tileSize,
          tileSize,
          fineness: 2,
        });
        expect(Number.isInteger(view.scale) && Number.isInteger(view.scale / view.detail)).toBe(true);
        expect(view.width * view.scale - width * ratio).toBeGreaterThanOrEqual(0);
        expect(view.width * view.scale - width * ratio).toBeLessThan(view.scale);
        expect(Math.min(view.width, view.height) / tileSize).toBeGreaterThan(8);
        expect(view.detail).toBeGreaterThanOrEqual(Math.min(2, view.scale));
      }
    }
  }
});
