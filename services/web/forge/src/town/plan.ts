// A map under construction: what has been put where, and which tiles that blocks.

import { lit } from "../kit/palette";
import { Picture, times } from "../kit/picture";
import { SMOKE, type Building } from "./buildings";
import { TILE, type Pool, type Thing } from "./thing";

/** Nobody can get behind what is on the `border`, so it can be part of the ground, which is cheaper to draw. */
export type Shelf = "floor" | "shadows" | "border" | "things" | "overhead" | "glow";

/** `x` and `y` are the picture's bottom left corner, in pixels. */
export interface Placement {
  thing: Thing;
  x: number;
  y: number;
  flipped: boolean;
  occasion?: Occasion | undefined;
}

/** As in `town.toml`. A layer marked `!winter` is hidden in winter. */
export type Occasion = "winter" | "!winter" | "spring" | "picnic" | "rain";

/** `x` and `y` are in tiles. */
export interface NamedPlace {
  kind: "arrival" | "door" | "post" | "bench" | "sign" | "fountain";
  name: string;
  x: number;
  y: number;
  properties?: Record<string, string | boolean>;
}

/** How far down its tile a seat's picture ends, which puts the seat under a sitting figure. */
const SEAT_FOOT = 15;

/** Reads "1,2 3,4". */
export function spots(list: string): [number, number][] {
  return list.split(" ").map((spot) => spot.split(",").map(Number) as [number, number]);
}

export class Plan {
  readonly blocked: boolean[][];
  readonly shelves: Record<Shelf, Placement[]> = {
    floor: [],
    shadows: [],
    border: [],
    things: [],
    overhead: [],
    glow: [],
  };
  readonly places: NamedPlace[] = [];
  readonly lights: (Pool & Pick<Placement, "occasion">)[] = [];
  private readonly parts = new Map<string, Thing>();
  private occasion: Occasion | undefined;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.blocked = times(height, () => times(width, () => false));
  }

  /** Whatever `add` puts, with its shadows and lights, shows only on this occasion. */
  during(occasion: Occasion, add: () => void): void {
    this.occasion = occasion;
    add();
    this.occasion = undefined;
  }

  posts(posts: Record<string, [number, number]>): void {
    for (const [name, [x, y]] of Object.entries(posts)) this.places.push({ kind: "post", name, x, y });
  }

  signs(signs: Record<string, [number, number]>): void {
    for (const [name, [x, y]] of Object.entries(signs)) this.places.push({ kind: "sign", name, x, y });
  }

  /** A seat's tiles stay open. It stands at the back of them, so that whoever walks by passes in front. */
  seat(thing: Thing, column: number, row: number, facing = "down"): void {
    const [across] = thing.blocks ?? [1];
    this.put("things", thing, (column + across / 2) * TILE, row * TILE + SEAT_FOOT);
    for (let x = column; x < column + across; x++)
      this.places.push({ kind: "bench", name: "", x, y: row, properties: { facing } });
  }

  block(left: number, top: number, width: number, height: number): void {
    for (const row of this.blocked.slice(Math.max(0, top), top + height)) row.fill(true, left, left + width);
  }

  /** Stands a thing with its bottom left tile at `column`, `row`. */
  stand(thing: Thing, column: number, row: number): Placement {
    const [across, deep] = thing.blocks ?? [1, 0];
    this.block(column, row - deep + 1, across, deep);
    return this.put("things", thing, (column + across / 2) * TILE, (row + 1) * TILE);
  }

  /** Puts a thing by the middle of its bottom edge, in pixels, with its shadow, glow and lights. It blocks nothing. */
  put(shelf: Shelf, thing: Thing, middle: number, y: number, flipped = false): Placement {
    const { width, height } = thing.frames[0];
    const placement = { thing, x: Math.floor(middle - width / 2), y, flipped, occasion: this.occasion };
    this.shelves[shelf].push(placement);
    if (thing.shadow) {
      const { picture, dx, dy } = thing.shadow;
      this.put(
        "shadows",
        this.part(`${thing.name} shadow`, () => ({ frames: [picture] })),
        middle + dx,
        y + dy,
      );
    }
    // A glow keeps its thing's bottom edge, which decides who is in front of it.
    const shining = thing.glow ?? [thing.frames[0].map(lit)];
    const span = shining.reduce((all, frame) => all.put(frame, 0, 0), new Picture(width, height)).span();
    if (span) {
      const cropped = (frame: Picture): Picture =>
        new Picture(span.right - span.left, height - span.top).put(frame, -span.left, -span.top);
      const glow = this.part(`${thing.name} glow`, () => ({ frames: shining.map(cropped), ms: thing.ms ?? 0 }));
      this.shelves.glow.push({
        ...placement,
        thing: glow,
        x: placement.x + (flipped ? width - span.right : span.left),
      });
    }
    for (const light of thing.lights ?? [])
      this.lights.push({
        ...light,
        x: placement.x + (flipped ? width - light.x : light.x),
        y: y - height + light.y,
        occasion: this.occasion,
      });
    return placement;
  }

  /** A door that leads `to` no map is somebody's home. */
  build(building: Building, column: number, row: number, door: string, to?: string): void {
    const { x, y } = this.stand(building, column, row);
    this.blocked[row][column + building.door] = false;
    this.places.push({
      kind: "door",
      name: door,
      x: column + building.door,
      y: row,
      properties: to ? { to } : { private: true },
    });
    if (building.flue)
      this.put("overhead", SMOKE, x + building.flue[0] + 2, y - building.frames[0].height + building.flue[1] + 2);
  }

  /** Blocks the nooks that nobody can walk to from this tile. */
  closeOffUnreachable(column: number, row: number): void {
    const open = this.blocked.map((tiles) => tiles.map((blocked) => !blocked));
    this.block(0, 0, this.width, this.height);
    const reach = (x: number, y: number): void => {
      if (!open[y]?.[x] || !this.blocked[y][x]) return;
      this.blocked[y][x] = false;
      for (const [dx, dy] of [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ])
        reach(x + dx, y + dy);
    };
    reach(column, row);
  }

  private part(name: string, make: () => Omit<Thing, "name">): Thing {
    const part = this.parts.get(name) ?? { name, ...make() };
    this.parts.set(name, part);
    return part;
  }
}
