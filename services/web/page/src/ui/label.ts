import { byId } from "./dom.js";
import type { Place } from "./placing.js";

type Styler = (name: string, value: string) => void;

/** A tail stays this far in from its label's corners. */
const TAIL_INSET = 8;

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
  /** Undefined unless it is shown. */
  place: Place | undefined;
  readonly #observer = new ResizeObserver(([entry]) => this.#measure(entry));
  readonly #tail = document.createElement("span");
  readonly #styleTail = styler(this.#tail);
  readonly #style: Styler;
  #textWidth: number | undefined;
  #along = 0;
  #state = "";

  constructor(readonly element: HTMLElement) {
    this.#style = styler(element);
    this.#tail.className = "tail";
    this.hide("away");
    element.append(this.#tail);
    byId("tags").append(element);
    this.#observer.observe(element);
  }

  /** After the typeface or the screen has changed. */
  remeasure(): void {
    this.size = this.place = this.#textWidth = undefined;
    this.#style("width", "");
    this.#observer.disconnect();
    this.#observer.observe(this.element);
  }

  /** Its tail points at `figureX`. */
  show(place: Place, figureX: number): void {
    const { x, y, width, height, side, stem } = place;
    const along = Math.round(Math.max(TAIL_INSET, Math.min(width - TAIL_INSET, figureX - x)));
    const last = this.place;
    this.place = place;
    this.#become("shown");
    if (last?.width !== width) this.#style("width", `${this.#textWidth}px`);
    if (last?.x !== x || last.y !== y) this.#style("transform", `translate(${Math.round(x)}px, ${Math.round(y)}px)`);
    if (last?.stem !== stem) this.#style("--stem", `${Math.round(stem)}`);
    if (last?.side === side && last.height === height && along === this.#along) return;
    this.#along = along;
    const turn = side === "above" ? `${height}px)` : "0) scaleY(-1)";
    this.#styleTail("transform", `translate(${along}px, ${turn}`);
  }

  /** `faint` is unseen but can still take the focus; `away` is off the screen. */
  hide(state: "faint" | "away"): void {
    this.place = undefined;
    this.#become(state);
  }

  remove(): void {
    if (document.activeElement === this.element) byId("world").focus();
    this.#observer.disconnect();
    this.element.remove();
  }

  #become(state: string): void {
    if (state !== this.#state) this.element.dataset.state = this.#state = state;
  }

  /** Wrapped text leaves its box as wide as it may be, so the box is pulled in. It may then wrap anew and grow. */
  #measure({ contentRect }: ResizeObserverEntry): void {
    const { offsetWidth, offsetHeight, firstChild } = this.element;
    if (offsetWidth === 0) return;
    if (this.#textWidth === undefined) {
      const text = new Range();
      text.selectNodeContents(firstChild ?? this.element);
      this.#textWidth = Math.ceil(Math.min(contentRect.width, text.getBoundingClientRect().width));
    }
    this.size = { width: Math.round(offsetWidth - contentRect.width) + this.#textWidth, height: offsetHeight };
  }
}
