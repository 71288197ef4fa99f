import type { Doors } from "./doors.js";
import type { Point } from "./draw/scene";
import type { Encounters } from "./encounters.js";
import type { Page } from "./page.js";
import { readableAt } from "./readables.js";
import { byId } from "./ui/dom.js";
import type { Tags } from "./ui/tags.js";

const DOUBLE_TAP_MS = 350;
/** Held for this long, a press leads you along, and it is aimed again as often. */
const LEAD_MS = 250;

/** Taps and clicks on the town. */
export class Pointer {
  hovered: string | null = null;
  readonly #world = byId("world");
  #at: Point | undefined;
  #press: { aimedAt: number; run: boolean } | undefined;
  /** What a click does, if the last press was on a figure or on something to read. */
  #pressed: (() => void) | undefined;
  #tappedAt = -Infinity;

  constructor(
    private readonly page: Page,
    private readonly encounters: Encounters,
    private readonly doors: Doors,
    readonly tags?: Tags,
  ) {
    this.#world.addEventListener("pointerdown", (event) => this.#down(event));
    this.#world.addEventListener("pointermove", (event) => (this.#at = { x: event.clientX, y: event.clientY }));
    this.#world.addEventListener("pointerleave", () => (this.#at = undefined));
    for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => (this.#press = undefined));
    this.#world.addEventListener("contextmenu", (event) => event.preventDefault());
    // Opening a panel on the press would let the same tap's click land on one of its buttons.
    this.#world.addEventListener("click", () => this.#pressed?.());
  }

  update(now: number): void {
    this.hovered = this.#figure();
    this.#world.classList.toggle("pointing", this.#target() !== undefined);
    // A press ends with its map.
    if (this.doors.busy) this.#press = undefined;
    if (this.#press && now - this.#press.aimedAt >= LEAD_MS) this.#walk(now, this.#press.run);
  }

  #figure(): string | null {
    return this.#at ? this.page.art.figureAt(this.#at.x, this.#at.y, this.page.plaza.you.id) : null;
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
    this.#at = { x: event.clientX, y: event.clientY };
    this.#pressed = this.doors.busy ? undefined : this.#target();
    if (this.#pressed || this.doors.busy) return;
    const now = performance.now();
    this.page.sheet.close();
    this.encounters.cancel();
    this.#walk(now, event.shiftKey || now - this.#tappedAt < DOUBLE_TAP_MS);
    this.#tappedAt = now;
    // A tap on the door that you stand on takes no step.
    if (!this.page.plaza.goal) this.doors.knock();
  }

  #walk(now: number, run: boolean): void {
    this.#press = { aimedAt: now, run };
    this.doors.byHand = true;
    if (this.#at) void this.page.plaza.walkTo(...this.page.art.toTile(this.#at.x, this.#at.y), { run });
  }
}
