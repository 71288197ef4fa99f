import { findDoor } from "../../sdk/src/area.js";
import { Grid } from "../../sdk/src/grid.js";
import { type Door, type Figure, leadsTo, type MapName } from "../../sdk/src/index.js";
import { hasOwn } from "../../sdk/src/own.js";
import { type Offer, type Page, reducedMotion } from "./page.js";
import { byId } from "./ui/dom.js";
import { announce, toast } from "./ui/notices.js";
import { fromTown, label } from "./words/town.js";
import { phrase, t } from "./words/words.js";

/** As in the style sheet. */
const FADE_MS = 150;
/** After a door, so that the rest of a double tap does not lead straight back. */
const SETTLE_MS = 450;
/** A wait for a room's pictures is not worth a word until it is this long. */
const PATIENCE_MS = 700;
/** In tiles. A room's pictures are fetched as you walk this near to its door. */
const NEAR = 3;

const pause = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));

/** Going through doors: to another map, or to the host's screen where it has claimed the door. */
export class Doors {
  /**
   * The walk under way is the player's own, so a door at its end is meant. A host's walk only stops there.
   * Set it after starting the walk: starting one may first tell of the rest that ended the one before.
   */
  byHand = false;
  /** The door whose room is being fetched. */
  #opening: Door | undefined;
  #busyUntil = -Infinity;
  #lackingSince = Infinity;

  constructor(private readonly page: Page) {
    page.plaza.on("rested", () => {
      if (this.byHand) this.knock();
      this.byHand = false;
    });
    page.plaza.on("map", ({ name }) => {
      page.sheet.close();
      const { town } = page.plaza;
      const place = name === null ? fromTown(town, town.name) : label(town, "places", name);
      announce(phrase(name === null ? "nowOutside" : "nowInside", { place }));
    });
  }

  /** In a doorway, or only just through. */
  get busy(): boolean {
    return performance.now() < this.#busyUntil;
  }

  /** Goes through the door that you stand on, if it leads to a map. */
  knock(): void {
    const { door } = this.page.plaza;
    if (door && !this.busy && this.#behind(door) !== undefined) void this.#pass(door);
  }

  /** A key pressed in a doorway leads through it if it points away from the floor. */
  push(dx: number, dy: number): void {
    const { door, map } = this.page.plaza;
    const grid = new Grid(map.rows);
    if (door && !grid.open(door.x + dx, door.y + dy) && grid.open(door.x - dx, door.y - dy)) this.knock();
  }

  /** For a host. A way out is no way in. */
  async goInside(): Promise<boolean> {
    const { plaza } = this.page;
    const { door } = plaza;
    if (!door || door.out) return false;
    return this.#behind(door) === undefined ? plaza.goInside() : this.#pass(door);
  }

  offer(): Offer | undefined {
    const { plaza, interiors } = this.page;
    const { door } = plaza;
    if (door && !plaza.mayEnter) return { label: t("doorWaits") };
    if (door?.out) return { label: t("stepOutside"), act: () => this.knock() };
    if (door) {
      const place = label(plaza.town, "places", this.#behind(door) ?? door.name);
      return { label: phrase("stepInside", { place }), act: () => void this.goInside() };
    }
    if (interiors.has(plaza.map.name)) return undefined;
    return { label: t("wayOut"), act: () => void plaza.walkTo(...plaza.town.arrival, { map: null }) };
  }

  update(you: Figure, now: number): void {
    const { plaza, interiors } = this.page;
    interiors.want(plaza.map.name, now);
    for (const door of you.moving ? plaza.map.doors : []) {
      if (Math.hypot(door.x - you.x, door.y - you.y) <= NEAR) interiors.want(this.#behind(door) ?? null, now);
    }
    const lacking = !interiors.has(plaza.map.name);
    const waiting = this.#opening !== undefined && this.#opening === plaza.door;
    this.#lackingSince = lacking || waiting ? Math.min(this.#lackingSince, now) : Infinity;
    const note = now - this.#lackingSince >= PATIENCE_MS ? t(lacking ? "unlit" : "opening") : "";
    if (note !== byId("doorway").textContent) byId("doorway").textContent = note;
  }

  /** Undefined where a screen is behind it. A host claims only the side of a door that is nearer the plaza. */
  #behind(door: Door): MapName | undefined {
    const { plaza, options } = this.page;
    const claimed = hasOwn(options.doors ?? {}, door.name);
    return claimed && findDoor(plaza.town, door.name)?.map === plaza.map.name ? undefined : leadsTo(door);
  }

  async #pass(door: Door): Promise<boolean> {
    const { plaza, interiors, options } = this.page;
    if (!plaza.mayEnter || this.#opening === door || this.#busyUntil === Infinity) return false;
    this.#opening = door;
    const loaded = await interiors.load(leadsTo(door) ?? null, performance.now());
    if (this.#opening !== door) return false;
    this.#opening = undefined;
    if (plaza.door !== door) return false;
    const through = loaded && (await this.#fadeThrough(door));
    if (!through && plaza.door === door && plaza.mayEnter) toast(t("doorStuck"));
    if (through && !door.out) options.onDoor?.(door.name);
    return through;
  }

  async #fadeThrough(door: Door): Promise<boolean> {
    const { plaza } = this.page;
    this.#busyUntil = Infinity;
    if (!reducedMotion.matches) {
      byId("game").classList.add("passing");
      await pause(FADE_MS);
    }
    const through = plaza.door === door && (await plaza.enter());
    byId("game").classList.remove("passing");
    this.#busyUntil = performance.now() + (through ? SETTLE_MS : 0);
    return through;
  }
}
