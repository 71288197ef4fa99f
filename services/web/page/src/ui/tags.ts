import type { Figure } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { byId, el } from "./dom.js";

/** Names show within this many tiles of you, and on whoever speaks or is pointed at. */
const NAME_REACH = 4.5;
const MARGIN = 6;
const TAIL = 10;
/** A bubble gives way to a newer one by rising, but not so far that it loses its speaker. */
const RISE_MAX = 90;

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** An element that follows a figure. It touches the DOM only when something has changed. */
class Label {
  #size: { width: number; height: number } | undefined;
  #place = "";
  #state = "";

  constructor(readonly element: HTMLElement) {
    byId("tags").append(element);
  }

  get size(): { width: number; height: number } {
    return (this.#size ??= { width: this.element.offsetWidth, height: this.element.offsetHeight });
  }

  remeasure(): void {
    this.#size = undefined;
  }

  /** `faint` is unseen but can still take the focus; `away` is off the screen. */
  put(state: "shown" | "faint" | "away", box?: Box): void {
    if (state !== this.#state) this.element.dataset.state = this.#state = state;
    if (!box || (state === "faint" && document.activeElement !== this.element)) return;
    const place = `translate(${Math.round(box.x)}px, ${Math.round(box.y)}px)`;
    if (place !== this.#place) this.element.style.transform = this.#place = place;
  }
}

/** Name plates and speech bubbles. A plate is a button, so Tab reaches everyone in view. */
export class Tags {
  readonly #plates = new Map<string, Label>();
  readonly #bubbles = new Map<string, Label & { tail?: number }>();
  #width = 0;

  constructor(
    private readonly page: Page,
    private readonly meet: (id: string) => void,
  ) {
    document.fonts.addEventListener("loadingdone", () => (this.#width = 0));
  }

  update(figures: readonly Figure[], view: { width: number; height: number }, hovered: string | null): void {
    if (view.width !== this.#width)
      for (const label of [...this.#plates.values(), ...this.#bubbles.values()]) label.remeasure();
    this.#width = view.width;
    const people = figures.filter(({ kind }) => kind !== "echo");
    const speakers = people.filter(({ speech, id }) => speech && this.page.sheet.name !== `talk ${id}`);
    const bubbleKey = ({ id, speech }: Figure): string => `${id} ${speech?.since}`;
    this.#keep(
      this.#plates,
      people,
      ({ id }) => id,
      (figure) => this.#plate(figure),
    );
    this.#keep(this.#bubbles, speakers, bubbleKey, ({ kind, speech }) =>
      el("p", { className: `bubble ${kind}`, dir: "auto", ariaHidden: "true" }, speech?.line.text),
    );

    const screen = { x: 0, y: 0, ...view };
    const taken: Box[] = [];
    for (const speaker of speakers.sort((a, b) => (b.speech?.since ?? 0) - (a.speech?.since ?? 0))) {
      const bubble = this.#bubbles.get(bubbleKey(speaker));
      if (bubble) this.#placeBubble(bubble, speaker, screen, taken);
    }

    // Plates that would cover one another are given to the nearest.
    const [you] = people;
    const away = ({ id, x, y, speech }: Figure): number =>
      id === hovered ? -2 : speech ? -1 : id === you.id ? NAME_REACH : Math.hypot(x - you.x, y - you.y);
    for (const figure of people.sort((a, b) => away(a) - away(b))) {
      const plate = this.#plates.get(figure.id);
      const feet = this.page.art.feetToScreen(figure.id);
      if (!plate || !feet || !overlap({ ...feet, width: 0, height: plate.size.height }, screen)) {
        plate?.put("away");
        continue;
      }
      const box = within({ x: feet.x - plate.size.width / 2, y: feet.y + MARGIN, ...plate.size }, screen);
      const wanted = away(figure) <= NAME_REACH && !(figure === you && you.moving && !you.speech);
      const shown = wanted && !taken.some((other) => overlap(box, other));
      if (shown) taken.push(box);
      plate.put(shown ? "shown" : "faint", box);
    }
  }

  #plate({ id, kind, handle }: Figure): HTMLElement {
    if (kind === "you") return el("span", { className: "plate you" }, handle);
    const ariaLabel = `${kind === "townsperson" ? "Talk to" : "Meet"} ${handle}`;
    return el("button", { className: `plate ${kind}`, ariaLabel, onclick: () => this.meet(id) }, handle);
  }

  #placeBubble(bubble: Label & { tail?: number }, speaker: Figure, screen: Box, taken: Box[]): void {
    const head = this.page.art.toScreen(speaker.id);
    if (!head || !overlap({ ...head, width: 0, height: this.page.art.tilePixels }, screen)) return bubble.put("away");
    const { width, height } = bubble.size;
    const box = within({ x: head.x - width / 2, y: head.y - height - TAIL, width, height }, screen);
    const lowest = box.y;
    for (let other; (other = taken.find((other) => overlap(box, other)));) box.y = other.y - height - MARGIN;
    if (lowest - box.y > RISE_MAX || box.y < 0) return bubble.put("away");
    taken.push(box);
    const tail = Math.round(Math.max(TAIL, Math.min(width - TAIL, head.x - box.x)));
    if (tail !== bubble.tail) bubble.element.style.setProperty("--tail", `${(bubble.tail = tail)}px`);
    bubble.put("shown", box);
  }

  #keep(
    labels: Map<string, Label>,
    figures: Figure[],
    keyOf: (figure: Figure) => string,
    make: (figure: Figure) => HTMLElement,
  ): void {
    const wanted = new Map(figures.map((figure) => [keyOf(figure), figure]));
    for (const [key, { element }] of labels) {
      if (wanted.has(key)) continue;
      if (document.activeElement === element) byId("world").focus();
      element.remove();
      labels.delete(key);
    }
    for (const [key, figure] of wanted) if (!labels.has(key)) labels.set(key, new Label(make(figure)));
  }
}

function within(box: Box, screen: Box): Box {
  const x = Math.max(MARGIN, Math.min(screen.width - box.width - MARGIN, box.x));
  return { ...box, x, y: Math.max(MARGIN, Math.min(screen.height - box.height, box.y)) };
}
