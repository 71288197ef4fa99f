// The town's maps and their tilesets. The interiors have tilesets of their own, which a first load does not fetch.

import { hall } from "../indoors/hall";
import { shop } from "../indoors/shop";
import type { Picture } from "../kit/picture";
import { xmlFile } from "../kit/xml";
import { floorLayers } from "./floor";
import type { GroundTile } from "./ground";
import { layout } from "./layout";
import { indoorTileset, outdoorTileset, thingTilesets, type Tileset } from "./tilesets";
import { tmx, type Drawn } from "./tmx";

type Files = [string, Picture | string][];

/** Maps that share their tilesets. */
function sharing(
  maps: Record<string, Drawn>,
  prefix: string,
  tiles: (used: GroundTile[]) => Tileset<GroundTile>,
): Files {
  const all = Object.values(maps);
  const ground = tiles(all.flatMap(({ floor }) => floor.flatMap(({ cells }) => cells.flat().filter((tile) => !!tile))));
  const used = new Set(all.flatMap(({ plan }) => Object.values(plan.shelves).flat()).map(({ thing }) => thing));
  const things = thingTilesets(
    prefix,
    [...used].sort((a, b) => (a.name < b.name ? -1 : 1)),
  );
  return [
    ...Object.entries(maps).map(([name, drawn]): Files[number] => [`${name}.tmx`, tmx(drawn, ground, things)]),
    ...[ground, ...things].flatMap(({ name, xml, sheet }): Files => [
      [`${name}.tsx`, xmlFile(xml)],
      [`${name}.png`, sheet],
    ]),
  ];
}

export function mapFiles(): Files {
  const plan = layout();
  return [
    ...sharing({ map: { plan, background: "#1f4046", ...floorLayers(plan) } }, "things", outdoorTileset),
    ...sharing({ hall: hall(), shop: shop() }, "indoor", indoorTileset),
  ];
}
