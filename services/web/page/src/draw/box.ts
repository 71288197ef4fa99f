export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** A box and nothing more. */
export function plain({ x, y, width, height }: Box): Box {
  return { x, y, width, height };
}

/**
 * `overlaps`, for loops that run in every frame. Give it only plain boxes: a function that has seen many kinds of
 * object allocates for each number that it reads, and collecting that garbage makes the slowest frames.
 */
export function plainOverlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function around(boxes: readonly Box[]): Box {
  let [x, y, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    x = Math.min(x, box.x);
    y = Math.min(y, box.y);
    right = Math.max(right, box.x + box.width);
    bottom = Math.max(bottom, box.y + box.height);
  }
  return { x, y, width: right - x, height: bottom - y };
}

export function wholePixels(box: Box): Box {
  const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
  return { x, y, width: Math.ceil(box.x + box.width) - x, height: Math.ceil(box.y + box.height) - y };
}

/** The part that two overlapping boxes have in common. */
export function shared(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

export function holds(outer: Box, { x, y, width, height }: Box): boolean {
  return outer.x <= x && outer.y <= y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

/** What is left of `outer` round a hole that it holds, as boxes that don't overlap. */
export function outside(outer: Box, hole: Box): Box[] {
  const [right, bottom] = [hole.x + hole.width, hole.y + hole.height];
  return [
    { ...outer, height: hole.y - outer.y },
    { ...hole, x: outer.x, width: hole.x - outer.x },
    { ...hole, x: right, width: outer.x + outer.width - right },
    { ...outer, y: bottom, height: outer.y + outer.height - bottom },
  ].filter(({ width, height }) => width > 0 && height > 0);
}
