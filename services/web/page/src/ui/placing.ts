// Where plates and bubbles go, in CSS pixels.

import { type Box, overlaps } from "../draw/box";

export const MARGIN = 6;
export const TAIL = 10;
/** Any higher and a bubble would lose its speaker. */
const RISE_MAX = 90;

export function within(box: Box, screen: Box): Box {
  const x = Math.max(MARGIN, Math.min(screen.width - box.width - MARGIN, box.x));
  return { ...box, x, y: Math.max(MARGIN, Math.min(screen.height - box.height, box.y)) };
}

/** A bubble gives way to newer ones: aside while its tail still reaches `headX`, else upward, else not at all. */
export function makeWay(box: Box, headX: number, taken: readonly Box[], screen: Box): Box | undefined {
  const blocker = (place: Box): Box | undefined => taken.find((other) => overlaps(place, other));
  const first = blocker(box);
  if (!first) return box;

  const aside = [first.x - box.width - MARGIN, first.x + first.width + MARGIN]
    .map((x) => within({ ...box, x }, screen))
    .find((place) => headX >= place.x + TAIL && headX <= place.x + place.width - TAIL && !blocker(place));
  if (aside) return aside;

  const risen = { ...box };
  for (let other: Box | undefined = first; other; other = blocker(risen)) risen.y = other.y - box.height - MARGIN;
  return risen.y >= 0 && box.y - risen.y <= RISE_MAX ? risen : undefined;
}
