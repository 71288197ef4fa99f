import type { Figure } from "../../../sdk/src/index.js";
import { type Box, plain } from "../draw/box";
import type { Renderer } from "../draw/scene";
import type { Label } from "./label.js";
import { type Anchor, type Manner, type Place, placeLabel, staying } from "./placing.js";

/** One frame's labels. Each takes its place from what those before it have left. */
export class LabelLayout {
  readonly #taken: Box[];

  constructor(
    private readonly art: Renderer,
    readonly view: { width: number; height: number },
    covers: readonly Box[],
  ) {
    this.#taken = [...covers];
  }

  /** Undefined for someone who is off the screen. */
  anchor({ id }: Figure): Anchor | undefined {
    const [head, feet] = [this.art.toScreen(id), this.art.feetToScreen(id)];
    const { width, height } = this.view;
    if (!head || !feet || feet.x < 0 || feet.x > width || feet.y < 0 || head.y > height) return undefined;
    return { x: feet.x, top: head.y, bottom: feet.y };
  }

  /** No later label covers this figure. */
  keepClear({ x, top, bottom }: Anchor): void {
    const width = this.art.tilePixels * 0.75;
    this.#taken.push({ x: x - width / 2, y: top, width, height: bottom - top });
  }

  /** Shows a label if there is room. With `regardless` it is shown anyway, over whatever is there. */
  put(label: Label, anchor: Anchor, manner: Manner, regardless = false): Place | undefined {
    if (!label.size) return undefined;
    const place =
      placeLabel(label.size, anchor, staying(manner, label.place?.side), this.#taken, this.view) ??
      (regardless ? placeLabel(label.size, anchor, manner, [], this.view) : undefined);
    if (!place) return undefined;
    this.#taken.push(plain(place));
    label.show(place, anchor.x);
    return place;
  }
}
