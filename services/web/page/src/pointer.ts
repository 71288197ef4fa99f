import type { Doors } from "./doors.js";
import type { Point } from "./draw/scene";
import type { Encounters } from "./encounters.js";
import type { Page } from "./page.js";
import { readableAt } from "./readables.js";
import { byId, byKey } from "./ui/dom.js";
import type { Tags } from "./ui/tags.js";

const DOUBLE_TAP_MS = 350;
/** Held for this long, a press leads you along, and it is aimed again as often. */
const LEAD_MS = 250;
/** In CSS pixels: how far off a name a finger may land. */
const SLOP = 6;

/** Taps and clicks on the town, and on the names over it. */
export class Pointer {
  hovered: string | null = null;
  readonly #world = byId("world");
  #at: Point | undefined;
  #press: { aimedAt: number; run: boolean } | undefined;
  /** What its click does, if the last press was on the town. It is settled at the press, since things move. */
  #pressed: (() => void) | undefined;
  #tappedAt = -Infinity;

  constructor(
    private readonly page: Page,
    private readonly encounters: Encounters,
    private readonly doors: Doors,
    private readonly tags: Tags,
  ) {
    addEventListener("pointerdown", () => (this.#pressed = undefined), true);
    for (const layer of [this.#world, byId("tags")]) {
      layer.addEventListener("pointerdown", (event) => this.#down(event));
      layer.addEventListener("pointermove", (event) => this.#move(event));
      layer.addEventListener("pointerleave", () => (this.#at = undefined));
      layer.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => (this.#press = undefined));
    // Opening a panel on the press would let the same tap's click land on one of its buttons.
    addEventListener("click", (event) => this.#click(event), true);
  }

  update(now: number): void {
    this.hovered = this.#figure();
    this.#world.classList.toggle("pointing", this.#target() !== undefined);
    // A press ends with its map.
    if (this.doors.busy) this.#press = undefined;
    if (this.#press && now - this.#press.aimedAt >= LEAD_MS) this.#walk(now, this.#press.run);
  }

  #move({ clientX, clientY }: PointerEvent): void {
    const { x, y } = this.tags.corner;
    this.#at = { x: clientX - x, y: clientY - y };
  }

  /** A name lies over the figures, but a near miss of one counts for less than a figure. */
  #figure(): string | null {
    const { art, plaza } = this.page;
    const [at, plates] = [this.#at, this.tags.plates];
    if (!at) return null;
    return plates.at(at) ?? art.figureAt(at.x, at.y, plaza.you.id) ?? plates.at(at, SLOP) ?? null;
  }

  #target(): (() => void) | undefined {
    const { plaza, art } = this.page;
    const id = this.#figure();
    if (id !== null) return () => this.encounters.meet(id);
    const thing = this.#at && readableAt(plaza, art.toTile(this.#at.x, this.#at.y));
    return thing && (() => this.encounters.read(thing));
  }

  #down(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#move(event);
    const target = this.doors.busy ? undefined : this.#target();
    this.#pressed = target ?? (() => {});
    if (target || this.doors.busy) return;
    const now = performance.now();
    this.page.sheet.close();
    this.encounters.cancel();
    this.#walk(now, event.shiftKey || now - this.#tappedAt < DOUBLE_TAP_MS);
    this.#tappedAt = now;
    // A tap on the door that you stand on takes no step.
    if (!this.page.plaza.goal) this.doors.knock();
  }

  /** It goes to what was pressed, and not to whatever has since come under the finger. */
  #click(event: MouseEvent): void {
    const pressed = this.#pressed;
    this.#pressed = undefined;
    if (!pressed || byKey(event)) return;
    if (byId("tags").contains(event.target as Node)) event.stopPropagation();
    pressed();
  }

  #walk(now: number, run: boolean): void {
    this.#press = { aimedAt: now, run };
    if (this.#at) void this.page.plaza.walkTo(...this.page.art.toTile(this.#at.x, this.#at.y), { run });
    this.doors.byHand = true;
  }
}
