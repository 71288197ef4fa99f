// What a place sounds like: the ground underfoot, and the water about.

import type { Area } from "../../../sdk/src/index.js";
import { RUN_CYCLE } from "../draw/pose";
import type { Point } from "../draw/scene";

export type Ground = "stone" | "snow" | "wood";

/** The sounds that last, each from 0 to 1. `roof` is rain, heard from indoors. */
export interface Levels {
  fountain: number;
  rain: number;
  roof: number;
}

type Place = Pick<Area, "name" | "objects">;

/** In tiles from a fountain's centre: it is at its loudest within the first, and silent beyond the second. */
const BRINK = 2;
const FOUNTAIN_REACH = 9;
/** In tiles. Half a walk cycle of a figure two tiles tall. */
const PACE = 1;
/** In tiles. A longer move between two frames is a jump to a new place, not a stride. */
const JUMP = 2;

export function groundOf({ name }: Place, occasions: readonly string[]): Ground {
  if (name !== null) return "wood";
  return occasions.includes("winter") ? "snow" : "stone";
}

/** The map's objects of the class `fountain`, less those whose `frozen` names an occasion in force. */
export function runningFountains({ objects }: Place, occasions: readonly string[]): Point[] {
  return objects.filter(
    (object) => object.class.toLowerCase() === "fountain" && !occasions.some((now) => now === object.properties.frozen),
  );
}

export function levelsAt(you: Point, fountains: readonly Point[], raining: boolean, indoors: boolean): Levels {
  const nearest = fountains.reduce((least, { x, y }) => Math.min(least, Math.hypot(x - you.x, y - you.y)), Infinity);
  const nearness = Math.max(0, Math.min(1, (FOUNTAIN_REACH - nearest) / (FOUNTAIN_REACH - BRINK)));
  return { fountain: nearness ** 2, rain: raining && !indoors ? 1 : 0, roof: raining && indoors ? 1 : 0 };
}

/** Counts footfalls by the ground covered, so they keep pace at any frame rate and stop at a wall. */
export class Footfalls {
  #last: Point | undefined;
  /** The share of a pace that has been covered. From rest, the first foot falls after half of one. */
  #covered = 0.5;

  /** Whether a foot has come down since the last call. */
  advance({ x, y, moving, running }: Point & { moving: boolean; running: boolean }): boolean {
    const distance = this.#last ? Math.hypot(x - this.#last.x, y - this.#last.y) : 0;
    this.#last = { x, y };
    if (!moving || distance >= JUMP) {
      this.#covered = 0.5;
      return false;
    }
    this.#covered += distance / (running ? PACE * RUN_CYCLE : PACE);
    if (this.#covered < 1) return false;
    this.#covered %= 1;
    return true;
  }
}
