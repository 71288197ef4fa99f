import { apart, sameTile, stepFacing, stepMs } from "./grid.js";
import { type Pose, poseAt, standing, type Stride } from "./pose.js";
import type { Facing, ServerMs, Tile } from "./protocol.js";

/** A late step is drawn in this share of its time, until the figure has caught up. */
const CATCH_UP = 0.8;
export const JUMP_TILES = 6;
const JUMP_MS = 2_000;

interface Planned extends Stride {
  /** When it would be drawn had it come in time. */
  dueStart: number;
  dueEnd: number;
}

const onTime = (stride: Stride): Planned => ({ ...stride, dueStart: stride.start, dueEnd: stride.end });

/**
 * One figure's presence buffer. Each step is given its times when it arrives, so the place is a function of time
 * alone: it is the same at any frame rate, and a tab that drew nothing for an hour has nothing to catch up on.
 *
 * `drawn` is the instant being drawn when a message arrives. Leave it out for what is known ahead of time.
 */
export class Track {
  #current: Planned;
  #ahead: Planned[] = [];

  constructor(tile: Tile, facing: Facing) {
    this.#current = onTime(standing(tile, facing));
  }

  /** Where the known steps end. */
  get tile(): Tile {
    return this.#last.to;
  }

  /** When the last known step is drawn to its end. */
  get end(): number {
    return this.#last.end;
  }

  step(to: Tile, run: boolean, at: ServerMs, drawn = -Infinity): void {
    this.forget(drawn);
    const last = this.#last;
    if (sameTile(last.to, to)) return;
    const from = apart(last.to, to) > JUMP_TILES ? to : last.to;
    const dueEnd = Math.max(at, last.dueEnd);
    const dueStart = Math.max(last.dueEnd, dueEnd - stepMs(from, to, run));
    const start = Math.max(dueStart, last.end, drawn);
    const end = Math.max(dueEnd, start + (dueEnd - dueStart) * CATCH_UP);
    this.#ahead.push({ from, to, start, end, dueStart, dueEnd, facing: stepFacing(last.to, to), run });

    const overdue = [this.#current, ...this.#ahead].filter(
      (stride) => stride.dueEnd <= drawn && stride.end > drawn && !sameTile(stride.from, stride.to),
    );
    if (overdue.length > JUMP_TILES || start - dueStart > JUMP_MS) {
      for (const stride of [this.#current, ...this.#ahead]) {
        stride.start = stride.dueStart;
        stride.end = stride.dueEnd;
      }
    }
  }

  /** Stands on `tile` from `at`, or from the end of the known steps. */
  stand(tile: Tile, facing: Facing | undefined, at: ServerMs): void {
    const last = this.#last;
    const stride = standing(tile, facing ?? last.facing, Math.max(at, last.end));
    this.#ahead.push({ ...stride, dueStart: Math.max(at, last.dueEnd), dueEnd: Math.max(at, last.dueEnd) });
  }

  at(time: number, pixels?: number): Pose {
    let now = this.#current;
    for (const stride of this.#ahead) if (stride.start <= time) now = stride;
    return poseAt(now, time, pixels);
  }

  /** Drops what was over by `time`. */
  forget(time: number): void {
    for (let next = this.#ahead[0]; next && next.start <= time; next = this.#ahead[0]) {
      this.#current = next;
      this.#ahead.shift();
    }
  }

  get #last(): Planned {
    return this.#ahead[this.#ahead.length - 1] ?? this.#current;
  }
}
