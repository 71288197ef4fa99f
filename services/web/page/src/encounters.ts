import { type Figure, lookAt } from "../../sdk/src/index.js";
import { Attention, distance, REACH, READING_REACH } from "./attention.js";
import type { Doors } from "./doors.js";
import type { Offer, Page } from "./page.js";
import { type Readable, readables } from "./readables.js";
import { ActionButton } from "./ui/action.js";
import { openCollector } from "./ui/collector.js";
import { labelOf, Reading } from "./ui/reading.js";
import { openTalk } from "./ui/talk.js";
import { named } from "./words/town.js";
import { phrase } from "./words/words.js";

const CHASES_MAX = 6;

/** What the action button offers, and walking up to a townsperson to talk or to a sign to read it. */
export class Encounters {
  readonly action: ActionButton;
  readonly #attention = new Attention();
  readonly #reading: Reading;
  #figures: readonly Figure[] = [];
  #approach: { id: string; chases: number } | undefined;
  #toRead: Readable | undefined;

  constructor(
    private readonly page: Page,
    private readonly doors: Doors,
  ) {
    this.#reading = new Reading(page);
    page.plaza.on("map", () => this.cancel());
    this.action = new ActionButton(page);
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

  update(figures: readonly Figure[], now: number): void {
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

    this.action.show(sheet.name || plaza.goal || this.doors.busy ? undefined : this.#nearby(now));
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

  #nearby(now: number): Offer | undefined {
    const { plaza } = this.page;
    const atDoor = this.#figures.length > 0 && this.doors.offer();
    if (atDoor) return atDoor;
    const target = this.#attention.update(this.#figures, readables(plaza), now);
    if (!target) return undefined;
    if (!("kind" in target)) return { label: labelOf(plaza, target), act: () => this.read(target) };
    const label = phrase(target.kind === "townsperson" ? "talkTo" : "meet", { name: named(plaza.town, target) });
    return { label, act: () => this.meet(target.id) };
  }
}
