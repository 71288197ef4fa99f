import { describe, expect, it } from "vitest";
import { hall } from "../src/indoors/hall";
import { shop } from "../src/indoors/shop";
import { layout } from "../src/town/layout";
import { mapFiles } from "../src/town/map";
import type { NamedPlace, Occasion } from "../src/town/plan";

const PLANS = { square: layout(), hall: hall().plan, shop: shop().plan };

describe.each(Object.entries(PLANS))("the %s", (name, { places, blocked, width, height }) => {
  const isOpen = (x: number, y: number): boolean => blocked[y]?.[x] === false;
  const ofKind = (...kinds: NamedPlace["kind"][]): NamedPlace[] => places.filter(({ kind }) => kinds.includes(kind));

  it("gives each place an open tile of its own", () => {
    for (const some of [ofKind("arrival", "door", "post"), ofKind("arrival", "door", "bench")]) {
      expect(some.filter(({ x, y }) => !isOpen(x, y))).toEqual([]);
      expect(new Set(some.map(({ x, y }) => `${x},${y}`)).size).toBe(some.length);
    }
  });

  it("has room to stand in front of each sign, or beside it", () => {
    const isReadable = ({ x, y }: NamedPlace): boolean => isOpen(x, y + 1) || isOpen(x - 1, y) || isOpen(x + 1, y);
    expect(ofKind("sign").filter((sign) => !isReadable(sign))).toEqual([]);
  });

  it("has no gap in its edge but a room's way out", () => {
    const onEdge = (x: number, y: number): boolean => x % (width - 1) === 0 || y % (height - 1) === 0;
    const gaps = blocked.flatMap((row, y) => row.flatMap((_, x) => (onEdge(x, y) && isOpen(x, y) ? { x, y } : [])));
    expect(name === "square" ? [] : ofKind("door")).toMatchObject(gaps);
  });
});

it("in winter, everything that stands in the square gives way to a twin in the same place", () => {
  const where = (occasion?: Occasion): string[] =>
    PLANS.square.shelves.things.filter((placed) => placed.occasion === occasion).map(({ x, y }) => `${x},${y}`);
  expect(where()).toEqual([]);
  expect(where("winter")).toEqual(where("!winter"));
});

it("the square's map names none of the rooms' tilesets, so a first load fetches none", () => {
  const files = new Map(mapFiles());
  const tilesets = (map: string): string[] => (files.get(map) as string).match(/\w+\.tsx/g) ?? [];
  const indoors = [...tilesets("hall.tmx"), ...tilesets("shop.tmx")];
  expect(indoors).not.toEqual([]);
  expect(tilesets("map.tmx").filter((name) => indoors.includes(name))).toEqual([]);
});
