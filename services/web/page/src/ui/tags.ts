import type { Figure } from "../../../sdk/src/index.js";
import { type Box, overlaps } from "../draw/box";
import type { Page } from "../page.js";
import { el } from "./dom.js";
import { Label } from "./label.js";
import { makeWay, MARGIN, TAIL, within } from "./placing.js";

/** Names show within this many tiles of you, and on whoever speaks or is pointed at. */
const NAME_REACH = 4;
/** A name that shows counts as this much nearer, so that names do not flicker in a crowd. */
const STICKY = 1;

/** Name plates and speech bubbles. A plate is a button, so Tab reaches everyone in view. */
export class Tags {
  readonly #plates = new Map<string, Label>();
  readonly #bubbles = new Map<string, Label>();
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
      el(
        "p",
        { className: `bubble ${kind}`, dir: "auto", ariaHidden: "true" },
        speech?.line.text,
        el("span", { className: "tail" }),
      ),
    );

    const screen = { x: 0, y: 0, ...view };
    const taken: Box[] = [];
    for (const speaker of speakers.sort((a, b) => (b.speech?.since ?? 0) - (a.speech?.since ?? 0))) {
      const bubble = this.#bubbles.get(bubbleKey(speaker));
      if (bubble) this.#placeBubble(bubble, speaker, screen, taken);
    }

    // Plates that would cover one another are given to the nearest, and none covers your face.
    const [you] = people;
    const yours = you && this.#body(you);
    const away = ({ id, x, y, speech }: Figure): number =>
      id === hovered ? -9 : speech ? -8 : Math.hypot(x - you.x, y - you.y) - (this.#plates.get(id)?.shown ? STICKY : 0);
    const nearestFirst = people.map((figure) => ({ figure, tiles: away(figure) })).sort((a, b) => a.tiles - b.tiles);
    for (const { figure, tiles } of nearestFirst) {
      const plate = this.#plates.get(figure.id);
      const feet = this.page.art.feetToScreen(figure.id);
      if (!plate?.size || !feet || !overlaps({ ...feet, width: 0, height: plate.size.height }, screen)) {
        plate?.put("away");
        continue;
      }
      const box = within({ x: feet.x - plate.size.width / 2, y: feet.y + MARGIN, ...plate.size }, screen);
      const inTheWay = figure !== you && figure.id !== hovered && yours && overlaps(box, yours);
      const shown = tiles <= NAME_REACH && !inTheWay && !taken.some((other) => overlaps(box, other));
      if (shown) taken.push(box);
      plate.put(shown ? "shown" : "faint", box);
    }
  }

  #body({ id }: Figure): Box | null {
    const feet = this.page.art.feetToScreen(id);
    const tile = this.page.art.tilePixels;
    return feet && { x: feet.x - tile / 3, y: feet.y - 1.4 * tile, width: tile / 1.5, height: tile };
  }

  #plate({ id, kind, handle }: Figure): HTMLElement {
    if (kind === "you") return el("span", { className: "plate you" }, handle);
    const ariaLabel = `${kind === "townsperson" ? "Talk to" : "Meet"} ${handle}`;
    return el("button", { className: `plate ${kind}`, ariaLabel, onclick: () => this.meet(id) }, handle);
  }

  #placeBubble(bubble: Label, speaker: Figure, screen: Box, taken: Box[]): void {
    const head = this.page.art.toScreen(speaker.id);
    if (!head || !bubble.size || !overlaps({ ...head, width: 0, height: this.page.art.tilePixels }, screen))
      return bubble.put("away");
    const { width, height } = bubble.size;
    const box = within({ x: head.x - width / 2, y: head.y - height - TAIL, width, height }, screen);
    const place = makeWay(box, head.x, taken, screen);
    if (!place) return bubble.put("away");
    taken.push(place);
    bubble.point(Math.max(TAIL, Math.min(width - TAIL, head.x - place.x)), box.y - place.y);
    bubble.put("shown", place);
  }

  #keep(
    labels: Map<string, Label>,
    figures: Figure[],
    keyOf: (figure: Figure) => string,
    make: (figure: Figure) => HTMLElement,
  ): void {
    const wanted = new Map(figures.map((figure) => [keyOf(figure), figure]));
    for (const [key, label] of labels) {
      if (wanted.has(key)) continue;
      label.remove();
      labels.delete(key);
    }
    for (const [key, figure] of wanted) if (!labels.has(key)) labels.set(key, new Label(make(figure)));
  }
}
