import type { Box } from "../draw/box";
import type { Point } from "../draw/scene";
import { byId } from "./dom.js";

const ANY_CHANGE = { subtree: true, childList: true, characterData: true, attributes: true };

/** Where the elements marked `data-covers` lie over the town. They are measured only just after a layout. */
export class Covers {
  /** From the town's top left corner. */
  boxes: Box[] = [];
  /** That corner, in the window. */
  corner: Point = { x: 0, y: 0 };
  #covers: Element[] = [];
  readonly #world = byId("world");
  readonly #layouts = new ResizeObserver(() => this.#measure());
  readonly #changes = new MutationObserver(() => this.#watch());

  /** `layer` is kept at the town's corner. */
  constructor(private readonly layer: HTMLElement) {
    for (const name of ["animationend", "transitionend"])
      addEventListener(name, ({ target }) => layer.contains(target as Node) || this.#watch());
    this.#watch();
  }

  /** A cover may move without changing size. Observing the town afresh brings a call after the next layout anyway. */
  #watch(): void {
    this.#covers = [...document.querySelectorAll("[data-covers]")];
    // All of the page but the labels, whose every move would make a record.
    for (let inner: Element = this.layer; inner !== document.body && inner.parentElement; inner = inner.parentElement) {
      this.#changes.observe(inner.parentElement, { childList: true, attributes: true });
      for (const part of inner.parentElement.children) if (part !== inner) this.#changes.observe(part, ANY_CHANGE);
    }
    this.#layouts.disconnect();
    for (const element of [this.#world, ...this.#covers]) this.#layouts.observe(element);
  }

  #measure(): void {
    const town = this.#world.getBoundingClientRect();
    this.corner = { x: town.x, y: town.y };
    this.boxes = this.#covers
      .map((cover) => cover.getBoundingClientRect())
      .filter(({ width, height }) => width > 0 && height > 0)
      .map(({ x, y, width, height }) => ({ x: x - town.x, y: y - town.y, width, height }));
    this.layer.style.transform = `translate(${town.x}px, ${town.y}px)`;
  }
}
