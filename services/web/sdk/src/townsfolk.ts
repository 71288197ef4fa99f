import { stepMs } from "./grid.js";
import type { Pose } from "./pose.js";
import type { ServerMs, TownEvent, Whereabouts } from "./protocol.js";
import { Track } from "./track.js";

const DOOR_FADE_MS = 300;

interface Person {
  track: Track;
  /** Each passage through their door, oldest first. */
  doors: { out: boolean; at: ServerMs }[];
}

/** Where the townspeople are. Their events come ahead of time, so they are drawn on the server's clock, undelayed. */
export class Townsfolk {
  readonly #people = new Map<string, Person>();

  reset(whereabouts: readonly Whereabouts[]): void {
    this.#people.clear();
    for (const { id, out, x, y, facing } of whereabouts) {
      this.#people.set(id, { track: new Track([x, y], facing), doors: [{ out, at: -Infinity }] });
    }
  }

  apply(event: TownEvent): void {
    const person = this.#people.get(event.id);
    if (!person) return;
    const { track, doors } = person;
    if (event.t === "turn") {
      track.stand(track.tile, event.facing, event.at);
    } else if (event.t === "indoors" || event.t === "outdoors") {
      track.stand([event.x, event.y], event.t === "indoors" ? "up" : "down", event.at);
      doors.push({ out: event.t === "outdoors", at: event.at });
    } else if (event.t === "walk") {
      let at = event.at;
      track.stand(event.from, undefined, at);
      for (const tile of event.path) {
        at += stepMs(track.tile, tile, false);
        track.step(tile, false, at);
      }
    }
  }

  forget(time: number): void {
    for (const { track, doors } of this.#people.values()) {
      track.forget(time);
      while ((doors[1]?.at ?? Infinity) <= time) doors.shift();
    }
  }

  /** Undefined while they are indoors. */
  at(id: string, time: number, pixels?: number): (Pose & { opacity: number }) | undefined {
    const person = this.#people.get(id);
    const door = person?.doors.filter(({ at }) => at <= time).at(-1);
    if (!person || !door) return undefined;
    const through = Math.min(1, (time - door.at) / DOOR_FADE_MS);
    if (!door.out && through === 1) return undefined;
    return { ...person.track.at(time, pixels), opacity: door.out ? through : 1 - through };
  }
}
