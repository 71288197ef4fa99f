import type { Box } from "../draw/box";
import { byId } from "./dom.js";

/** An element that follows a figure. It writes to the DOM only what has changed, and never forces a layout. */
export class Label {
  /** Known from the frame after the one that made it. */
  size: { width: number; height: number } | undefined;
  readonly #observer = new ResizeObserver(([entry]) => this.#measure(entry));
  readonly #tail: HTMLElement | undefined;
  /** As last written. */
  readonly #written = { width: NaN, x: NaN, y: NaN, tail: NaN, stem: 0 };
  #textWidth = 0;
  #state = "";

  constructor(private readonly element: HTMLElement) {
    this.#tail = element.querySelector<HTMLElement>(".tail") ?? undefined;
    this.put("away");
    byId("tags").append(element);
    this.#observer.observe(element);
  }

  get shown(): boolean {
    return this.#state === "shown";
  }

  /** After the typeface or the screen has changed. */
  remeasure(): void {
    this.size = undefined;
    this.#written.width = NaN;
    this.element.style.width = "";
    this.#observer.disconnect();
    this.#observer.observe(this.element);
  }

  /** Puts a bubble's tail this far from its left, on a stem of this length. */
  point(tail: number, stem: number): void {
    if (!this.#tail) return;
    const written = this.#written;
    [tail, stem] = [Math.round(tail), Math.round(stem)];
    if (tail !== written.tail) this.#tail.style.transform = `translateX(${(written.tail = tail)}px)`;
    if (stem !== written.stem) this.#tail.style.setProperty("--stem", `${(written.stem = stem)}`);
  }

  /** `faint` is unseen but can still take the focus; `away` is off the screen. */
  put(state: "shown" | "faint" | "away", box?: Box): void {
    if (state !== this.#state) this.element.dataset.state = this.#state = state;
    if (!box || (state === "faint" && document.activeElement !== this.element)) return;
    const { style } = this.element;
    const written = this.#written;
    const [x, y] = [Math.round(box.x), Math.round(box.y)];
    if (this.#textWidth !== written.width) style.width = `${(written.width = this.#textWidth)}px`;
    if (x !== written.x || y !== written.y) style.transform = `translate(${(written.x = x)}px, ${(written.y = y)}px)`;
  }

  remove(): void {
    if (document.activeElement === this.element) byId("world").focus();
    this.#observer.disconnect();
    this.element.remove();
  }

  /** Wrapped text leaves its box as wide as it may be, so the box is pulled in to the text. */
  #measure({ borderBoxSize: [outer], contentRect }: ResizeObserverEntry): void {
    const text = new Range();
    text.selectNodeContents(this.element.firstChild ?? this.element);
    this.#textWidth = Math.ceil(text.getBoundingClientRect().width);
    this.size = { width: outer.inlineSize - contentRect.width + this.#textWidth, height: outer.blockSize };
    this.#observer.disconnect();
  }
}
