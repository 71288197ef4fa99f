import { expect, it } from "vitest";
import { crown, type Composite, type Figures, type Pixels } from "../../src/draw/figure";
import { standing } from "../../src/draw/pose";
import { SIDES, Sprites, STATES, type Side } from "../../src/draw/sprites";
import { figuresOf, named, pixels } from "./art";

const RED = [200, 40, 40, 255];
const solid = (colour: number[]): Pixels => pixels(16, 24, () => colour);

function stood(figures: Figures, figure: string, side: Side = "toward", tilePixels = 16): Composite {
  return figures.compose(figures.cels(figures.layers(figure), standing(side)), tilePixels, false);
}

/** Measured from the point between the feet. */
function pixel(picture: Composite, x: number, y: number): number[] {
  const at = ((y - picture.y) * picture.width + x - picture.x) * 4;
  return [...picture.data.slice(at, at + 4)];
}

/** A figure 20 high, with 4 clear rows under its feet and its centre line a quarter of the way across. */
const lopsided = (zoom: number): Pixels =>
  pixels(16 * zoom, 24 * zoom, (x, y) => (x < 10 * zoom && y < 20 * zoom ? RED : null));
const LOPSIDED = { default: { height: 1.5, foot: 20 / 24, centre: 0.25 } };

it("D3 finer art changes neither a figure's height nor where it stands", () => {
  const figures = figuresOf({ coarse_right_idle0: lopsided(1), fine_right_idle0: lopsided(4) }, LOPSIDED);
  for (const tilePixels of [16, 32, 48]) {
    const coarse = stood(figures, "coarse", "right", tilePixels);
    expect(stood(figures, "fine", "right", tilePixels)).toEqual(coarse);
    expect(crown(coarse)).toBe((20 * tilePixels) / 16);
    expect([pixel(coarse, 0, -1)[3], pixel(coarse, 0, 0)[3]]).toEqual([255, 0]);
  }
  expect([figures.resolution(["coarse"]), figures.resolution()]).toEqual([16, 64]);
});

it("D3 a mirrored figure turns about its centre line", () => {
  const figures = figuresOf({ moss_right_idle0: lopsided(1) }, LOPSIDED);
  const across = (side: Side): number[] => {
    const picture = stood(figures, "moss", side);
    const filled = Array.from({ length: picture.width }, (_, i) => picture.x + i).filter(
      (x) => pixel(picture, x, -1)[3],
    );
    return [filled[0], filled[filled.length - 1] + 1];
  };
  expect([across("right"), across("left")]).toEqual([
    [-4, 6],
    [-6, 4],
  ]);
});

it("D4 every facing and state resolves with any single frame packed", () => {
  const all = SIDES.flatMap((side) => STATES.map((state) => ({ side, state })));
  expect(all).toHaveLength(44);
  for (const packed of all) {
    const sprites = new Sprites(named(`old_moss_${packed.side}_${packed.state}0`));
    for (const { side, state } of all) expect(sprites.resolve("old_moss", side, state)?.frames).toHaveLength(1);
  }
});

it("D4 a new file is used at once, and left mirrors right until it is drawn", () => {
  const files = ["moss_toward_idle0"];
  const left = (): string => {
    const set = new Sprites(named(...files)).resolve("moss", "left", "walk");
    return set ? `${files[set.frames[0][0]]}${set.mirrored ? " mirrored" : ""}` : "nothing";
  };
  expect(left()).toBe("moss_toward_idle0");
  files.push("moss_right_idle0");
  expect(left()).toBe("moss_right_idle0 mirrored");
  files.push("moss_right_walk0");
  expect(left()).toBe("moss_right_walk0 mirrored");
  files.push("moss_left_walk0");
  expect(left()).toBe("moss_left_walk0");
});

it("D4 frames go by their numbers, gaps and all", () => {
  const set = new Sprites(named("moss_right_walk10", "moss_right_walk2", "moss_right_walk07")).resolve(
    "moss",
    "right",
    "walk",
  );
  expect(set?.frames.map(([image]) => image)).toEqual([1, 2, 0]);
});

it("D4 a figure is never blank", () => {
  const figures = figuresOf({ plain_toward_idle0: solid(RED), lost_toward_idle0: undefined });
  for (const figure of ["", "unknown", "lost", "constructor.__proto__", "unknown+plain.no_such_dye"]) {
    expect(pixel(stood(figures, figure), 0, -5)).toEqual(RED);
  }
  expect(pixel(stood(figuresOf({}), "anyone"), 0, -5)[3]).toBe(255);
});

it("a dye colours the greys of its own layer, and nothing else", () => {
  const top = pixels(16, 24, (x) => [[192, 192, 192, 255], [96, 96, 96, 255], RED][x - 8] ?? null);
  const picture = stood(
    figuresOf({ body_toward_idle0: solid([192, 192, 192, 255]), top_toward_idle0: top }),
    "body+top.sky",
  );
  expect(pixel(picture, 0, -1)).toEqual([0x62, 0xb0, 0xea, 255]);
  const [red, green, blue] = pixel(picture, 1, -1);
  expect(red < green && green < blue && blue < 0xea).toBe(true);
  expect(pixel(picture, 2, -1)).toEqual(RED);
  expect(pixel(picture, 3, -1)).toEqual([192, 192, 192, 255]);
});
