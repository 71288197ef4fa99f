import { type Grid, sameTile, stepFacing, stepMs } from "./grid.js";
import { type Pose, poseAt, standing, type Stride } from "./pose.js";
import type { Tile } from "./protocol.js";
import type { Sighting } from "./stays.js";
import { DOOR_FADE_MS } from "./townsfolk.js";

/** A step that is looked at within this long follows on from the last, with no pause between. */
const FOLLOW_ON_MS = 100;

/** The tile stood on, or being stepped onto. Townspeople take straight steps. */
function heading({ x, y, facing }: Pose): Tile {
  const round = facing === "right" || facing === "down" ? Math.ceil : Math.floor;
  return [round(x), round(y)];
}

/** What is left of the step under way. */
function restOfStep(pose: Pose, now: number): Stride {
  const [from, to]: [Tile, Tile] = [[pose.x, pose.y], heading(pose)];
  return { from, to, start: now, end: now + stepMs(from, to, false), facing: pose.facing, run: false };
}

/** A townsperson who has stopped on this device while their routine goes on, and then catches up with it on foot. */
export class Detour {
  #stride: Stride;
  /** Where the routine left this map, or will. */
  #exit: Tile;
  /** How it ends when the stride does. */
  #ending: "rejoin" | "fade" | undefined;

  constructor(pose: Pose, now: number) {
    this.#stride = restOfStep(pose, now);
    this.#exit = this.#stride.to;
  }

  at(now: number, pixels?: number): Sighting {
    const { start, from, to } = this.#stride;
    const opacity = this.#ending === "fade" ? Math.max(0, 1 - (now - start) / DOOR_FADE_MS) : 1;
    const pose = poseAt(this.#stride, now, pixels);
    return { ...pose, moving: pose.moving && !sameTile(from, to), opacity };
  }

  noteExit(tile: Tile | undefined): void {
    this.#exit = tile ?? this.#exit;
  }

  wait(): void {
    this.#ending = undefined;
  }

  /** `routine` is where they should be, unless that is off this map. True once they are there. */
  catchUp(routine: Pose | undefined, grid: Grid, now: number): boolean {
    const { to: from, end, facing } = this.#stride;
    if (now < end) return false;
    if (this.#ending) return true;
    const [next] = grid.path(from, routine ? heading(routine) : this.#exit);
    if (next) {
      // A diagonal cuts no corner, so either half of it is open.
      const to: Tile = next[0] === from[0] ? next : [next[0], from[1]];
      // At a walk they would never gain on a routine that is walking too.
      const run = routine?.moving ?? false;
      const start = now - end < FOLLOW_ON_MS ? end : now;
      this.#stride = { from, to, start, end: start + stepMs(from, to, run), facing: stepFacing(from, to), run };
      return false;
    }
    this.#ending = routine ? "rejoin" : "fade";
    this.#stride = { ...standing(from, facing, now), end: routine ? restOfStep(routine, now).end : now + DOOR_FADE_MS };
    return now >= this.#stride.end;
  }
}
