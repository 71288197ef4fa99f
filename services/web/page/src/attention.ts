import { type Figure, lookAt } from "../../sdk/src/index.js";
import type { Point } from "./draw/scene";
import type { Readable } from "./readables.js";

/** In tiles. It reaches across a counter. */
export const REACH = 2.3;
export const READING_REACH = 1.5;
/** In tiles. Someone who walks off is let go only beyond this, and no sooner than `HOLD_MS` after being picked. */
const LET_GO = 5;
const HOLD_MS = 5_000;
/** Between one target and the next, so that a finger on its way finds no button rather than a stranger's. */
const GAP_MS = 1_000;

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

type Target = Figure | Readable;

/** Who or what the action button is for. Your own steps and turns change it; a passing crowd does not. */
export class Attention {
  #target: Target | undefined;
  #stance = "";
  #since = -Infinity;

  /** `figures` has you first. */
  update([you, ...others]: readonly Figure[], things: readonly Readable[], now: number): Target | undefined {
    if (!you) return (this.#target = undefined);
    const stance = `${Math.round(you.x)} ${Math.round(you.y)} ${you.facing}`;
    const moved = stance !== this.#stance;
    this.#stance = stance;

    const last = this.#target;
    if (last && !moved) {
      const kept = "kind" in last ? others.find(({ id }) => id === last.id) : things.find((thing) => thing === last);
      if (kept && (distance(you, kept) <= LET_GO || now - this.#since < HOLD_MS)) return (this.#target = kept);
      this.#since = now;
      return (this.#target = undefined);
    }
    if (!moved && now - this.#since < GAP_MS) return undefined;

    // Whatever you face comes before something a little nearer.
    const cost = (other: Point): number =>
      distance(you, other) + (lookAt([you.x, you.y], [other.x, other.y]) === you.facing ? 0 : 1);
    const stopped = ({ kind, moving }: Figure): boolean => kind === "townsperson" || (kind === "collector" && !moving);
    const people = others.filter((other) => stopped(other) && distance(you, other) <= REACH);
    const near = things.filter((thing) => distance(you, thing) <= READING_REACH);
    this.#target = [...people, ...near].sort((a, b) => cost(a) - cost(b))[0];
    this.#since = this.#target ? now : -Infinity;
    return this.#target;
  }
}
