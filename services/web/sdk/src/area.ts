// The town's maps, and the doors between them.

import type { Door, MapView, TownView } from "./protocol.js";

/** An interior's name, or null for the plaza. */
export type MapName = string | null;

/** The plaza or an interior. */
export interface Area extends Required<Omit<MapView, "name">> {
  name: MapName;
}

function area(name: MapName, map: Omit<MapView, "name">): Area {
  const { rows, doors, objects = [], benches = [], signs = [], homes = [] } = map;
  return { name, rows, doors, objects, benches, signs, homes };
}

/** The plaza first, and then in order of the doors that lie between. */
export const areasOf = (town: TownView): Area[] => [
  area(null, town),
  ...(town.maps ?? []).map((map) => area(map.name, map)),
];

/** A map that the town lacks has nowhere to walk: the server may name one before its new town has been fetched. */
export const areaOf = (town: TownView, name: MapName): Area =>
  areasOf(town).find((area) => area.name === name) ?? area(name, { rows: [], doors: [] });

/** Undefined for a door that is the host game's alone. */
export const leadsTo = ({ to, out }: Door): MapName | undefined => (out ? null : to);

/** Of a door between two maps, it is the side that is nearer the plaza. */
export function findDoor(town: TownView, name: string | undefined): { map: MapName; door: Door } | undefined {
  return areasOf(town)
    .flatMap(({ name, doors }) => doors.map((door) => ({ map: name, door })))
    .find(({ door }) => door.name === name);
}

/** The first of the fewest doors that lead from one map to another. */
export function doorToward(town: TownView, from: MapName, to: MapName): Door | undefined {
  const firstDoors = new Map<MapName, Door | undefined>([[from, undefined]]);
  for (const [map, first] of firstDoors) {
    for (const door of areaOf(town, map).doors) {
      const next = leadsTo(door);
      if (next !== undefined && !firstDoors.has(next)) firstDoors.set(next, first ?? door);
    }
  }
  return firstDoors.get(to);
}
