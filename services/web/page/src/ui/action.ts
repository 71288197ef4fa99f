import { type Box, overlaps } from "../draw/box";
import type { Point } from "../draw/scene";
import type { Offer, Page } from "../page.js";
import { language, plain } from "../words/words.js";
import { byId, fill } from "./dom.js";

/** In CSS pixels. The foot's margin clears the privacy link. */
const SIDE = 8;
const FOOT = 26;
const ROWS = 6;

type Size = Pick<Box, "width" | "height">;

/** From the foot of the town upward: the middle, then either side. */
function placesFor({ width, height }: Size, view: Size): Box[] {
  const sides = [view.width - width - SIDE, SIDE];
  const across = [(view.width - width) / 2, ...(language.dir === "rtl" ? sides.reverse() : sides)];
  const rows = Array.from({ length: ROWS }, (_, row) => row + 1);
  return rows.flatMap((row) => across.map((x) => ({ x, y: view.height - FOOT - row * height, width, height })));
}

/** The button that does what E does. It stays put, unless it would lie over you or a door. */
export class ActionButton {
  readonly #element = byId("action") as HTMLButtonElement;
  #offer: Offer | undefined;
  #label = "";
  #size: Size | undefined;
  #place = 0;
  #transform = "";

  constructor(private readonly page: Page) {
    this.#element.addEventListener("click", () => this.act());
    new ResizeObserver(() => {
      const { offsetWidth: width, offsetHeight: height } = this.#element;
      this.#size = width > 0 ? { width, height } : undefined;
    }).observe(this.#element);
  }

  act(): void {
    this.#offer?.act?.();
  }

  show(offer: Offer | undefined): void {
    this.#offer = offer;
    const label = offer ? plain(offer.label) : "";
    if (label === this.#label) return;
    this.#label = label;
    if (!offer?.act && document.activeElement === this.#element) byId("world").focus();
    fill(this.#element, offer && [offer.label]);
    this.#element.hidden = !offer;
    this.#element.disabled = !offer?.act;
    if (!offer) this.#place = 0;
  }

  /** After the town is drawn. */
  place(you: Point, view: Size): void {
    const { plaza, art } = this.page;
    this.#element.classList.toggle("placed", this.#size !== undefined);
    if (!this.#size) return;
    const tile = art.tilePixels;
    const clear = [you, ...plaza.map.doors].map((thing): Box => {
      const { x, y } = art.tileToScreen(thing.x, thing.y);
      return { x: x - tile / 2, y: y - tile, width: tile, height: 1.5 * tile };
    });
    const free = (box: Box): boolean => !clear.some((other) => overlaps(box, other));
    const places = placesFor(this.#size, view);
    if (!free(places[this.#place])) this.#place = Math.max(0, places.findIndex(free));
    const { x, y } = places[this.#place];
    const transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
    if (transform !== this.#transform) this.#element.style.transform = this.#transform = transform;
  }
}
