// Finds the frames for a sprite, a facing and a state, however little of the art exists.

import type { Facing, Patch } from "../../../sdk/src/protocol";

export const SIDES = ["right", "left", "away", "toward"] as const;
export const STATES = [
  "idle",
  "walk",
  "run",
  "jump",
  "fall",
  "land",
  "crouch",
  "climb",
  "reach",
  "cheer",
  "sit",
] as const;
export type Side = (typeof SIDES)[number];
export type State = (typeof STATES)[number];

export const SIDE_OF: Record<Facing, Side> = { up: "away", down: "toward", left: "left", right: "right" };

/** The frames of one sprite, side and state, in order. Never empty. */
export interface FrameSet {
  frames: readonly Patch[];
  /** The state that was found, which may not be the one asked for. */
  state: State;
  mirrored: boolean;
}

const NEAR_STATES: Record<State, readonly State[]> = {
  idle: ["idle", "walk", "run"],
  walk: ["walk", "run", "idle"],
  run: ["run", "walk", "idle"],
  jump: ["jump", "fall", "idle", "walk", "run"],
  fall: ["fall", "jump", "idle", "walk", "run"],
  land: ["land", "crouch", "idle", "walk", "run"],
  crouch: ["crouch", "land", "idle", "walk", "run"],
  climb: ["climb", "walk", "run", "idle"],
  reach: ["reach", "cheer", "idle", "walk", "run"],
  cheer: ["cheer", "reach", "jump", "idle", "walk", "run"],
  sit: ["sit", "idle", "walk", "run"],
};

const NEAR_SIDES: Record<Side, readonly Side[]> = {
  right: ["right", "toward", "away"],
  left: ["left", "toward", "away"],
  away: ["away", "toward", "right"],
  toward: ["toward", "right", "away"],
};

const OPPOSITE: Partial<Record<Side, Side>> = { left: "right", right: "left" };
const FRAME_NAME = new RegExp(`^(.+)_(${SIDES.join("|")})_(${STATES.join("|")})(\\d*)$`);

export class Sprites {
  /** By sprite, then by `side_state`. */
  private readonly sets = new Map<string, Map<string, Patch[]>>();
  /** By sprite, then by the places of the side and the state in their lists. */
  private readonly found = new Map<string, (FrameSet | null)[]>();

  constructor(frames: Iterable<readonly [string, Patch]>) {
    const named = [...frames].flatMap(([name, patch]) => {
      const match = FRAME_NAME.exec(name);
      return match ? [{ sprite: match[1], set: `${match[2]}_${match[3]}`, n: Number(match[4]), patch }] : [];
    });
    for (const { sprite, set, patch } of named.sort((a, b) => a.n - b.n)) {
      const sets = this.sets.get(sprite) ?? new Map<string, Patch[]>();
      this.sets.set(sprite, sets.set(set, [...(sets.get(set) ?? []), patch]));
    }
  }

  names(): string[] {
    return [...this.sets.keys()];
  }

  has(sprite: string): boolean {
    return this.sets.has(sprite);
  }

  /** Null only for a sprite with no frame at all. */
  resolve(sprite: string, side: Side, state: State): FrameSet | null {
    const sets = this.sets.get(sprite);
    if (!sets) return null;
    let found = this.found.get(sprite);
    if (!found) this.found.set(sprite, (found = []));
    const place = SIDES.indexOf(side) * STATES.length + STATES.indexOf(state);
    return (found[place] ??= nearest(sets, side, NEAR_STATES[state]) ?? nearest(sets, side, STATES));
  }
}

/** The side gives way last, so that the layers of one figure all look the same way. */
function nearest(sets: Map<string, Patch[]>, wanted: Side, states: readonly State[]): FrameSet | null {
  for (const side of NEAR_SIDES[wanted]) {
    for (const state of states) {
      const drawn = sets.get(`${side}_${state}`);
      const frames = drawn ?? sets.get(`${OPPOSITE[side]}_${state}`);
      if (frames) return { frames, state, mirrored: !drawn };
    }
  }
  return null;
}
