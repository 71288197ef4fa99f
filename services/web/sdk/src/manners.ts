// How townspeople treat the collectors around them. All of it happens on the device.

import type { MapName } from "./area.js";
import { Detour } from "./detour.js";
import { GESTURE_MS } from "./doings.js";
import { type Grid, lookAt } from "./grid.js";
import type { Pose } from "./pose.js";
import type { Bench } from "./protocol.js";
import type { Sighting } from "./stays.js";
import type { Townsfolk } from "./townsfolk.js";
import type { Figure } from "./types.js";

export const WAVE = "wave";
/** Between turning round and waving back. */
export const ANSWER_AFTER_MS = 400;
/** In tiles. */
const WAVE_REACH = 4;
/** Between two answers from one townsperson, so that a stream of waves can't pin them to the spot. */
const ANSWER_GAP_MS = 6_000;

const distance = (a: Pose, b: Pose): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Whoever rests on a bench sits, facing its way. */
export function seated(figure: Figure, benches: readonly Bench[]): Figure {
  const bench = figure.moving ? undefined : benches.find(({ x, y }) => x === figure.x && y === figure.y);
  return bench ? { ...figure, facing: bench.facing, sitting: true } : figure;
}

/** Who has stopped for you or for a wave, on the map that you are on. Every `now` is local time. */
export class Manners {
  /** The townsperson whom you are talking to. */
  #partner: string | undefined;
  /** By townsperson: the last wave that they answered. */
  readonly #waves = new Map<string, { from: Pose; at: number }>();
  readonly #detours = new Map<string, Detour>();

  constructor(private readonly townsfolk: Townsfolk) {}

  /** With nobody, it lets the last one go. */
  hold(id: string | undefined, routine: Pose | undefined, now: number): void {
    this.#partner = id;
    if (id === undefined || this.#detours.has(id) || !routine) return;
    this.#detours.set(id, new Detour(routine, now));
  }

  /** Gives the id of whoever turns to answer. */
  waved(from: Pose, people: readonly Figure[], now: number): string | undefined {
    const free = ({ id, opacity }: Figure): boolean =>
      opacity === 1 && now - (this.#waves.get(id)?.at ?? -Infinity) >= ANSWER_GAP_MS;
    const near = people.filter((person) => free(person) && distance(person, from) <= WAVE_REACH);
    const [person] = near.sort((a, b) => distance(a, from) - distance(b, from));
    if (!person) return undefined;
    this.#waves.set(person.id, { from, at: now });
    if (!this.#detours.has(person.id)) this.#detours.set(person.id, new Detour(person, now));
    return person.id;
  }

  /** Everyone is back at their routine at once, for when nobody is looking. */
  clear(): void {
    this.#partner = undefined;
    this.#waves.clear();
    this.#detours.clear();
  }

  has(id: string): boolean {
    return this.#detours.has(id);
  }

  /** `time` is the server's. */
  advance(now: number, time: number, map: MapName, grid: Grid): void {
    for (const [id, detour] of this.#detours) {
      detour.noteExit(this.townsfolk.lastTile(id, time, map));
      if (id === this.#partner || this.#waver(id, now)) detour.wait();
      else if (detour.catchUp(this.townsfolk.at(id, time, undefined, map), grid, now)) this.#detours.delete(id);
    }
  }

  /** Undefined for one who is where their routine has them. */
  at(id: string, now: number, you: Pose, pixels?: number): Sighting | undefined {
    const pose = this.#detours.get(id)?.at(now, pixels);
    const other = id === this.#partner ? you : this.#waver(id, now);
    if (!pose || pose.moving || !other) return pose;
    return { ...pose, facing: lookAt([pose.x, pose.y], [other.x, other.y]) };
  }

  #waver(id: string, now: number): Pose | undefined {
    const wave = this.#waves.get(id);
    return wave && now < wave.at + ANSWER_AFTER_MS + GESTURE_MS ? wave.from : undefined;
  }
}
