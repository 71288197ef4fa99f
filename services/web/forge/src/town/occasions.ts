// What the square gains in winter and in spring, in the rain, and for the Lantern Picnic.

import { BLUE, CLEAR, CREAM, digits, GOLD, LIT, PINK, RED, rgb, TEAL, WOOD, type Ramp } from "../kit/palette";
import { chance, Picture, times, typed } from "../kit/picture";
import { spots, type Plan } from "./plan";
import { capped, frozen } from "./snow";
import { TILE, type Thing } from "./thing";

const PAPERS = [RED, GOLD, TEAL, PINK, BLUE];
const LANTERN = "...mmm... .0333320. 034443220 033333210 034443220 033333210 .0332210. ..0mmm0.. ....y.... ....y....";

/** Paper lanterns on a line. After dark each shines in its own colour, within a halo. */
export function lanternLine(name: string, width: number, droop = 8): Thing {
  const sag = (x: number): number => 4 + Math.round(Math.sin((x / (width - 1)) * Math.PI) * droop);
  const [day, night] = times(2, () => new Picture(width, droop + 18));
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
  const lights = hooks.filter((_, i) => i % 3 === 1).map((x) => ({ x, y: droop + 22, radius: 40 }));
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

function picnic(plan: Plan): void {
  const [long, short] = [lanternLine("long lantern line", 204), lanternLine("lantern line", 96, 6)];
  plan.put("overhead", long, 312, 252);
  for (const [x, y] of spots("200,190 424,190 552,222 440,336")) plan.put("overhead", short, x, y);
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

/** See-through, so that it wets whatever it lies on. Its rings keep the beat of the ground's other tiles. */
function puddle(seed: number, width: number, height: number): Thing {
  const inside = (x: number, y: number): boolean => {
    const [u, v] = [((x + 0.5) / width) * 2 - 1, ((y + 0.5) / height) * 2 - 1];
    return Math.hypot(u, v) < 0.88 + 0.11 * Math.sin(u * 5 + Math.sign(v) * 2 + seed * 2);
  };
  const frames = times(4, (frame) =>
    new Picture(width, height).fill((x, y) => {
      if (!inside(x, y)) return inside(x, y - 1) ? rgb(0xffffff, 110) : CLEAR;
      if (!inside(x, y - 1)) return rgb(0x4a6aa8, 150);
      const ringed = [0, 1].some((drop) => {
        const radius = 1 + ((frame + drop * 2 + seed) % 4) * 1.3;
        const from = Math.hypot(x - width * (0.34 + drop * 0.3), (y - height * (0.42 + drop * 0.14)) * 2);
        return radius < 4 && Math.abs(from - radius) < 0.6;
      });
      return ringed ? rgb(0xe4f2fb, 220) : rgb(0x74b4ec, 185);
    }),
  );
  return { name: `puddle ${seed}`, frames, ms: 600 };
}

function rain(plan: Plan): void {
  const puddles = [puddle(0, 32, 14), puddle(1, 22, 10), puddle(2, 28, 12)];
  spots(
    "258,214 372,228 180,210 420,186 232,346 404,348 312,384 150,196 356,186 300,256 456,326 310,440 84,186 " +
      "536,182 120,436 250,438 410,436 456,392 168,308",
  ).forEach(([x, y], i) => plan.put("floor", puddles[i % 3], x, y, i % 2 === 1));
}

function fallenPetals(seed: number): Thing {
  const picture = new Picture(32, 20);
  for (let i = 0; i < 11; i++)
    picture.put(
      typed(["Pp", "P p", "WP"][i % 3]),
      Math.floor(chance(seed, i) * 30),
      Math.floor(chance(i, seed, 2) * 18),
    );
  return { name: `fallen petals ${seed}`, frames: [picture] };
}

/** Gives the same twin each time for the same thing. */
function twins(make: (thing: Thing) => Thing): (thing: Thing) => Thing {
  const made = new Map<Thing, Thing>();
  return (thing) => made.get(thing) ?? (made.set(thing, make(thing)).get(thing) as Thing);
}

function spring(plan: Plan): void {
  const inBlossom = twins((thing) =>
    thing.spring ? { name: `${thing.name} in blossom`, frames: [thing.spring] } : thing,
  );
  const { things, border } = plan.shelves;
  const trees = things.filter(({ thing }) => thing.spring);
  things.push(...trees.map((tree) => ({ ...tree, thing: inBlossom(tree.thing), occasion: "spring" as const })));
  // The whole wood is laid again, or a tree in blossom would cover those in front of it.
  border.push(...border.map((tree) => ({ ...tree, thing: inBlossom(tree.thing), occasion: "spring" as const })));
  const petals = times(3, fallenPetals);
  plan.during("spring", () => {
    trees.forEach(({ x, y }, i) => plan.put("floor", petals[i % 3], x + TILE, y + 12));
    spots("180,214 250,182 390,186 440,214 462,250 214,330 380,338 290,372 60,190 130,250 350,262 270,236").forEach(
      ([x, y], i) => plan.put("floor", petals[i % 3], x, y, i % 2 === 0),
    );
  });
}

/** Whatever is there all year gives way to a twin under snow. */
function winter(plan: Plan): void {
  const wintry = (change: (picture: Picture) => Picture): ((thing: Thing) => Thing) =>
    twins((thing) =>
      thing.winter === thing.frames
        ? thing
        : { name: `${thing.name} in winter`, frames: thing.winter ?? [change(thing.frames[0])] },
    );
  const [flat, upright] = [wintry((picture) => picture.map(frozen)), wintry(capped)];
  const { floor, border, things } = plan.shelves;
  for (const shelf of [floor, border, things]) {
    for (const placed of shelf.filter(({ occasion }) => !occasion)) {
      placed.occasion = "!winter";
      shelf.push({ ...placed, thing: (shelf === floor ? flat : upright)(placed.thing), occasion: "winter" });
    }
  }
}

export function addOccasions(plan: Plan): void {
  spring(plan);
  winter(plan);
  plan.during("rain", () => rain(plan));
  plan.during("picnic", () => picnic(plan));
}

/** What drifts down through the air, by the frame's name. */
export const FALLING: [string, Picture][] = [
  ...["W", "WW WW", "W", ".W. WWW .W."].map((flake, i): [string, Picture] => [
    `falling_winter${i}`,
    typed(flake, { W: rgb(0xfdfeff) }),
  ]),
  ...["PP. .Pp", "WP Pp"].map((petal, i): [string, Picture] => [`falling_spring${i}`, typed(petal)]),
];
