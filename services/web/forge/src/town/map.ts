// Writes the plan as a Tiled map.

import type { Picture } from "../kit/picture";
import { element, xmlFile, type Attributes, type Xml } from "../kit/xml";
import { floorLayers, type TileLayer } from "./floor";
import { layout } from "./layout";
import { HEIGHT, WIDTH, type Shelf } from "./plan";
import { TILE } from "./thing";
import { BLOCKED, groundTileset, inset, thingTilesets, TILED_VERSION } from "./tilesets";

const FLIPPED = 0x8000_0000;
const LAMPLIGHT = "#ffd8a4";

function properties(name: string, value: string, type?: string): Xml {
  return element("properties", {}, [element("property", { name, type, value })]);
}

export function mapFiles(): [string, Picture | string][] {
  const plan = layout();
  const ground = groundTileset();
  const used = new Set(Object.values(plan.shelves).flatMap((shelf) => shelf.map(({ thing }) => thing)));
  const things = thingTilesets([...used].sort((a, b) => (a.name < b.name ? -1 : 1)));
  const tilesets = [ground, ...things];
  const firstGid = (index: number): number => tilesets.slice(0, index).reduce((sum, { count }) => sum + count, 1);
  const { floor, flowers } = floorLayers(plan);
  let [layers, objects] = [0, 0];

  const tileLayer = ({ name, cells }: TileLayer, more: Attributes = {}): Xml => {
    const csv = cells.map((row) => row.map((tile) => (tile ? (ground.ids.get(tile) ?? -1) + 1 : 0)).join()).join(",\n");
    return element("layer", { id: ++layers, name, width: WIDTH, height: HEIGHT, ...more }, [
      [`<data encoding="csv">\n${csv}\n</data>`],
    ]);
  };
  const object = (attributes: Attributes, children?: Xml[]): Xml =>
    element("object", { id: ++objects, ...attributes }, children);
  const shelf = (name: Shelf, plane: string, more: Attributes = {}): Xml =>
    element("objectgroup", { id: ++layers, name, ...more }, [
      properties("plane", plane),
      ...plan.shelves[name].map(({ thing, x, y, flipped }) => {
        const index = things.findIndex(({ ids }) => ids.has(thing));
        const { width, height, ids } = things[index];
        const gid = firstGid(index + 1) + (ids.get(thing) ?? 0) + (flipped ? FLIPPED : 0);
        return object({ gid, x: x - inset(things[index], thing.frames[0]), y, width, height });
      }),
    ]);

  const children = [
    ...tilesets.map(({ name }, i) => element("tileset", { firstgid: firstGid(i), source: `${name}.tsx` })),
    ...floor.map((layer) => tileLayer(layer)),
    shelf("floor", "ground", { draworder: "index" }),
    shelf("shadows", "ground", { opacity: 0.24 }),
    shelf("border", "ground"),
    tileLayer(flowers),
    shelf("things", "standing"),
    shelf("overhead", "above"),
    shelf("glow", "glow"),
    tileLayer(
      { name: "collision", cells: plan.blocked.map((row) => row.map((blocked) => (blocked ? BLOCKED : undefined))) },
      { visible: 0 },
    ),
    element(
      "objectgroup",
      { id: ++layers, name: "lights" },
      plan.lights.map(({ x, y, radius, colour = LAMPLIGHT }) =>
        object({ type: "light", x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }, [
          properties("colour", colour),
          element("ellipse", {}),
        ]),
      ),
    ),
    element(
      "objectgroup",
      { id: ++layers, name: "places" },
      plan.places.map((place) =>
        object(
          { name: place.name, type: place.kind, x: place.x * TILE, y: place.y * TILE, width: TILE, height: TILE },
          place.private ? [properties("private", "true", "bool")] : [],
        ),
      ),
    ),
  ];
  const map = {
    ...TILED_VERSION,
    orientation: "orthogonal",
    renderorder: "right-down",
    width: WIDTH,
    height: HEIGHT,
    tilewidth: TILE,
    tileheight: TILE,
    infinite: 0,
    backgroundcolor: "#1f4046",
    nextlayerid: layers + 1,
    nextobjectid: objects + 1,
  };
  return [
    ["map.tmx", xmlFile(element("map", map, children))],
    ...tilesets.flatMap(({ name, xml, sheet }): [string, Picture | string][] => [
      [`${name}.tsx`, xmlFile(xml)],
      [`${name}.png`, sheet],
    ]),
  ];
}
