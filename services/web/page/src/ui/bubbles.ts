import type { CardFace, Figure } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { foreign, fromTown } from "../words/town.js";
import { cardPicture } from "./cards.js";
import { type Child, el } from "./dom.js";
import type { LabelLayout } from "./label-layout.js";
import { Label } from "./label.js";
import type { Manner } from "./placing.js";

const MANNER: Manner = { sides: ["above", "below"], gap: 10, hold: 10, reach: 64 };
/** Of the town's area. The first few are shown whatever they take. */
const SHARE = 0.07;
const FEWEST = 3;
/** In tiles. Speech from this near comes before newer speech from farther off. */
const EARSHOT = 3;

/** What is over someone's head: their words, or one of the game's own cards. */
interface Bubble {
  key: string;
  since: number;
  figure: Figure;
  content(): Child;
}

export class Bubbles {
  readonly labels = new Map<string, Label>();
  /** By item, for the cards that are held up now. Undefined until the host has answered. */
  readonly #faces = new Map<string, CardFace | undefined>();

  constructor(private readonly page: Page) {}

  place(people: readonly Figure[], you: Figure | undefined, layout: LabelLayout): void {
    this.#learnFaces(people);
    const bubbles = people
      .filter(({ speech, card }) => speech ?? card)
      .flatMap((figure) => this.#bubbleOf(figure) ?? []);
    for (const [key, label] of this.labels) {
      if (bubbles.some((bubble) => bubble.key === key)) continue;
      label.remove();
      this.labels.delete(key);
    }
    for (const { key, figure, content } of bubbles) {
      if (this.labels.has(key)) continue;
      this.labels.set(key, new Label(el("p", { className: `bubble ${figure.kind}`, ariaHidden: "true" }, content())));
    }

    const circle = ({ figure }: Bubble): number =>
      figure === you ? 0 : you && Math.hypot(figure.x - you.x, figure.y - you.y) <= EARSHOT ? 1 : 2;
    let [count, room] = [0, layout.view.width * layout.view.height * SHARE];
    for (const { key, figure } of bubbles.sort((a, b) => circle(a) - circle(b) || b.since - a.since)) {
      const label = this.labels.get(key);
      const anchor = room > 0 || count < FEWEST ? layout.anchor(figure) : undefined;
      const place = label && anchor && layout.put(label, anchor, MANNER);
      if (place) {
        count++;
        room -= place.width * place.height;
        layout.keepClear(anchor);
      } else label?.hide("away");
    }
  }

  #learnFaces(people: readonly Figure[]): void {
    const items = people.map(({ card }) => card?.item).filter((item) => item !== undefined);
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
          el("span", { className: "name" }, foreign(face.name)),
        );
      return { key: `${id} card ${card.since}`, since: card.since, figure, content };
    }
    if (!speech || this.page.sheet.name === `talk ${id}`) return undefined;
    return {
      key: `${id} ${speech.since}`,
      since: speech.since,
      figure,
      content: () => fromTown(this.page.plaza.town, speech.line.text),
    };
  }
}
