// The tilesets, as Tiled writes them. All are plain grids, which every version of Tiled reads.

import { RED, rgb } from "../kit/palette";
import { Picture, times } from "../kit/picture";
import { element, type Xml } from "../kit/xml";
import { DETAILS, DRIFT, GRASSES, LANE, MEADOW, PAVED, POND, TERRAINS, type GroundTile } from "./ground";
import { TILE, type Thing } from "./thing";

interface Grid {
  name: string;
  width: number;
  height: number;
  columns: number;
}

export interface Tileset<T> extends Grid {
  xml: Xml;
  sheet: Picture;
  count: number;
  /** Of each item's first frame. */
  ids: Map<T, number>;
}

export const TILED_VERSION = { version: "1.8", tiledversion: "1.8.2" };
const GROUND_FRAME_MS = 600;

/** A thing goes in the first that holds it. */
const THING_GRIDS: Grid[] = [
  { name: "small", width: 32, height: 32, columns: 16 },
  { name: "medium", width: 48, height: 56, columns: 10 },
  { name: "large", width: 88, height: 88, columns: 8 },
  { name: "huge", width: 160, height: 128, columns: 4 },
  { name: "wide", width: 208, height: 32, columns: 2 },
];

/** What the hidden collision layer is painted with. */
export const BLOCKED: GroundTile = [new Picture(TILE, TILE).fill((x, y) => ((x + y) % 4 ? rgb(0xc94f46, 90) : RED[2]))];

/** How far into its cell a picture starts. It stands on the cell's bottom edge. */
export function inset(grid: Grid, picture: Picture): number {
  return (grid.width - picture.width) >> 1;
}

function tileset<T>(
  grid: Grid,
  items: readonly T[],
  art: (item: T) => Pick<Thing, "frames" | "ms">,
  more: (ids: Map<T, number>) => Xml[],
): Tileset<T> {
  const { name, width, height, columns } = grid;
  const ids = new Map<T, number>();
  const pictures: Picture[] = [];
  const animations: Xml[] = [];
  for (const item of items) {
    const { frames, ms } = art(item);
    const id = pictures.length;
    ids.set(item, id);
    pictures.push(...frames);
    const steps = frames.map((_, i) => element("frame", { tileid: id + i, duration: Array.isArray(ms) ? ms[i] : ms }));
    if (frames.length > 1) animations.push(element("tile", { id }, [element("animation", {}, steps)]));
  }
  const rows = Math.ceil(pictures.length / columns);
  const sheet = new Picture(columns * width, rows * height);
  pictures.forEach((picture, i) => {
    sheet.put(
      picture,
      (i % columns) * width + inset(grid, picture),
      (Math.floor(i / columns) + 1) * height - picture.height,
    );
  });
  const count = rows * columns;
  const xml = element(
    "tileset",
    { ...TILED_VERSION, name, tilewidth: width, tileheight: height, tilecount: count, columns },
    [
      element("image", { source: `${name}.png`, width: sheet.width, height: sheet.height }),
      ...animations,
      ...more(ids),
    ],
  );
  return { ...grid, xml, sheet, count, ids };
}

/** These give Tiled's terrain brush. It lists a tile's edges and corners clockwise from the top. */
function brushes(ids: Map<GroundTile, number>): Xml[] {
  const sets = TERRAINS.map(({ name, tiles }) =>
    element("wangset", { name, type: "corner", tile: -1 }, [
      element("wangcolor", { name, color: "#ff0000", tile: -1, probability: 1 }),
      ...tiles.flatMap((variants, corners) => {
        const wangid = [2, 8, 4, 1].map((corner) => (corners & corner ? "0,1" : "0,0")).join();
        return variants.map((tile) => element("wangtile", { tileid: ids.get(tile), wangid }));
      }),
    ]),
  );
  return [element("wangsets", {}, sets)];
}

const groundGrid = (name: string): Grid => ({ name, width: TILE, height: TILE, columns: 16 });
const groundArt = (frames: GroundTile): Pick<Thing, "frames" | "ms"> => ({ frames, ms: GROUND_FRAME_MS });

/** Every tile of every terrain, for designers to paint with, and then any others that are `used`. */
export function outdoorTileset(used: readonly GroundTile[]): Tileset<GroundTile> {
  const tiles = [
    BLOCKED,
    ...GRASSES,
    ...[MEADOW, LANE, PAVED, POND].flatMap((terrain) => terrain.tiles.flat()),
    ...Object.values(DETAILS),
    ...DRIFT.tiles.flat(),
  ];
  return tileset(groundGrid("tiles"), [...new Set([...tiles, ...used])], groundArt, brushes);
}

export function indoorTileset(used: readonly GroundTile[]): Tileset<GroundTile> {
  return tileset(groundGrid("indoor_tiles"), [...new Set([BLOCKED, ...used])], groundArt, () => []);
}

/** One for each size that is needed, named like `PREFIX_small`. */
export function thingTilesets(prefix: string, things: readonly Thing[]): Tileset<Thing>[] {
  const sorted = times(THING_GRIDS.length, (): Thing[] => []);
  for (const thing of things) {
    const { width, height } = thing.frames[0];
    const fit = THING_GRIDS.findIndex((grid) => width <= grid.width && height <= grid.height);
    if (fit < 0) throw new Error(`The ${thing.name} is ${width} by ${height}, and no tileset's cells are that large.`);
    sorted[fit].push(thing);
  }
  return THING_GRIDS.flatMap((grid, i) =>
    sorted[i].length === 0
      ? []
      : tileset(
          { ...grid, name: `${prefix}_${grid.name}` },
          sorted[i],
          (thing) => thing,
          () => [],
        ),
  );
}
