// The lanterns and blankets of the Lantern Picnic.

import { BLUE, CREAM, digits, GOLD, LIT, PINK, RED, rgb, TEAL, WOOD, type Ramp } from "../../kit/palette";
import { Picture, times, typed } from "../../kit/picture";
import { spots, type Plan } from "../plan";
import type { Thing } from "../thing";

const PAPERS = [RED, GOLD, TEAL, PINK, BLUE];
const LANTERN = "...mmm... .0333320. 034443220 033333210 034443220 033333210 .0332210. ..0mmm0.. ....y.... ....y....";

/** Paper lanterns on a line, whose right end is `drop` lower than its left. After dark each shines in its own colour, within a halo. */
export function lanternLine(name: string, width: number, droop: number, drop = 0): Thing {
  const sag = (x: number): number => 4 + Math.round(Math.sin((x / (width - 1)) * Math.PI) * droop + (x / width) * drop);
  const [day, night] = times(2, () => new Picture(width, Math.max(droop, drop) + 20));
  for (let x = 0; x < width; x++) day.set(x, sag(x), WOOD[1]);
  const count = Math.round(width / 19);
  const hooks = times(count, (i) => Math.round(((i + 0.5) * width) / count));
  hooks.forEach((x, i) => {
    const paper = PAPERS[(i + count) % PAPERS.length];
    const y = sag(x) + 1;
    day.put(typed(LANTERN, digits(paper)), x - 4, y);
    night.oval(x + 0.5, y + 4, 8.5, 8.5, (u, v) => rgb(paper[4] >>> 8, Math.hypot(u, v) < 0.72 ? 84 : 36));
    night.put(typed(LANTERN, digits([paper[2], paper[3], paper[3], paper[4], LIT[4]])), x - 4, y);
  });
  const lights = hooks.filter((_, i) => i % 3 === 1).map((x) => ({ x, y: sag(x) + 18, radius: 40 }));
  return { name, frames: [day], glow: [night], lights };
}

function floorLantern(name: string, paper: Ramp, afloat = false): Thing {
  const shape = `.3443. 344432 344432 344432 333322 ${afloat ? "NNNnnn" : ".mmmm."}`;
  return {
    name,
    frames: [typed(shape, digits(paper)).edged()],
    glow: [typed(shape, digits([0, 0, paper[3], paper[4], LIT[4]])).edged()],
    lights: [{ x: 4, y: 5, radius: 20 }],
  };
}

function blanket(name: string, check: Ramp, food: string): Thing {
  const cloth = new Picture(30, 21).fill(
    (x, y) => [CREAM[4], check[4], check[3]][(Math.floor(x / 3) % 2) + (Math.floor(y / 3) % 2)],
  );
  cloth.rect(0, 20, 30, 1, check[1]).put(typed(food).edged(), 3, 3).put(typed(".WWW. WNRNW .www.").edged(), 19, 11);
  return { name, frames: [cloth.put(typed("AA Bb").edged(), 21, 4)] };
}

const PIE = "..NNNNN.. .NxNxNxN. NNNNNNNNn .nNxNxnn. ..SSSss..";
const HAMPER = "..nnnn.. .n....n. NRRNGYNN NnNnNnNn nNnNnNnm";

export function picnic(plan: Plan): void {
  // Each line runs between two lamps, stalls or trees.
  plan.put("overhead", lanternLine("long lantern line", 204, 8), 312, 254);
  const sloping = lanternLine("sloping lantern line", 96, 6, 32);
  plan.put("overhead", sloping, 424, 210);
  plan.put("overhead", sloping, 200, 210, true);
  const level = lanternLine("lantern line", 96, 6);
  for (const [x, y] of spots("552,222 440,338")) plan.put("overhead", level, x, y);
  const [red, blue] = [blanket("red blanket", RED, PIE), blanket("blue blanket", BLUE, HAMPER)];
  for (const [x, y] of spots("512,256 122,268")) plan.put("floor", red, x, y);
  for (const [x, y] of spots("560,258 506,290 80,248")) plan.put("floor", blue, x, y);
  const standing = PAPERS.map((paper, i) => floorLantern(`floor lantern ${i}`, paper));
  spots("294,158 330,158 238,214 386,214 256,326 368,326 294,376 330,376 294,414 330,414 490,268 586,268").forEach(
    ([x, y], i) => plan.put("things", standing[(i >> 1) % standing.length], x, y),
  );
  const floating = [GOLD, PINK].map((paper, i) => floorLantern(`floating lantern ${i}`, paper, true));
  spots("526,384 584,404 540,412 552,436 560,376").forEach(([x, y], i) => plan.put("things", floating[i % 2], x, y));
}
