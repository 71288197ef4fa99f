import type { Figure } from "../../../sdk/src/index.js";
import type { Point } from "../draw/scene";
import type { Page } from "../page.js";
import { Bubbles } from "./bubbles.js";
import { Covers } from "./covers.js";
import { byId } from "./dom.js";
import { LabelLayout } from "./label-layout.js";
import { Plates } from "./plates.js";

/** The labels over the town. You and your name come first, then speech, then others' names. */
export class Tags {
  readonly plates: Plates;
  readonly #bubbles: Bubbles;
  readonly #covers = new Covers(byId("tags"));
  #width = 0;

  constructor(
    private readonly page: Page,
    meet: (id: string) => void,
  ) {
    this.plates = new Plates(page, meet);
    this.#bubbles = new Bubbles(page);
    document.fonts.addEventListener("loadingdone", () => (this.#width = 0));
  }

  /** The town's top left corner, in the window. */
  get corner(): Point {
    return this.#covers.corner;
  }

  update(figures: readonly Figure[], view: { width: number; height: number }, hovered: string | null): void {
    if (view.width !== this.#width)
      for (const label of [...this.plates.labels.values(), ...this.#bubbles.labels.values()]) label.remeasure();
    this.#width = view.width;
    const people = figures.filter(({ kind }) => kind !== "echo");
    const you = people.find(({ kind }) => kind === "you");
    const layout = new LabelLayout(this.page.art, view, this.#covers.boxes);
    this.plates.keep(people);
    if (you) this.plates.placeYours(you, layout);
    this.#bubbles.place(people, you, layout);
    if (you) this.plates.placeOthers(you, layout, hovered, performance.now());
  }
}
