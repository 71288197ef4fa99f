// Writes a plan as a Tiled map.

import { element, xmlFile, type Attributes, type Xml } from "../kit/xml";
import type { TileLayer } from "./floor";
import type { GroundTile } from "./ground";
import type { Occasion, Plan, Shelf } from "./plan";
import { TILE, type Thing } from "./thing";
import { BLOCKED, inset, TILED_VERSION, type Tileset } from "./tilesets";

const FLIPPED = 0x8000_0000;
const LAMPLIGHT = "#ffd8a4";
/** The order of a shelf's layers, back to front. */
const OCCASIONS = [undefined, "!winter", "winter", "spring", "rain", "picnic"] as const;

export interface Drawn {
  plan: Plan;
  background: string;
  floor: TileLayer[];
  /** Over the shadows. */
  flowers?: TileLayer;
}

function properties(values: Record<string, string | boolean | undefined>): Xml[] {
  const set = Object.entries(values).flatMap(([name, value]) =>
    value === undefined
      ? []
      : [element("property", { name, type: value === true ? "bool" : undefined, value: String(value) })],
  );
  return set.length === 0 ? [] : [element("properties", {}, set)];
}

export function tmx(
  { plan, background, floor, flowers }: Drawn,
  ground: Tileset<GroundTile>,
  things: Tileset<Thing>[],
): string {
  const tilesets = [ground, ...things];
  const firstGid = (index: number): number => tilesets.slice(0, index).reduce((sum, { count }) => sum + count, 1);
  const size = { width: plan.width, height: plan.height };
  let [layers, objects] = [0, 0];

  const tileLayer = ({ name, cells, occasion }: TileLayer, more: Attributes = {}): Xml => {
    const csv = cells.map((row) => row.map((tile) => (tile ? (ground.ids.get(tile) ?? -1) + 1 : 0)).join()).join(",\n");
    return element("layer", { id: ++layers, name, ...size, ...more }, [
      ...properties({ occasion }),
      [`<data encoding="csv">\n${csv}\n</data>`],
    ]);
  };
  const object = (attributes: Attributes, children?: Xml[]): Xml =>
    element("object", { id: ++objects, ...attributes }, children);
  /** A layer for each occasion that any of the items has. */
  const objectLayers = <T extends { occasion?: Occasion | undefined }>(
    { plane, ...attributes }: Attributes & { name: string; plane?: string },
    items: readonly T[],
    write: (item: T) => Xml,
  ): Xml[] =>
    OCCASIONS.flatMap((occasion) => {
      const shown = items.filter((item) => item.occasion === occasion);
      const name = occasion && occasion !== "!winter" ? `${attributes.name} for ${occasion}` : undefined;
      if (shown.length === 0) return [];
      const named = { id: ++layers, ...attributes, name: name ?? attributes.name };
      return [element("objectgroup", named, [...properties({ plane, occasion }), ...shown.map(write)])];
    });
  const shelf = (name: Shelf, plane: string, more: Attributes = {}): Xml[] =>
    objectLayers({ name, plane, ...more }, plan.shelves[name], ({ thing, x, y, flipped }) => {
      const index = things.findIndex(({ ids }) => ids.has(thing));
      const { width, height, ids } = things[index];
      const gid = firstGid(index + 1) + (ids.get(thing) ?? 0) + (flipped ? FLIPPED : 0);
      return object({ gid, x: x - inset(things[index], thing.frames[0]), y, width, height });
    });

  const children = [
    ...tilesets.map(({ name }, i) => element("tileset", { firstgid: firstGid(i), source: `${name}.tsx` })),
    ...floor.map((layer) => tileLayer(layer)),
    ...shelf("floor", "ground", { draworder: "index" }),
    ...shelf("shadows", "ground", { opacity: 0.24 }),
    ...shelf("border", "ground"),
    ...(flowers ? [tileLayer(flowers)] : []),
    ...shelf("things", "standing"),
    ...shelf("overhead", "above"),
    ...shelf("glow", "glow"),
    tileLayer(
      { name: "collision", cells: plan.blocked.map((row) => row.map((blocked) => (blocked ? BLOCKED : undefined))) },
      { visible: 0 },
    ),
    ...objectLayers({ name: "lights" }, plan.lights, ({ x, y, radius, colour = LAMPLIGHT }) =>
      object({ type: "light", x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }, [
        ...properties({ colour }),
        element("ellipse", {}),
      ]),
    ),
    element(
      "objectgroup",
      { id: ++layers, name: "places" },
      plan.places.map(({ name, kind, x, y, properties: values = {} }) =>
        object(
          { name: name || undefined, type: kind, x: x * TILE, y: y * TILE, width: TILE, height: TILE },
          properties(values),
        ),
      ),
    ),
  ];
  const map = {
    ...TILED_VERSION,
    orientation: "orthogonal",
    renderorder: "right-down",
    ...size,
    tilewidth: TILE,
    tileheight: TILE,
    infinite: 0,
    backgroundcolor: background,
    nextlayerid: layers + 1,
    nextobjectid: objects + 1,
  };
  return xmlFile(element("map", map, children));
}
