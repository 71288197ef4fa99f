import type { Box } from "../draw/box";
import { byId } from "./dom.js";

type Styler = (name: string, value: string) => void;

/** Sets an element's styles, and skips a value that it already has. */
function styler({ style }: HTMLElement): Styler {
  const written = new Map<string, string>();
  return (name, value) => {
    if (written.get(name) === value) return;
    written.set(name, value);
    style.setProperty(name, value);
  };
}

/** An element that follows a figure. It writes to the DOM only what has changed, and never forces a layout. */
export class Label {
  /** Known from the frame after the one that made it. */
  size: { width: number; height: number } | undefined;
  readonly #observer = new ResizeObserver(([entry]) => this.#measure(entry));
  readonly #style: Styler;
  readonly #styleTail: Styler | null;
  #textWidth = 0;
  #state = "";

  constructor(private readonly element: HTMLElement) {
    const tail = element.querySelector<HTMLElement>(".tail");
    this.#style = styler(element);
    this.#styleTail = tail && styler(tail);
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
    this.#style("width", "");
    this.#observer.disconnect();
    this.#observer.observe(this.element);
  }

  /** Puts a bubble's tail this far from its left, on a stem of this length. */
  point(tail: number, stem: number): void {
    this.#styleTail?.("transform", `translateX(${Math.round(tail)}px)`);
    this.#styleTail?.("--stem", `${Math.round(stem)}`);
  }

  /** `faint` is unseen but can still take the focus; `away` is off the screen. */
  put(state: "shown" | "faint" | "away", box?: Box): void {
    if (state !== this.#state) this.element.dataset.state = this.#state = state;
    if (!box || (state === "faint" && document.activeElement !== this.element)) return;
    this.#style("width", `${this.#textWidth}px`);
    this.#style("transform", `translate(${Math.round(box.x)}px, ${Math.round(box.y)}px)`);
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
