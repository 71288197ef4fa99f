import type { MapName } from "./area.js";
import type { Pose } from "./pose.js";
import type { ServerMs } from "./protocol.js";
import type { Track } from "./track.js";

export interface Sighting extends Pose {
  opacity: number;
}

/** A figure's time on one map, from a door or an arrival to a door or a leaving. */
export interface Stay {
  map: MapName;
  track: Track;
  since: ServerMs;
  until: ServerMs;
  /** For a townsperson who then stays behind a door: when they come out. */
  back?: ServerMs | undefined;
}

/** Which map a figure is on, as a function of time. It fades in and out at each end of a stay. */
export class Stays {
  /** The one that news is about. It may not have begun. */
  last: Stay;
  #earlier: Stay[] = [];

  constructor(
    private readonly fadeMs: number,
    first: Omit<Stay, "until">,
  ) {
    this.last = { ...first, until: Infinity };
  }

  begin(map: MapName, track: Track, since: ServerMs): void {
    this.last.until = Math.min(this.last.until, since);
    this.#earlier.push(this.last);
    this.last = { map, track, since, until: Infinity };
  }

  /** The latest to have begun, which may be over. Before any has, it is the first. */
  current(time: number): Stay {
    // This runs for each figure in each frame, so the usual case makes no garbage.
    if (this.last.since <= time) return this.last;
    const begun = this.#earlier.filter(({ since }) => since <= time);
    return begun.pop() ?? this.#earlier[0] ?? this.last;
  }

  /** The latest on that map to have begun. */
  on(map: MapName, time: number): Stay | undefined {
    if (this.last.map === map && this.last.since <= time) return this.last;
    return this.#earlier.filter((stay) => stay.map === map && stay.since <= time).pop();
  }

  seen(map: MapName, time: number, pixels?: number): Sighting | undefined {
    const stay = this.on(map, time);
    if (!stay || this.isOver(time, stay)) return undefined;
    const opacity = Math.min(1, (time - stay.since) / this.fadeMs, 1 - (time - stay.until) / this.fadeMs);
    const { x, y, facing, moving, running } = stay.track.at(time, pixels);
    return { x, y, facing, moving, running, opacity };
  }

  isOver(time: number, stay = this.last): boolean {
    return time >= stay.until + this.fadeMs;
  }

  forget(time: number): void {
    const current = this.current(time);
    current.track.forget(time);
    if (this.#earlier.length === 0) return;
    this.#earlier = this.#earlier.filter((stay) => stay === current || !this.isOver(time, stay));
  }

  forgetAllButLast(): void {
    this.#earlier = [];
  }
}
