import { type Figure, nameOf } from "../../../sdk/src/index.js";
import type { Box } from "../draw/box";
import type { Point } from "../draw/scene";
import type { Page } from "../page.js";
import { named } from "../words/town.js";
import { t } from "../words/words.js";
import { el } from "./dom.js";
import type { LabelLayout } from "./label-layout.js";
import { keepLabels, Label } from "./label.js";
import { distanceTo, type Manner } from "./placing.js";

const MANNER: Manner = { sides: ["below", "above"], gap: 8, hold: 8, reach: 26 };
/** In a throng, a name on a stem could be anyone's. */
const THRONG = 5;
const CLOSE: Manner = { ...MANNER, reach: 6 };
/** Names show within this many tiles of you, and on whoever speaks or is pointed at. */
const NAME_REACH = 4;
/** A name that shows counts as this much nearer, and one that has lost its place waits, so that none flickers. */
const STICKY = 1;
const REST_MS = 600;
/** Of the town's area, for others' names. The nearest few get one whatever it takes. */
const SHARE = 0.025;
const FEWEST = 3;
/** A finger is aimed at where a name was a moment ago, and lands a few pixels off. */
const TRAIL_MS = 300;
const SLOP = 6;

class Plate extends Label {
  restsUntil = 0;
  readonly trail: { box: Box; at: number }[] = [];

  constructor(
    readonly id: string,
    element: HTMLElement,
  ) {
    super(element);
  }
}

const keyOf = (figure: Figure): string => `${figure.id} ${nameOf(figure)}`;

/** Names. A plate is a button, so Tab reaches everyone in view. */
export class Plates {
  readonly labels = new Map<string, Plate>();
  #people: { figure: Figure; plate: Plate }[] = [];

  constructor(
    private readonly page: Page,
    private readonly meet: (id: string) => void,
  ) {}

  /** Yours is placed before any other label, and is always shown. */
  placeYours(people: readonly Figure[], layout: LabelLayout): void {
    const wanted = new Map(people.map((figure) => [keyOf(figure), figure]));
    keepLabels(this.labels, wanted, (figure) => new Plate(figure.id, this.#element(figure)));
    this.#people = [];
    for (const [key, plate] of this.labels) {
      const figure = wanted.get(key);
      if (figure?.kind !== "you") {
        if (figure) this.#people.push({ figure, plate });
        continue;
      }
      const anchor = layout.anchor(figure);
      if (!anchor || !layout.put(plate, anchor, MANNER, true)) plate.hide("away");
      if (anchor) layout.keepClear(anchor);
    }
  }

  placeOthers(you: Figure, layout: LabelLayout, hovered: string | null, now: number): void {
    const focused = document.activeElement;
    const ranked = this.#people.map(({ figure, plate }) => {
      const picked = figure.id === hovered || plate.element === focused;
      const tiles = Math.hypot(figure.x - you.x, figure.y - you.y) - (plate.place ? STICKY : 0);
      return { figure, plate, picked, rank: picked ? -Infinity : figure.speech ? Math.min(tiles, 1) : tiles };
    });
    const manner = ranked.filter(({ rank }) => rank <= NAME_REACH).length > THRONG ? CLOSE : MANNER;
    let [count, room] = [0, layout.view.width * layout.view.height * SHARE];
    for (const { figure, plate, picked, rank } of ranked.sort((a, b) => a.rank - b.rank)) {
      const anchor = layout.anchor(figure);
      const due = picked || (rank <= NAME_REACH && now >= plate.restsUntil && (room > 0 || count < FEWEST));
      const place = anchor && due ? layout.put(plate, anchor, manner, picked) : undefined;
      while (plate.trail.length > 0 && now - plate.trail[0].at > TRAIL_MS) plate.trail.shift();
      if (place) {
        count++;
        room -= place.width * place.height;
        plate.trail.push({ box: place, at: now });
      } else {
        if (plate.place) plate.restsUntil = now + REST_MS;
        plate.hide(anchor ? "faint" : "away");
      }
    }
  }

  /** Whose name is under a point. */
  at({ x, y }: Point): string | undefined {
    return this.#people.find(({ plate }) => plate.place && distanceTo(plate.place, x, y) === 0)?.plate.id;
  }

  /** Whose name is nearly under a point, or was a moment ago. */
  near({ x, y }: Point): string | undefined {
    let [id, least]: [string | undefined, number] = [undefined, SLOP];
    for (const { plate } of this.#people) {
      const distance = Math.min(...plate.trail.map(({ box }) => distanceTo(box, x, y)));
      if (distance < least) [id, least] = [plate.id, distance];
    }
    return id;
  }

  #element(figure: Figure): HTMLElement {
    const { id, kind } = figure;
    const name = named(this.page.plaza.town, figure);
    if (kind === "you") return el("span", { className: "plate you" }, name);
    const ariaLabel = t(kind === "townsperson" ? "talkTo" : "meet", { name });
    // A click that began with a press is the pointer's, and never comes this far.
    return el("button", { className: `plate ${kind}`, ariaLabel, onclick: () => this.meet(id) }, name);
  }
}
