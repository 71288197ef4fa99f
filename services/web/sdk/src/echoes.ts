import { stepMs } from "./grid.js";
import type { Pose } from "./pose.js";
import { type Echo, ECHOES } from "./protocol.js";
import { Track } from "./track.js";

const STAGGER_MS = 1_500;
const FADE_MS = 800;
/** Between two plays of one walk, so that a lone one does not look like a loop. */
const REST_MS = 4_000;

interface Walk {
  echo: Echo;
  /** Tells a walk that is sent again from a new one. */
  print: string;
  /** When its last play was over. */
  freeAt: number;
}

interface Play {
  id: string;
  walk: Walk;
  track: Track;
  start: number;
  fadeAt: number;
}

export interface EchoPose extends Pose {
  id: string;
  figure: string;
  opacity: number;
}

/** Plays the stored walks in turn, as many at once as the room is short of eight, and no walk beside itself. */
export class Echoes {
  #walks: Walk[] = [];
  #plays: Play[] = [];
  #nextAt = -Infinity;
  #count = 0;

  /** A walk that has left the list goes at once, since that is how a hide arrives. */
  set(echoes: readonly Echo[]): void {
    const known = this.#walks;
    this.#walks = echoes.slice(0, ECHOES).map((echo) => {
      const print = JSON.stringify(echo);
      const index = known.findIndex((walk) => walk.print === print);
      return (index >= 0 ? known.splice(index, 1)[0] : undefined) ?? { echo, print, freeAt: -Infinity };
    });
    this.#plays = this.#plays.filter((play) => this.#walks.includes(play.walk));
  }

  /** Ends every play, and starts the same walks again. */
  restart(): void {
    this.#plays = [];
    this.#nextAt = -Infinity;
    for (const walk of this.#walks) walk.freeAt = -Infinity;
  }

  /** `live` counts the room's collectors, you included. */
  advance(now: number, live: number): void {
    for (const play of this.#plays) play.walk.freeAt = play.fadeAt + FADE_MS;
    this.#plays = this.#plays.filter((play) => now < play.fadeAt + FADE_MS);

    const wanted = Math.max(0, ECHOES - live);
    const strolling = this.#plays.filter((play) => play.fadeAt > now);
    for (const spare of strolling.slice(wanted)) spare.fadeAt = now;
    if (this.#plays.length >= wanted || now < this.#nextAt) return;

    const rested = this.#walks.filter((walk) => walk.freeAt + REST_MS <= now);
    const longest = Math.min(...rested.map((walk) => walk.freeAt));
    const walk = rested.find(({ freeAt }) => freeAt === longest);
    if (walk) this.#play(walk, now);
  }

  at(now: number, pixels?: number): EchoPose[] {
    return this.#plays.map(({ id, walk, track, start, fadeAt }) => ({
      ...track.at(now, pixels),
      id,
      figure: walk.echo.figure,
      opacity: Math.max(0, Math.min(1, (now - start) / FADE_MS, 1 - (now - fadeAt) / FADE_MS)),
    }));
  }

  #play(walk: Walk, now: number): void {
    const [first, ...steps] = walk.echo.path;
    walk.freeAt = Infinity;
    if (!first) return;
    // Everyone arrives on one tile, so a long wait there is cut short lest the echoes pile up on it.
    const origin = now - Math.max(0, (steps[0]?.[2] ?? 0) - FADE_MS);
    const track = new Track([first[0], first[1]], "down");
    let previous = first[2];
    for (const [x, y, ms] of steps) {
      track.step([x, y], ms - previous < 0.75 * stepMs(track.tile, [x, y], false), origin + ms);
      previous = ms;
    }
    this.#plays.push({ id: `echo:${++this.#count}`, walk, track, start: now, fadeAt: origin + previous });
    this.#nextAt = now + STAGGER_MS;
  }
}
