// Signs and private doors: the things on a map that have something to tell.

import { apart } from "../../sdk/src/grid.js";
import type { Home, Plaza, Sign, Tile } from "../../sdk/src/index.js";

export type Readable = Sign | Home;

/** A sign with no line in force is only scenery. */
export function readables(plaza: Pick<Plaza, "map" | "read">): Readable[] {
  const { signs, homes } = plaza.map;
  const worded = signs.filter((sign) => plaza.read(sign).length > 0);
  return [...worded, ...homes.filter(({ townspeople }) => townspeople.length > 0)];
}

/** Its picture is larger than its tile, so a tap on the blocked tiles around it counts too, unless a door is nearer. */
export function readableAt(plaza: Pick<Plaza, "map" | "read">, [x, y]: Tile): Readable | undefined {
  const { rows, doors } = plaza.map;
  const reach = rows[y]?.[x] === "#" ? 1 : 0;
  const away = (thing: { x: number; y: number }): number => Math.hypot(thing.x - x, thing.y - y);
  const near = readables(plaza).filter((thing) => apart([thing.x, thing.y], [x, y]) <= reach);
  const [nearest] = near.sort((a, b) => away(a) - away(b));
  return nearest && doors.every((door) => away(door) > away(nearest)) ? nearest : undefined;
}
