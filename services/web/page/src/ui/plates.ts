import type { Figure } from "../../../sdk/src/index.js";
import type { Box } from "../draw/box";
import type { Point } from "../draw/scene";
import type { Page } from "../page.js";
import { named } from "../words/town.js";
import { t } from "../words/words.js";
import { el } from "./dom.js";
import type { LabelLayout } from "./label-layout.js";
import { Label } from "./label.js";
import { distanceTo, type Manner } from "./placing.js";

const MANNER: Manner = { sides: ["below", "above"], gap: 8, hold: 8, reach: 48 };
/** In a throng, a name on a stem could be anyone's. */
const THRONG = 5;
const CLOSE: Manner = { ...MANNER, reach: 6 };
/** Names show within this many tiles of you, and on whoever speaks or is pointed at. */
const NAME_REACH = 4;
/** A name that shows counts as this much nearer, and one that has lost its place waits, so that none flickers. */
const STICKY = 1;
const REST_MS = 600;
/** The rank of a name that is pointed at or has the focus. */
const PICKED = -9;
/** Of the town's area, for others' names. The nearest few get one whatever it takes. */
const SHARE = 0.025;
const FEWEST = 3;
/** A finger is aimed at where a name was a moment ago. */
const TRAIL_MS = 300;

class Plate extends Label {
  /** The lower, the sooner it gets a place. */
  rank = 0;
  restsUntil = 0;
  /** The number of the last frame that its figure was in. */
  seen = 0;
  readonly trail: { box: Box; at: number }[] = [];

  constructor(
    public figure: Figure,
    element: HTMLElement,
  ) {
    super(element);
  }
}

/** Names. A plate is a button, so Tab reaches everyone in view. */
export class Plates {
  readonly labels = new Map<string, Plate>();
  #frame = 0;

  constructor(
    private readonly page: Page,
    private readonly meet: (id: string) => void,
  ) {}

  /** Gives each of these people a plate, and nobody else. */
  keep(people: readonly Figure[]): void {
    this.#frame++;
    for (const figure of people) {
      let plate = this.labels.get(figure.id);
      if (plate?.figure.handle !== figure.handle || plate.figure.namesake !== figure.namesake) {
        plate?.remove();
        this.labels.set(figure.id, (plate = new Plate(figure, this.#element(figure))));
      }
      plate.figure = figure;
      plate.seen = this.#frame;
    }
    if (this.labels.size === people.length) return;
    for (const [id, plate] of this.labels) {
      if (plate.seen === this.#frame) continue;
      plate.remove();
      this.labels.delete(id);
    }
  }

  /** Yours is placed before any other label, and is always shown. */
  placeYours(you: Figure, layout: LabelLayout): void {
    const [plate, anchor] = [this.labels.get(you.id), layout.anchor(you)];
    if (!plate || !anchor || !layout.put(plate, anchor, MANNER, true)) plate?.hide("away");
    if (anchor) layout.keepClear(anchor);
  }

  placeOthers(you: Figure, layout: LabelLayout, hovered: string | null, now: number): void {
    const focused = document.activeElement;
    const wanted: Plate[] = [];
    for (const plate of this.labels.values()) {
      const { figure, trail } = plate;
      if (figure === you) continue;
      while (trail.length > 0 && now - trail[0].at > TRAIL_MS) trail.shift();
      const tiles = Math.hypot(figure.x - you.x, figure.y - you.y) - (plate.place ? STICKY : 0);
      const picked = figure.id === hovered || plate.element === focused;
      plate.rank = picked ? PICKED : figure.speech ? Math.min(tiles, 1) : tiles;
      if (plate.rank <= NAME_REACH) wanted.push(plate);
      else this.#withhold(plate, layout, now);
    }

    const manner = wanted.length > THRONG ? CLOSE : MANNER;
    let [count, room] = [0, layout.view.width * layout.view.height * SHARE];
    for (const plate of wanted.sort((a, b) => a.rank - b.rank)) {
      const picked = plate.rank === PICKED;
      const due = picked || (now >= plate.restsUntil && (room > 0 || count < FEWEST));
      const anchor = due ? layout.anchor(plate.figure) : undefined;
      const place = anchor && layout.put(plate, anchor, manner, picked);
      if (place) {
        count++;
        room -= place.width * place.height;
        plate.trail.push({ box: place, at: now });
      } else this.#withhold(plate, layout, now);
    }
  }

  /** Whose name is within `slop` of a point, or else was a moment ago. */
  at({ x, y }: Point, slop = 0): string | undefined {
    let found: { id: string; distance: number; at: number } | undefined;
    for (const { figure, trail } of this.labels.values()) {
      for (const { box, at } of trail) {
        const distance = distanceTo(box, x, y);
        if (distance > (found?.distance ?? slop) || (distance === found?.distance && at < found.at)) continue;
        found = { id: figure.id, distance, at };
      }
    }
    return found?.id;
  }

  #withhold(plate: Plate, layout: LabelLayout, now: number): void {
    if (plate.place) plate.restsUntil = now + REST_MS;
    plate.hide(layout.anchor(plate.figure) ? "faint" : "away");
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
