import { type CardFace, type Figure, nameOf } from "../../../sdk/src/index.js";
import { type Box, overlaps } from "../draw/box";
import type { Page } from "../page.js";
import { cardPicture } from "./cards.js";
import { el } from "./dom.js";
import { Label } from "./label.js";
import { makeWay, MARGIN, TAIL, within } from "./placing.js";

/** Names show within this many tiles of you, and on whoever speaks or is pointed at. */
const NAME_REACH = 4;
/** A name that shows counts as this much nearer, so that names do not flicker in a crowd. */
const STICKY = 1;

const plateKey = (figure: Figure): string => `${figure.id} ${nameOf(figure)}`;

/** What is over someone's head: their words, or one of the game's own cards. */
interface Bubble {
  key: string;
  since: number;
  figure: Figure;
  content(): Node | string;
}

/** Name plates and speech bubbles. A plate is a button, so Tab reaches everyone in view. */
export class Tags {
  readonly #plates = new Map<string, Label>();
  readonly #bubbles = new Map<string, Label>();
  /** By item, for the cards that are held up now. Undefined until the host has answered. */
  readonly #faces = new Map<string, CardFace | undefined>();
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
    this.#learnFaces(people);
    const bubbles = people.flatMap((figure) => this.#bubbleOf(figure) ?? []);
    this.#keep(this.#plates, people, plateKey, (figure) => this.#plate(figure));
    this.#keep(
      this.#bubbles,
      bubbles,
      ({ key }) => key,
      ({ figure, content }) =>
        el(
          "p",
          { className: `bubble ${figure.kind}`, dir: "auto", ariaHidden: "true" },
          content(),
          el("span", { className: "tail" }),
        ),
    );

    const screen = { x: 0, y: 0, ...view };
    const taken: Box[] = [];
    for (const { key, figure } of bubbles.sort((a, b) => b.since - a.since)) {
      const bubble = this.#bubbles.get(key);
      if (bubble) this.#placeBubble(bubble, figure, screen, taken);
    }

    // Plates that would cover one another are given to the nearest, and none covers your face.
    const [you] = people;
    const yours = you && this.#body(you);
    const away = (figure: Figure): number => {
      const sticky = this.#plates.get(plateKey(figure))?.shown ? STICKY : 0;
      return figure.id === hovered ? -9 : figure.speech ? -8 : Math.hypot(figure.x - you.x, figure.y - you.y) - sticky;
    };
    const nearestFirst = people.map((figure) => ({ figure, tiles: away(figure) })).sort((a, b) => a.tiles - b.tiles);
    for (const { figure, tiles } of nearestFirst) {
      const plate = this.#plates.get(plateKey(figure));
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

  #learnFaces(people: Figure[]): void {
    const items = people.flatMap(({ card }) => card?.item ?? []);
    for (const item of this.#faces.keys()) if (!items.includes(item)) this.#faces.delete(item);
    for (const item of items) {
      if (this.#faces.has(item)) continue;
      this.#faces.set(item, undefined);
      void this.page.plaza.describe(item).then((face) => this.#faces.set(item, face));
    }
  }

  #bubbleOf(figure: Figure): Bubble | undefined {
    const { id, speech, card } = figure;
    const face = card?.item === undefined ? undefined : this.#faces.get(card.item);
    if (card && face && card.since >= (speech?.since ?? 0)) {
      const content = (): Node =>
        el(
          "span",
          { className: "held" },
          cardPicture(this.page, card.name, face),
          el("span", { className: "name" }, face.name),
        );
      return { key: `${id} card ${card.since}`, since: card.since, figure, content };
    }
    if (!speech || this.page.sheet.name === `talk ${id}`) return undefined;
    return { key: `${id} ${speech.since}`, since: speech.since, figure, content: () => speech.line.text };
  }

  #body({ id }: Figure): Box | null {
    const feet = this.page.art.feetToScreen(id);
    const tile = this.page.art.tilePixels;
    return feet && { x: feet.x - tile / 3, y: feet.y - 1.4 * tile, width: tile / 1.5, height: tile };
  }

  #plate(figure: Figure): HTMLElement {
    const { id, kind } = figure;
    const name = nameOf(figure);
    if (kind === "you") return el("span", { className: "plate you" }, name);
    const ariaLabel = `${kind === "townsperson" ? "Talk to" : "Meet"} ${name}`;
    return el("button", { className: `plate ${kind}`, ariaLabel, onclick: () => this.meet(id) }, name);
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

  #keep<T>(
    labels: Map<string, Label>,
    things: T[],
    keyOf: (thing: T) => string,
    make: (thing: T) => HTMLElement,
  ): void {
    const wanted = new Map(things.map((thing) => [keyOf(thing), thing]));
    for (const [key, label] of labels) {
      if (wanted.has(key)) continue;
      label.remove();
      labels.delete(key);
    }
    for (const [key, thing] of wanted) if (!labels.has(key)) labels.set(key, new Label(make(thing)));
  }
}
