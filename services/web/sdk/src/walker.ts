import { apart, type Grid, sameTile, stepFacing, stepMs } from "./grid.js";
import { type Pose, poseAt, standing, type Stride } from "./pose.js";
import type { Facing, Tile } from "./protocol.js";
import { JUMP_TILES } from "./track.js";

/** After a longer stall, walking goes on from now instead of making up the lost steps. */
const STALL_MS = 250;
const GLIDE_MS_MIN = 200;
const GLIDE_MS_MAX = 600;

export interface WalkerEvents {
  /** A step begins. */
  step(to: Tile, run: boolean): void;
  /** A turn on the spot. */
  turn(facing: Facing): void;
  /** The last step has ended and no other follows. */
  rest(tile: Tile): void;
}

interface Route {
  goal: Tile;
  path: Tile[];
  run: boolean;
  done: (arrived: boolean) => void;
}

/** Your own figure. It moves at once, and each step starts exactly where the last ended, at any frame rate. */
export class Walker {
  /** While paused, the step under way ends and no other begins. */
  paused = false;
  #stride: Stride;
  #resting = true;
  #way: Tile = [0, 0];
  #run = false;
  /** A key pressed during a step still counts if it is let go before the step ends. */
  #tapped: Tile | undefined;
  #route: Route | undefined;
  #turn: Facing | undefined;

  constructor(
    public grid: Grid,
    tile: Tile,
    private readonly events: WalkerEvents,
  ) {
    this.#stride = standing(tile, "down");
  }

  /** The tile stood on, or being stepped onto. */
  get tile(): Tile {
    return this.#stride.to;
  }

  get goal(): Tile | undefined {
    return this.#route && (this.#route.path[this.#route.path.length - 1] ?? this.tile);
  }

  at(now: number, pixels?: number): Pose {
    return poseAt(this.#stride, now, pixels);
  }

  steer(dx: number, dy: number, run: boolean, now: number): void {
    this.advance(now);
    const way: Tile = [Math.sign(dx) || 0, Math.sign(dy) || 0];
    if (!sameTile(way, [0, 0])) {
      this.#finish(false);
      this.#tapped = sameTile(this.#way, [0, 0]) ? way : undefined;
    }
    this.#way = way;
    this.#run = run;
    this.advance(now);
  }

  /** The step under way is finished first. */
  walkTo(goal: Tile, run: boolean, now: number, done: (arrived: boolean) => void): void {
    this.advance(now);
    this.stop();
    this.#route = { goal, path: this.grid.path(this.tile, goal), run, done };
    this.advance(now);
  }

  /** Turns once at rest. */
  face(facing: Facing, now: number): void {
    this.#turn = facing;
    this.advance(now);
  }

  stop(): void {
    this.#way = [0, 0];
    this.#run = false;
    this.#tapped = undefined;
    this.#finish(false);
  }

  /** A route ends with its map. Keys that are held stay held. */
  leaveFor(grid: Grid): void {
    this.grid = grid;
    this.#tapped = this.#turn = undefined;
    this.#finish(false);
  }

  place(tile: Tile, facing: Facing): void {
    this.#stride = standing(tile, facing);
    this.#resting = true;
    this.#replan();
  }

  /** Glides to where the server says we are, without turning round. */
  correct(tile: Tile, now: number): void {
    if (!sameTile(tile, this.tile)) {
      const { x, y, facing } = this.at(now);
      if (apart([x, y], tile) > JUMP_TILES) return this.place(tile, facing);
      const ms = Math.min(GLIDE_MS_MAX, Math.max(GLIDE_MS_MIN, stepMs([x, y], tile, true)));
      this.#stride = { from: [x, y], to: tile, start: now, end: now + ms, facing, run: false };
      this.#resting = false;
    }
    this.#replan();
  }

  advance(now: number): void {
    while (now >= this.#stride.end && !this.paused) {
      const from = this.tile;
      const run = this.#run || (this.#route?.run ?? false);
      const to = this.#next();
      if (!to) return this.#rest();
      const start = this.#resting || now - this.#stride.end > STALL_MS ? now : this.#stride.end;
      this.#stride = { from, to, start, end: start + stepMs(from, to, run), facing: stepFacing(from, to), run };
      this.#resting = false;
      this.events.step(to, run);
    }
  }

  #next(): Tile | undefined {
    const way = sameTile(this.#way, [0, 0]) ? this.#tapped : this.#way;
    this.#tapped = undefined;
    if (!way) return this.#route?.path.shift();

    // Pushing diagonally into a wall slides along it.
    const [x, y] = this.tile;
    const tries: Tile[] = [way, [way[0], 0], [0, way[1]]];
    const free = tries.find(([dx, dy]) => (dx !== 0 || dy !== 0) && this.grid.allows([x, y], dx, dy));
    this.#turn = free ? undefined : stepFacing([0, 0], way);
    return free && [x + free[0], y + free[1]];
  }

  #rest(): void {
    const turn = this.#turn;
    const arrived = !this.#resting;
    this.#turn = undefined;
    this.#resting = true;
    if (turn && turn !== this.#stride.facing) {
      this.#stride = standing(this.tile, turn);
      this.events.turn(turn);
    }
    if (this.#route) this.#finish(sameTile(this.#route.goal, this.tile));
    if (arrived) this.events.rest(this.tile);
  }

  #replan(): void {
    if (this.#route) this.#route.path = this.grid.path(this.tile, this.#route.goal);
  }

  #finish(arrived: boolean): void {
    const route = this.#route;
    this.#route = undefined;
    route?.done(arrived);
  }
}
