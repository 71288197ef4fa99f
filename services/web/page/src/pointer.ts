import type { Point } from "./draw/scene";
import type { Encounters } from "./encounters.js";
import type { Page } from "./page.js";
import { byId } from "./ui/dom.js";

const DOUBLE_TAP_MS = 350;
/** Held for this long, a press leads you along, and it is aimed again as often. */
const LEAD_MS = 250;

/** Taps and clicks on the town. */
export class Pointer {
  hovered: string | null = null;
  readonly #world = byId("world");
  #at: Point | undefined;
  #press: { aimedAt: number; run: boolean } | undefined;
  /** The figure that the last press was on. */
  #pressed: string | null = null;
  #tappedAt = -Infinity;

  constructor(
    private readonly page: Page,
    private readonly encounters: Encounters,
  ) {
    this.#world.addEventListener("pointerdown", (event) => this.#down(event));
    this.#world.addEventListener("pointermove", (event) => (this.#at = { x: event.clientX, y: event.clientY }));
    this.#world.addEventListener("pointerleave", () => (this.#at = undefined));
    for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => (this.#press = undefined));
    this.#world.addEventListener("contextmenu", (event) => event.preventDefault());
    // Opening a panel on the press would let the same tap's click land on one of its buttons.
    this.#world.addEventListener("click", () => this.#pressed && encounters.meet(this.#pressed));
  }

  update(now: number): void {
    const hovered = this.#figure();
    if (hovered !== this.hovered) this.#world.classList.toggle("pointing", hovered !== null);
    this.hovered = hovered;
    if (this.#press && now - this.#press.aimedAt >= LEAD_MS) this.#walk(now, this.#press.run);
  }

  #figure(): string | null {
    return this.#at ? this.page.art.figureAt(this.#at.x, this.#at.y, this.page.plaza.you.id) : null;
  }

  #down(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#at = { x: event.clientX, y: event.clientY };
    this.#pressed = this.#figure();
    if (this.#pressed) return;
    const now = performance.now();
    this.page.sheet.close();
    this.encounters.cancel();
    this.#walk(now, event.shiftKey || now - this.#tappedAt < DOUBLE_TAP_MS);
    this.#tappedAt = now;
  }

  #walk(now: number, run: boolean): void {
    this.#press = { aimedAt: now, run };
    if (this.#at) void this.page.plaza.walkTo(...this.page.art.toTile(this.#at.x, this.#at.y), { run });
  }
}
