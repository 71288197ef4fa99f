import { type Facing, type Figure, lookAt, nameOf } from "../../sdk/src/index.js";
import type { Page } from "./page.js";
import { openCollector } from "./ui/collector.js";
import { byId, titled } from "./ui/dom.js";
import { openTalk } from "./ui/talk.js";

/** In tiles. It reaches across a counter. */
const REACH = 2.3;
const CHASES_MAX = 6;

export const distance = (a: Figure, b: Figure): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Meeting people and doors: what the action button offers, and walking up to a townsperson to talk. */
export class Encounters {
  readonly #button = byId("action");
  #offer: { label: string; act: () => void } | undefined;
  #figures: readonly Figure[] = [];
  #approach: { id: string; chases: number } | undefined;

  constructor(private readonly page: Page) {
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

  cancel(): void {
    this.#approach = undefined;
  }

  /** A townsperson who stands still turns to whoever talks to them, on that device alone. */
  facing(figure: Figure): Facing {
    const [you] = this.#figures;
    if (figure.moving || this.page.sheet.name !== `talk ${figure.id}`) return figure.facing;
    return lookAt([figure.x, figure.y], [you.x, you.y]);
  }

  update(figures: readonly Figure[]): void {
    this.#figures = figures;
    if (this.#approach) {
      const person = figures.find(({ id }) => id === this.#approach?.id);
      if (person) this.#pursue(person, figures[0]);
      else this.cancel();
    }
    this.#offer = this.page.sheet.name || this.page.plaza.goal ? undefined : this.#nearby();
    const label = this.#offer?.label ?? "";
    if (label === this.#button.textContent) return;
    if (!label && document.activeElement === this.#button) byId("world").focus();
    this.#button.textContent = label;
    this.#button.hidden = !label;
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

  #nearby(): { label: string; act: () => void } | undefined {
    const { plaza } = this.page;
    const [you, ...others] = this.#figures;
    if (!you) return undefined;
    const door = plaza.door;
    if (door) return { label: `Step inside: ${titled(door.name)}`, act: () => void plaza.goInside() };

    // Whoever you face comes before someone a little nearer.
    const cost = (other: Figure): number =>
      distance(you, other) + (lookAt([you.x, you.y], [other.x, other.y]) === you.facing ? 0 : 1);
    const near = others.filter((other) => other.kind !== "echo" && distance(you, other) <= REACH);
    const [best] = near.sort((a, b) => cost(a) - cost(b));
    const verb = best?.kind === "townsperson" ? "Talk to" : "Meet";
    return best && { label: `${verb} ${nameOf(best)}`, act: () => this.meet(best.id) };
  }
}
