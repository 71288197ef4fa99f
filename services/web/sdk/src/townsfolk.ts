import type { MapName } from "./area.js";
import { apart, stepMs } from "./grid.js";
import type { Tile, TownEvent, Whereabouts } from "./protocol.js";
import { type Sighting, Stays } from "./stays.js";
import { Track } from "./track.js";
import type { Resident } from "./types.js";

export const DOOR_FADE_MS = 300;

/** Where the townspeople are. Their events come ahead of time, so they are drawn on the server's clock, undelayed. */
export class Townsfolk {
  readonly #people = new Map<string, Stays>();

  reset(whereabouts: readonly Whereabouts[]): void {
    this.#people.clear();
    for (const person of whereabouts) {
      const { out, x, y } = person.inside ?? person;
      const track = new Track([x, y], person.facing);
      const stays = new Stays(DOOR_FADE_MS, { map: person.inside?.map ?? null, track, since: -Infinity });
      if (!out) Object.assign(stays.last, { until: -Infinity, back: person.until });
      this.#people.set(person.id, stays);
    }
  }

  apply(event: TownEvent): void {
    const stays = this.#people.get(event.id);
    if (!stays) return;
    const { track } = stays.last;
    if (event.t === "turn") {
      track.stand(track.tile, event.facing, event.at);
    } else if (event.t === "indoors") {
      track.stand([event.x, event.y], event.map === undefined ? "up" : undefined, event.at);
      Object.assign(stays.last, { until: Math.min(stays.last.until, event.at), back: event.until });
    } else if (event.t === "outdoors") {
      const map = event.map ?? null;
      // One who passes from another map goes on facing the same way.
      const facing = map === stays.last.map ? "down" : track.at(Infinity).facing;
      stays.begin(map, new Track([event.x, event.y], facing), event.at);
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
    for (const stays of this.#people.values()) stays.forget(time);
  }

  /** Undefined while they are behind a door or on another map. */
  at(id: string, time: number, pixels?: number, map: MapName = null): Sighting | undefined {
    return this.#people.get(id)?.seen(map, time, pixels);
  }

  /** The map that they are on, or behind a door of. */
  mapOf(id: string, time: number): MapName {
    return this.#people.get(id)?.current(time).map ?? null;
  }

  /** Where their known steps on that map end. Once they have left it, that is the door. */
  lastTile(id: string, time: number, map: MapName): Tile | undefined {
    return this.#people.get(id)?.on(map, time)?.track.tile;
  }

  /** Whether they are behind that door, and until when. They go in on it or beside it. */
  behind(id: string, time: number, map: MapName, door: Tile): Pick<Resident, "home" | "until"> {
    const stay = this.#people.get(id)?.current(time);
    const home = stay?.map === map && stay.until <= time && apart(stay.track.tile, door) <= 1;
    return { home, until: home && stay.back !== undefined ? new Date(stay.back) : undefined };
  }
}
