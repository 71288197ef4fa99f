import { areaOf, doorToward, findDoor, leadsTo, type MapName } from "./area.js";
import type { Emitter } from "./emitter.js";
import { sameTile } from "./grid.js";
import type { Outbox } from "./outbox.js";
import type { Collector, Door, Tile } from "./protocol.js";
import type { Stage } from "./stage.js";
import type { Events, Options, Status } from "./types.js";
import { Walker } from "./walker.js";

/** An `enter` may be lost with a room's node, on a socket that stays open. */
const ANSWER_WITHIN_MS = 4_000;

type Spot = Pick<Collector, "x" | "y" | "facing"> & { map?: MapName | undefined };

/** Where you stand: the map, the tile and the epoch, and going through a door to another map. */
export class Footing {
  readonly walker: Walker;
  epoch = 0;
  #status: Status = "connecting";
  /** Steps wait for its end, since they need the epoch that it brings. */
  #passage: { door: string; sentAt?: number; done: (through: boolean) => void } | undefined;

  constructor(
    private readonly options: Options,
    private readonly stage: Stage,
    private readonly outbox: Outbox,
    private readonly events: Emitter<Events>,
    private readonly now: () => number,
  ) {
    const found = findDoor(stage.town, options.door);
    const start = options.maps || found?.map === null ? found : undefined;
    stage.view(stage.town, start?.map ?? null);
    this.walker = new Walker(stage.grid, start ? [start.door.x, start.door.y] : stage.town.arrival, {
      step: ([x, y], run) => {
        stage.dozing = false;
        outbox.move({ t: "move", x, y, run: run || undefined, early: true, epoch: this.epoch });
      },
      turn: (facing) => outbox.latest({ t: "face", facing }),
      rest: (tile) => events.emit("rested", { tile, door: this.#doorAt(tile) }),
    });
  }

  door(now: number): Door | undefined {
    return this.walker.at(now).moving ? undefined : this.#doorAt(this.walker.tile);
  }

  get spot(): { map: MapName; x: number; y: number } {
    const [x, y] = this.walker.tile;
    return { map: this.stage.area.name, x, y };
  }

  /** Walking needs a room or the quiet plaza. */
  follow(status: Status): void {
    this.#status = status;
    this.#settle(false);
  }

  /** Through doors, if the tile is on another map. */
  walkTo(map: MapName, tile: Tile, run: boolean): Promise<boolean> {
    const { town, area } = this.stage;
    if (map === area.name) return new Promise((done) => this.walker.walkTo(tile, run, this.now(), done));
    const door = doorToward(town, area.name, map);
    if (!door) return Promise.resolve(false);
    const onward = async (there: boolean) => there && (await this.enter()) && this.walkTo(map, tile, run);
    return this.walkTo(area.name, [door.x, door.y], run).then(onward);
  }

  enter(): Promise<boolean> {
    const now = this.now();
    const door = this.door(now);
    const map = door && leadsTo(door);
    if (!this.options.maps || this.walker.paused || !door || map === undefined) return Promise.resolve(false);
    if (this.#status === "quiet") {
      const far = areaOf(this.stage.town, map).doors.find(({ name }) => name === door.name);
      if (far) this.place({ map, x: far.x, y: far.y, facing: this.walker.at(now).facing });
      return Promise.resolve(far !== undefined);
    }
    return new Promise((done) => {
      this.#passage = { door: door.name, done };
      this.walker.paused = true;
      this.advance(now);
    });
  }

  /** Puts you there at once. */
  place({ map = null, x, y, facing }: Spot): void {
    const { stage, walker } = this;
    const moved = map !== stage.area.name;
    if (moved) {
      stage.view(stage.town, map);
      walker.leaveFor(stage.grid);
    }
    walker.place([x, y], facing);
    this.#settle(moved);
    if (moved) this.events.emit("map", stage.area);
  }

  /** Glides there, unless it is on another map. */
  correct(spot: Spot, now: number): void {
    if ((spot.map ?? null) !== this.stage.area.name) return this.place(spot);
    this.overrule([spot.x, spot.y], now);
  }

  overrule(tile: Tile, now: number): void {
    this.walker.correct(tile, now);
    this.#settle(false);
  }

  refused(what: string): void {
    if (what === "enter") this.#settle(false);
  }

  advance(now: number): void {
    const passage = this.#passage;
    if (passage && passage.sentAt === undefined) {
      if (this.outbox.enter({ t: "enter", door: passage.door, epoch: this.epoch }, now)) passage.sentAt = now;
    }
    if (now - (passage?.sentAt ?? now) >= ANSWER_WITHIN_MS) this.#settle(false);
    this.walker.advance(now);
  }

  #settle(through: boolean): void {
    this.#passage?.done(through);
    this.#passage = undefined;
    this.walker.paused = this.#status !== "live" && this.#status !== "quiet";
  }

  #doorAt(tile: Tile): Door | undefined {
    return this.stage.area.doors.find(({ x, y }) => sameTile([x, y], tile));
  }
}
