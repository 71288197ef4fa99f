import { type Figure, lookAt, nameOf } from "../../sdk/src/index.js";
import type { Doors } from "./doors.js";
import type { Point } from "./draw/scene";
import type { Offer, Page } from "./page.js";
import { type Readable, readables } from "./readables.js";
import { openCollector } from "./ui/collector.js";
import { byId } from "./ui/dom.js";
import { labelOf, Reading } from "./ui/reading.js";
import { openTalk } from "./ui/talk.js";

/** In tiles. It reaches across a counter. */
const REACH = 2.3;
const READING_REACH = 1.5;
const CHASES_MAX = 6;

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** What the action button offers, and walking up to a townsperson to talk or to a sign to read it. */
export class Encounters {
  readonly #button = byId("action");
  readonly #reading: Reading;
  #offer: Offer | undefined;
  #figures: readonly Figure[] = [];
  #approach: { id: string; chases: number } | undefined;
  #toRead: Readable | undefined;

  constructor(
    private readonly page: Page,
    private readonly doors: Doors,
  ) {
    this.#reading = new Reading(page);
    page.plaza.on("map", () => this.cancel());
    this.#button.addEventListener("click", () => this.act());
  }

  act(): void {
    this.#offer?.act();
  }

  /** A collector's panel opens from any distance, so that nobody can outrun Hide. */
  meet(id: string): void {
    const figure = this.#figures.find((figure) => figure.id === id);
    this.cancel();
    if (figure?.kind === "collector") return openCollector(this.page, figure);
    if (figure?.kind !== "townsperson") return;
    this.page.sheet.close();
    this.page.plaza.steer(0, 0);
    this.#approach = { id, chases: 0 };
    this.#chase(figure);
  }

  read(thing: Readable): void {
    const { plaza, sheet } = this.page;
    this.cancel();
    sheet.close();
    plaza.stop();
    this.#toRead = thing;
    if (distance(plaza.you, thing) > READING_REACH) void plaza.walkTo(thing.x, thing.y);
  }

  cancel(): void {
    this.#approach = this.#toRead = undefined;
    this.doors.byHand = false;
  }

  update(figures: readonly Figure[]): void {
    const { plaza, sheet } = this.page;
    this.#figures = figures;
    if (figures.length === 0) this.cancel();
    if (this.#approach) {
      const person = figures.find(({ id }) => id === this.#approach?.id);
      if (person) this.#pursue(person, figures[0]);
      else this.cancel();
    }
    if (this.#toRead && !plaza.goal) this.#open(this.#toRead);
    this.#reading.update();
    plaza.hold(sheet.name?.startsWith("talk ") ? sheet.name.slice("talk ".length) : undefined);

    this.#offer = sheet.name || plaza.goal || this.doors.busy ? undefined : this.#nearby();
    const label = this.#offer?.label ?? "";
    if (label === this.#button.textContent) return;
    if (!label && document.activeElement === this.#button) byId("world").focus();
    this.#button.textContent = label;
    this.#button.hidden = !label;
  }

  #open(thing: Readable): void {
    const { plaza } = this.page;
    const { you } = plaza;
    this.cancel();
    if (distance(you, thing) > 0) plaza.face(lookAt([you.x, you.y], [thing.x, thing.y]));
    this.#reading.open(thing);
  }

  #chase(person: Figure): void {
    const you = this.#figures[0];
    if (distance(you, person) <= REACH && !you.moving) return;
    void this.page.plaza.walkTo(Math.round(person.x), Math.round(person.y), { run: person.moving });
  }

  #pursue(person: Figure, you: Figure): void {
    const { plaza } = this.page;
    const near = distance(you, person) <= REACH;
    if (!near && plaza.goal) return;
    // They may have walked on, or may stand where no path leads.
    if (!near && this.#approach && this.#approach.chases++ < CHASES_MAX) return this.#chase(person);
    this.cancel();
    plaza.stop();
    plaza.face(lookAt([you.x, you.y], [person.x, person.y]));
    openTalk(this.page, person);
  }

  #nearby(): Offer | undefined {
    const { plaza } = this.page;
    const [you, ...others] = this.#figures;
    const atDoor = you && this.doors.offer();
    if (!you || atDoor) return atDoor;

    // Whatever you face comes before something a little nearer.
    const cost = (other: Point): number =>
      distance(you, other) + (lookAt([you.x, you.y], [other.x, other.y]) === you.facing ? 0 : 1);
    const people = others.filter((other) => other.kind !== "echo" && distance(you, other) <= REACH);
    const things = readables(plaza).filter((thing) => distance(you, thing) <= READING_REACH);
    const [best] = [...people, ...things].sort((a, b) => cost(a) - cost(b));
    if (!best) return undefined;
    if (!("kind" in best)) return { label: labelOf(plaza, best), act: () => this.read(best) };
    const verb = best.kind === "townsperson" ? "Talk to" : "Meet";
    return { label: `${verb} ${nameOf(best)}`, act: () => this.meet(best.id) };
  }
}
