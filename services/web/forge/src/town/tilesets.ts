// The two tilesets, as Tiled writes them: a grid of ground tiles, and a collection of whole things.

import { RED, rgb } from "../kit/palette";
import { Picture } from "../kit/picture";
import { pack } from "../kit/sheet";
import { element, type Xml } from "../kit/xml";
import { DETAILS, GRASSES, TERRAINS, type GroundTile } from "./ground";
import { TILE, type Thing } from "./thing";

export interface Tileset<T> {
  xml: Xml;
  sheet: Picture;
  count: number;
  ids: Map<T, number>;
}

const VERSION = { version: "1.10", tiledversion: "1.10.2" };
const COLUMNS = 16;
const GROUND_FRAME_MS = 600;

/** What the hidden collision layer is painted with. */
export const BLOCKED: GroundTile = [new Picture(TILE, TILE).fill((x, y) => ((x + y) % 4 ? rgb(0xc94f46, 90) : RED[2]))];

/** Each item's first frame, counting the frames of those before it. */
function firstIds<T>(items: readonly T[], frames: (item: T) => number): Map<T, number> {
  let next = 0;
  return new Map(items.map((item) => [item, (next += frames(item)) - frames(item)]));
}

function animation(first: number, count: number, ms: number | number[]): Xml[] {
  if (count === 1) return [];
  const frame = (_: unknown, i: number): Xml => element("frame", { tileid: first + i, duration: Array.isArray(ms) ? ms[i] : ms });
  return [element("animation", {}, Array.from({ length: count }, frame))];
}

export function groundTileset(): Tileset<GroundTile> {
  const tiles = [BLOCKED, ...GRASSES, ...TERRAINS.flatMap((terrain) => terrain.tiles.flat()), ...Object.values(DETAILS)];
  const ids = firstIds(tiles, (tile) => tile.length);
  const pictures = tiles.flat();
  const sheet = new Picture(COLUMNS * TILE, Math.ceil(pictures.length / COLUMNS) * TILE);
  pictures.forEach((picture, i) => sheet.put(picture, (i % COLUMNS) * TILE, Math.floor(i / COLUMNS) * TILE));
  const count = (COLUMNS * sheet.height) / TILE;

  // These give Tiled's terrain brush. It lists a tile's edges and corners clockwise from the top.
  const brushes = TERRAINS.map(({ name, tiles }) =>
    element("wangset", { name, type: "corner", tile: -1 }, [
      element("wangcolor", { name, color: "#ff0000", tile: -1, probability: 1 }),
      ...tiles.flatMap((variants, corners) => {
        const wangid = [2, 8, 4, 1].map((corner) => (corners & corner ? "0,1" : "0,0")).join();
        return variants.map((tile) => element("wangtile", { tileid: ids.get(tile), wangid }));
      }),
    ]),
  );
  const xml = element("tileset", { ...VERSION, name: "tiles", tilewidth: TILE, tileheight: TILE, tilecount: count, columns: COLUMNS }, [
    element("image", { source: "tiles.png", width: sheet.width, height: sheet.height }),
    ...[...ids].filter(([tile]) => tile.length > 1).map(([tile, id]) => element("tile", { id }, animation(id, tile.length, GROUND_FRAME_MS))),
    element("wangsets", {}, brushes),
  ]);
  return { xml, sheet, count, ids };
}

export function thingTileset(things: readonly Thing[]): Tileset<Thing> {
  const ids = firstIds(things, (thing) => thing.frames.length);
  const { sheet, places } = pack(things.flatMap((thing) => thing.frames), 512);
  const image = element("image", { source: "things.png", width: sheet.width, height: sheet.height });
  const tiles = [...ids].flatMap(([{ frames, ms = 0 }, first]) =>
    frames.map((_, i) => {
      const { x, y, w, h } = places[first + i];
      return element("tile", { id: first + i, x, y, width: w, height: h }, [image, ...(i ? [] : animation(first, frames.length, ms))]);
    }),
  );
  const largest = { tilewidth: Math.max(...places.map((place) => place.w)), tileheight: Math.max(...places.map((place) => place.h)) };
  const xml = element("tileset", { ...VERSION, name: "things", ...largest, tilecount: tiles.length, columns: 0 }, [
    element("grid", { orientation: "orthogonal", width: 1, height: 1 }),
    ...tiles,
  ]);
  return { xml, sheet, count: tiles.length, ids };
}
