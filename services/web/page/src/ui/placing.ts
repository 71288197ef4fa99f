// Where plates and bubbles go, in CSS pixels from the town's top left corner.

import { type Box, plainOverlap } from "../draw/box";

/** Kept clear at the screen's edges, and between a label and what it makes way for. */
export const MARGIN = 4;

export type Side = "above" | "below";

/** A figure's centre line, and its top and bottom. */
export interface Anchor {
  x: number;
  top: number;
  bottom: number;
}

/** How one kind of label may move. */
export interface Manner {
  /** The better first. */
  sides: readonly Side[];
  /** From the figure. */
  gap: number;
  /** It slides sideways only while this much of it is left on either side of the centre line. */
  hold: number;
  /** How much farther off it may go before it would lose its figure. */
  reach: number;
}

export interface Place extends Box {
  side: Side;
  /** How much farther off it is than `gap`. */
  stem: number;
}

type Size = Pick<Box, "width" | "height">;

/** Counted in pixels of stem. A slide is the least harm, and a change of side is worth a short stem. */
const SLIDE_COST = 0.25;
const SIDE_COST = 40;

function blocker(taken: readonly Box[], box: Box): Box | undefined {
  for (const other of taken) if (plainOverlap(box, other)) return other;
  return undefined;
}

/** The place nearest to its figure that is wholly on the screen and overlaps nothing in `taken`, if there is one. */
export function placeLabel(
  { width, height }: Size,
  anchor: Anchor,
  { sides, gap, hold, reach }: Manner,
  taken: readonly Box[],
  screen: Size,
): Place | undefined {
  const onScreen = (x: number): number => Math.max(MARGIN, Math.min(screen.width - width - MARGIN, x));
  const centred = onScreen(anchor.x - width / 2);
  let best: Place | undefined;
  let least = Infinity;

  for (const [rank, side] of sides.entries()) {
    const start = side === "above" ? anchor.top - gap - height : anchor.bottom + gap;
    const y = side === "above" ? Math.min(start, screen.height - height) : Math.max(start, MARGIN);
    const first = blocker(taken, { x: centred, y, width, height });
    const slid = first ? [first.x - width - MARGIN, first.x + first.width + MARGIN].map(onScreen) : [];
    for (const x of [centred, ...slid.filter((x) => anchor.x >= x + hold && anchor.x <= x + width - hold)]) {
      const box = { x, y, width, height };
      for (let other = blocker(taken, box); other && Math.abs(box.y - start) <= reach; other = blocker(taken, box))
        box.y = side === "above" ? other.y - height - MARGIN : other.y + other.height + MARGIN;
      const stem = Math.abs(box.y - start);
      const cost = stem + Math.abs(x - centred) * SLIDE_COST + rank * SIDE_COST;
      if (stem > reach || box.y < 0 || box.y + height > screen.height || cost >= least) continue;
      best = { x, y: box.y, width, height, side, stem };
      least = cost;
    }
    if (least <= SIDE_COST) break;
  }
  return best;
}

/** The same, but keeping to the side that it is on while it can, so that it does not hop to and fro. */
export function staying(manner: Manner, side: Side | undefined): Manner {
  return side && side !== manner.sides[0] ? { ...manner, sides: [side, manner.sides[0]] } : manner;
}

/** 0 inside the box. */
export function distanceTo(box: Box, x: number, y: number): number {
  return Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height));
}
