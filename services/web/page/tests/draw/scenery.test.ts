import { expect, it } from "vitest";
import type { Drawing, Layer, TileArt } from "../../../sdk/src/protocol";
import { CHANGE_MS, DAYLIGHT, Sky } from "../../src/draw/daylight";
import { inkOf } from "../../src/draw/ink";
import { backToFront } from "../../src/draw/planes";
import { recolour } from "../../src/draw/piece";
import { Recent } from "../../src/draw/recent";
import { frameAt, readyAndLive, Scenery, type Piece } from "../../src/draw/scenery";
import { drawing } from "./art";

const SQUARE: TileArt = { frames: [[[0, 0, 0, 16, 16], 0]], offset: [0, 0] };
const TALL: TileArt = { frames: [[[0, 0, 0, 32, 48], 0]], offset: [-8, 2] };
const RIPPLE: TileArt = {
  frames: [
    [[0, 0, 0, 16, 16], 100],
    [[0, 16, 0, 16, 16], 300],
  ],
  offset: [0, 0],
};
const FLICKER: TileArt = {
  frames: [
    [[0, 0, 0, 16, 16], 70],
    [[0, 16, 0, 16, 16], 70],
  ],
  offset: [0, 0],
};
const EVERYWHERE = { x: -999, y: -999, width: 9999, height: 9999 };

function scenery(columns: number, ...layers: Partial<Layer>[]): Scenery {
  return sceneryWith({}, columns, ...layers);
}

function sceneryWith(others: Partial<Drawing>, columns: number, ...layers: Partial<Layer>[]): Scenery {
  const whole = layers.map((layer): Layer => ({
    name: "",
    plane: "ground",
    opacity: 1,
    offset: [0, 0],
    cells: [],
    stamps: [],
    ...layer,
  }));
  return new Scenery(drawing({ tiles: [SQUARE, TALL, RIPPLE, FLICKER], layers: whole, ...others }), columns);
}

/** Where the picture's top left and top right corners land. */
function topEdge({ matrix }: Piece): number[] {
  const [a, b, , , e, f] = matrix ?? [];
  return [e, f, (e ?? 0) + (a ?? 0), (f ?? 0) + (b ?? 0)].map((n) => Math.round(n ?? NaN) + 0);
}

it("only what is in view of a large map is looked at", () => {
  const pieces = scenery(512, { cells: Array<number>(512 * 512).fill(1) }).within("ground", {
    x: 4000,
    y: 4008,
    width: 64,
    height: 32,
  });
  expect(pieces).toHaveLength(4 * 3);
  expect(pieces[0]).toMatchObject({ x: 4000, y: 4000 });
});

it("an oversize tile stands on its cell, and is found from wherever it reaches", () => {
  const town = scenery(2, { plane: "standing", offset: [100, 0], opacity: 0.5, cells: [0, 0, 0, 0, 0, 0, 0, 2] });
  expect(town.within("standing", { x: 108, y: 18, width: 1, height: 1 })).toMatchObject([
    { x: 108, y: 18, width: 32, height: 48, opacity: 0.5 },
  ]);
  expect(town.within("standing", { x: 108, y: 17, width: 1, height: 1 })).toEqual([]);
  expect(town.within("ground", EVERYWHERE)).toEqual([]);
});

it.each([
  ["horizontally", 0x8000_0000, [16, 0, 0, 0]],
  ["vertically", 0x4000_0000, [0, 16, 16, 16]],
  ["diagonally", 0x2000_0000, [0, 0, 0, 16]],
  ["into a quarter turn clockwise", 0xa000_0000, [16, 0, 16, 16]],
  ["into a quarter turn anticlockwise", 0x6000_0000, [0, 16, 0, 0]],
])("a tile flips %s as in Tiled", (_, bits, edge) => {
  expect(topEdge(scenery(1, { cells: [bits + 1] }).within("ground", EVERYWHERE)[0])).toEqual(edge);
});

it("a stamp is stretched, and turns about its bottom left corner", () => {
  const [piece] = scenery(1, { stamps: [{ tile: 1, x: 50, y: 50, width: 10, height: 30, rotation: 90 }] }).within(
    "ground",
    EVERYWHERE,
  );
  expect(topEdge(piece)).toEqual([80, 50, 80, 60]);
});

it.each([
  [undefined, "0,0 16,0 0,16 16,16"],
  ["right_up", "0,16 16,16 0,0 16,0"],
  ["left_down", "16,0 0,0 16,16 0,16"],
  ["left_up", "16,16 0,16 16,0 0,0"],
] as const)("cells are drawn in the map's order: %s", (cell_order, corners) => {
  const pieces = sceneryWith({ cell_order }, 2, { cells: [1, 1, 1, 1] }).within("ground", EVERYWHERE);
  expect(pieces.map(({ x, y }) => `${x},${y}`).join(" ")).toBe(corners);
});

it("a tile that is fitted to its cell stays in the middle of it, however it is turned", () => {
  const tiles: TileArt[] = [{ ...TALL, offset: [0, 0], size: [8, 16], centred: true }];
  expect(sceneryWith({ tiles }, 2, { cells: [1, 0x2000_0001] }).within("ground", EVERYWHERE)).toMatchObject([
    { x: 4, y: 0, width: 8, height: 16 },
    { x: 16, y: 4, width: 16, height: 8 },
  ]);
});

it("a stamp takes its layer's tint, and both opacities", () => {
  const stamps = [{ tile: 1, x: 0, y: 16, width: 16, height: 16, rotation: 0, opacity: 0.5 }];
  expect(scenery(1, { opacity: 0.5, tint: "#ff8000", stamps }).within("ground", EVERYWHERE)).toMatchObject([
    { opacity: 0.25, tint: "#ff8000" },
  ]);
});

it("the transparent colour is cleared before the tint is applied", () => {
  const data = new Uint8ClampedArray([255, 0, 255, 255, 200, 100, 50, 128]);
  recolour({ width: 2, height: 1, data }, "#ff8000", "#ff00ff");
  expect([...data]).toEqual([255, 0, 0, 0, 200, 50, 0, 128]);
});

it("a cell that names no tile is left empty", () => {
  expect(scenery(2, { cells: [99, 0x8000_0000] }).within("ground", EVERYWHERE)).toEqual([]);
});

it("an animation keeps each frame's own time", () => {
  expect([0, 99, 100, 399, 400].map((time) => frameAt(RIPPLE, time))).toEqual([0, 0, 1, 1, 0]);
});

it("one rhythm is painted ahead; another, and what lies over it, is painted each frame", () => {
  const { ready, beat, live } = readyAndLive(
    scenery(3, { cells: [3, 4, 3] }, { cells: [1, 1, 1] }).within("ground", EVERYWHERE),
  );
  expect(beat).toBe(RIPPLE);
  expect([ready.map(({ x }) => x), live.map(({ x }) => x)]).toEqual([
    [0, 32, 0, 32],
    [16, 16],
  ]);
});

it("a picture's ink takes in its faintest pixel, and an empty one has none", () => {
  const pixels = { width: 4, height: 4, data: new Uint8ClampedArray(64) };
  expect(inkOf(pixels)).toBeNull();
  pixels.data[(1 * 4 + 3) * 4 + 3] = 255;
  pixels.data[(2 * 4 + 1) * 4 + 3] = 1;
  expect(inkOf(pixels)).toEqual({ x: 1, y: 1, width: 3, height: 2 });
});

it("a figure passes behind a tree, and in front of it when level with its foot", () => {
  const order: string[] = [];
  const tree = scenery(1, { cells: [0, 1] }).within("ground", EVERYWHERE);
  backToFront(
    tree,
    [{ bottom: 31 }, { bottom: 32 }],
    () => order.push("tree"),
    ({ bottom }) => order.push(String(bottom)),
  );
  expect(order).toEqual(["31", "tree", "32"]);
});

it("the light is right at once on arrival, and changes gradually after", () => {
  const sky = new Sky();
  expect(sky.at("day", 0)).toEqual(DAYLIGHT.day);
  expect(sky.at("morning", 300)).toEqual(DAYLIGHT.morning);
  expect([0, CHANGE_MS / 2, CHANGE_MS].map((ms) => sky.at("night", 60_000 + ms).lamps)).toEqual([0, 0.5, 1]);
});

it("a full cache forgets what was used longest ago", () => {
  const cache = new Recent<string>(2);
  const made: string[] = [];
  for (const key of "abacab") cache.get(key, () => (made.push(key), key));
  expect(made.join("")).toBe("abcb");
});

it("a cache hands over what it forgets, so that its memory can be freed", () => {
  const forgotten: string[] = [];
  const cache = new Recent<string>(2, (value) => forgotten.push(value));
  for (const key of ["a", "b", "c"]) cache.get(key, () => key);
  expect(forgotten).toEqual(["a"]);
  cache.clear();
  expect(forgotten).toEqual(["a", "b", "c"]);
});
