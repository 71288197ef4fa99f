// A map under construction: what has been put where, and which tiles that blocks.

import { lit } from "../kit/palette";
import { Picture, times } from "../kit/picture";
import { SMOKE, type Building } from "./buildings";
import { TILE, type Thing } from "./thing";

export const WIDTH = 40;
export const HEIGHT = 30;

/** Nobody can get behind what is on the `border`, so it can be part of the ground, which is cheaper to draw. */
export type Shelf = "floor" | "shadows" | "border" | "things" | "overhead" | "glow";

/** `x` and `y` are the picture's bottom left corner, in pixels. */
export interface Placement {
  thing: Thing;
  x: number;
  y: number;
  flipped: boolean;
}

/** `x` and `y` are in tiles. */
export interface NamedPlace {
  kind: "arrival" | "door" | "post";
  name: string;
  x: number;
  y: number;
  private?: boolean;
}

export class Plan {
  readonly blocked: boolean[][] = times(HEIGHT, () => times(WIDTH, () => false));
  readonly shelves: Record<Shelf, Placement[]> = {
    floor: [],
    shadows: [],
    border: [],
    things: [],
    overhead: [],
    glow: [],
  };
  readonly places: NamedPlace[] = [];
  readonly lights: NonNullable<Thing["lights"]> = [];
  private readonly parts = new Map<string, Thing>();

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
    const placement = { thing, x: Math.floor(middle - width / 2), y, flipped };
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
    const shining = thing.frames[0].map(lit);
    const span = shining.span();
    if (span) {
      const picture = new Picture(span.right - span.left, height - span.top).put(shining, -span.left, -span.top);
      const glow = this.part(`${thing.name} glow`, () => ({ frames: [picture] }));
      this.shelves.glow.push({
        ...placement,
        thing: glow,
        x: placement.x + (flipped ? width - span.right : span.left),
      });
    }
    for (const light of thing.lights ?? [])
      this.lights.push({ ...light, x: placement.x + light.x, y: y - height + light.y });
    return placement;
  }

  build(building: Building, column: number, row: number, door: string): void {
    const { x, y } = this.stand(building, column, row);
    this.blocked[row][column + building.door] = false;
    this.places.push({
      kind: "door",
      name: door,
      x: column + building.door,
      y: row,
      private: door.startsWith("home_"),
    });
    if (building.flue)
      this.put("overhead", SMOKE, x + building.flue[0] + 2, y - building.frames[0].height + building.flue[1] + 2);
  }

  /** Blocks the nooks that nobody can walk to from this tile. */
  closeOffUnreachable(column: number, row: number): void {
    const open = this.blocked.map((tiles) => tiles.map((blocked) => !blocked));
    this.block(0, 0, WIDTH, HEIGHT);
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
