import { expect, it } from "vitest";
import { inOrder } from "../../src/draw/crowd";
import { outlined } from "../../src/draw/you";
import { pixels, walker } from "./art";

const at = (key: string, x: number, bottom: number) => ({
  figure: walker({ key, you: key === "you" }),
  bottom,
  box: { x, y: bottom - 32, width: 24, height: 32 },
});

it("you are in front of whoever is on your tile or stepping off it, and of nobody else who is nearer", () => {
  const crowd = [at("you", 0, 80), at("with", 0, 80), at("leaving", 0, 90), at("below", 0, 96), at("apart", 64, 82)];
  expect(inOrder(crowd, 16).map(({ figure }) => figure.key)).toEqual(["with", "leaving", "you", "apart", "below"]);
});

it("an outline is a solid edge round a see-through body, and no larger than the figure", () => {
  const { data } = outlined({ x: 0, y: 0, ...pixels(5, 3, (x) => (x > 0 && x < 4 ? [9, 9, 9, 255] : null)) }, 1);
  const middleRow = [5, 6, 7, 8, 9].map((pixel) => data[pixel * 4 + 3]);
  expect(middleRow).toEqual([0, 255, 150, 255, 0]);
});
