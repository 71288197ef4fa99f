// Trees, bushes and flower beds.

import {
  BLUE,
  CLEAR,
  CREAM,
  digits,
  EARTH,
  GOLD,
  LEAF,
  PINE,
  PINK,
  PLUM,
  RED,
  SNOW,
  STONE,
  swapping,
  tone,
  WOOD,
  type Ramp,
} from "../kit/palette";
import { chance, Picture, pick, times, typed } from "../kit/picture";
import { frost } from "./snow";
import { boxShadow, roundShadow, type Thing } from "./thing";

/** One clump of leaves, with a lit crown, a dark underside and a leafy edge between each. */
function clump(picture: Picture, cx: number, cy: number, radius: number, leaves: Ramp, light: number): void {
  picture.oval(cx, cy, radius + 0.6, radius * 0.9 + 0.6, (u, v, x, y) => {
    const tooth = ([0, 1, 1, 0][(x + (y >> 1) * 2) % 4] - 0.5) * (1.5 / radius);
    if (Math.hypot(u, v) + tooth * 0.45 > 0.96) return CLEAR;
    const fromLight = Math.hypot(u + 0.25, (v + 0.42) * 1.1) + tooth;
    return tone(leaves, Math.max(1, light + (fromLight < 0.46 ? 1 : fromLight < 1.04 ? 0 : -1)));
  });
}

/** A ring of clumps round a few more, lit from the top left. */
function foliage(
  picture: Picture,
  cx: number,
  cy: number,
  rx: number,
  ry: number,
  leaves: Ramp,
  seed: number,
  size: number,
): void {
  picture.oval(cx, cy, rx - size / 2 - 1, ry - size / 2 - 1, leaves[1]);
  const count = Math.round(((rx + ry - 2 * size) * Math.PI) / (size * 1.3));
  const ring = times(count, (i) => {
    const turn = ((i + chance(seed, i) * 0.3) / count) * 2 * Math.PI;
    const v = -Math.cos(turn);
    return [Math.sin(turn) * (v < 0 ? 0.94 : 1), v];
  }).sort((a, b) => b[1] - a[1]);
  const middle =
    size > 5
      ? [
          [0.4, 0.2],
          [-0.38, 0.26],
          [-0.05, -0.36],
        ]
      : [[-0.2, -0.2]];
  for (const [u, v] of [...ring, ...middle]) {
    const light = Math.min(3, Math.round(2.62 - u * 0.55 - v * 0.85));
    clump(picture, cx + u * (rx - size), cy + v * (ry - size), size, leaves, light);
  }
}

const TRUNK = typed(
  `
    ...111111...
    ...111111...
    ...121111...
    ...232211...
    ...232121...
    ...332221...
    ...323221...
    ...323211...
    ...332211...
    ..23322211..
    .2332122211.
    232..21..111`,
  digits(WOOD),
);

function treePicture(width: number, height: number, leaves: Ramp, seed: number, fruit?: Ramp): Picture {
  const picture = new Picture(width, height).put(TRUNK, width / 2 - 6, height - 15);
  const ry = (height - 12) / 2;
  foliage(picture, width / 2, ry + 1, width / 2 - 1, ry, leaves, seed, width > 36 ? 7.5 : 6);
  if (fruit) {
    const spots = [
      [0.28, 0.3],
      [0.58, 0.18],
      [0.72, 0.45],
      [0.44, 0.52],
      [0.18, 0.62],
      [0.6, 0.74],
    ];
    for (const [u, v] of spots)
      picture.put(typed("432 322 .1.", digits(fruit)), Math.round(u * width), Math.round(v * ry * 2));
  }
  return picture.outlined();
}

const WINTER_LEAVES = [PINE[0], PINE[1], PINE[2], SNOW[2], SNOW[4]];
const WHITE_BLOSSOM = [PINK[0], PINK[2], PINK[3], PINK[4], CREAM[4]];

function tree(name: string, width: number, height: number, leaves: Ramp, seed: number, fruit?: Ramp): Thing {
  return {
    name,
    frames: [treePicture(width, height, leaves, seed, fruit)],
    winter: [treePicture(width, height, WINTER_LEAVES, seed)],
    blocks: [1, 1],
    shadow: roundShadow(width - 6, 14, 3, 3),
  };
}

/** The same tree, with a picture for spring. */
function blossoming(petals: Ramp, ...[name, width, height, leaves, seed, fruit]: Parameters<typeof tree>): Thing {
  const spring = treePicture(width, height, petals, seed);
  for (let i = 0; i < width / 3; i++) {
    const [x, y] = [4 + chance(seed, i) * (width - 10), 4 + chance(i, seed, 1) * (height - 22)].map(Math.floor);
    if (spring.get(x - 2, y - 2) && spring.get(x + 4, y + 4) && spring.get(x + 4, y - 2))
      spring.put(typed(i % 3 ? ".W. WYW .W." : "GG. .Gg"), x, y);
  }
  return { ...tree(name, width, height, leaves, seed, fruit), spring };
}

function pine(name: string, tiers: number): Thing {
  const [width, height] = [14 + tiers * 5 + (tiers % 2), tiers * 9 + 18];
  const picture = new Picture(width, height).put(TRUNK, width / 2 - 6, height - 15);
  for (let tier = tiers - 1; tier >= 0; tier--) {
    const [top, half] = [tier * 9 - (tier ? 3 : -1), 7.5 + tier * 2.8];
    const deep = tier ? 20 : 16;
    const inside = (x: number, y: number): boolean => {
      const dx = Math.abs(x + 0.5 - width / 2);
      return (
        dx <= ((y + 1) / (deep - 4)) * half &&
        dx < half &&
        y < deep - (dx / half) ** 2 * 3 - [0, 1, 2, 1][Math.floor(dx) % 4]
      );
    };
    picture.rect(0, top, width, deep + 2, (x, y) => {
      if (!inside(x, y)) return inside(x, y - 2) && picture.get(x, top + y) ? PINE[1] : CLEAR;
      const across = (x + 0.5 - width / 2) / half;
      const needle = chance(x, (y + (x % 2) * 2) >> 2, tier) * 0.7;
      return tone(PINE, Math.max(1, 1.5 - across * 1.2 + (y / deep) * 1.1 + needle - (inside(x, y + 1) ? 0 : 0.5)));
    });
  }
  const winter = [picture.map(swapping([PINE, WINTER_LEAVES])).outlined()];
  return { name, frames: [picture.outlined()], winter, blocks: [1, 1], shadow: roundShadow(width - 4, 12, 3, 2) };
}

export function shrub(width: number, height: number, seed: number, blossom?: Ramp): Picture {
  const picture = new Picture(width, height);
  foliage(picture, width / 2, height / 2, width / 2 - 1, height / 2, LEAF, seed, 4.4);
  for (let i = 0; blossom && i < width / 3; i++) {
    const [x, y] = [3 + ((i * 7) % (width - 8)), 2 + Math.floor(chance(seed, i) * (height - 8))];
    if (picture.get(x, y)) picture.put(typed("43 32", digits(blossom)), x, y);
  }
  return picture.outlined();
}

/** The same thing, which blossoms in spring wherever the light falls on it. */
export function flowering(thing: Thing, petals: Ramp): Thing {
  const blossom = swapping([LEAF, [LEAF[0], LEAF[2], ...petals.slice(2)]]);
  const spring = thing.frames[0].map((colour, x, y) => (chance(x >> 1, y >> 1, 9) < 0.16 ? colour : blossom(colour)));
  return { ...thing, spring };
}

function bush(name: string, seed: number, blossom?: Ramp): Thing {
  const winter = [shrub(20, 18, seed, blossom === PINK ? RED : undefined).map(frost)];
  return { name, frames: [shrub(20, 18, seed, blossom)], winter, blocks: [1, 1], shadow: roundShadow(20, 8, 2, 1) };
}

const TULIP = "4.3 432 332 .2. .g. GgG .d.";
const DAISY = ".4. 4y3 .3. .g. Gg. .gG .d.";
const SPIKE = ".4. 43. .32 32. .g. GgG .d.";

function bed(name: string, tiles: number, plant: (i: number) => Picture, spacing: number): Thing {
  const width = tiles * 16;
  const picture = new Picture(width, 20)
    .rect(1, 5, width - 2, 13, (x, y) => (y > 9 ? WOOD[y === 10 ? 3 : x % 16 === 15 ? 1 : 2] : WOOD[3]))
    .rect(3, 7, width - 6, 8, (x, y) => (y === 0 ? WOOD[0] : chance(x, y) < 0.2 ? EARTH[0] : WOOD[1]))
    .outlined();
  const winter = [
    picture
      .map((colour) => colour)
      .rect(1, 4, width - 2, 12, (x, y) => (y === 11 && x % 5 < 2 ? CLEAR : SNOW[y > 8 ? 2 : y === 0 ? 1 : 4])),
  ];
  for (let x = 5; x < width - 5; x += 7) winter[0].put(typed("d.d .d. 222", digits(SNOW)), x, 6 + (x % 2) * 3);
  for (const row of [0, 1]) {
    for (let i = 0, x = 3 + row * 2; x + plant(i).width < width - 2; i++, x += spacing) {
      picture.put(plant(i + row * 40), x, 10 + row * 5 - plant(i).height - (i % 2));
    }
  }
  return { name, frames: [picture], winter, blocks: [tiles, 1], shadow: boxShadow(width - 2, 10, 2) };
}

const flowers =
  (shape: string, colours: Ramp[]) =>
  (i: number): Picture =>
    typed(shape, digits(pick(colours, i >> 1, shape.length)));

function raisedBed(): Picture {
  const stone = new Picture(32, 24)
    .rect(1, 8, 30, 14, (x, y) => STONE[y < 9 ? 3 : y === 9 ? 4 : y === 13 || x % 8 === 6 ? 1 : 2])
    .outlined();
  stone.rect(3, 10, 26, 7, LEAF[1]);
  const bloom = (petals: Ramp): Picture => typed(".44. 4Y33 3332 .22.", digits(petals));
  for (const left of [1, 16, 8]) stone.put(shrub(15, 13, left), left, 4);
  for (let i = 0; i < 9; i++)
    stone.put(bloom([PINK, CREAM, RED][i % 3]), 3 + Math.round(i * 2.8), [9, 4][i % 2] + (i % 3 === 1 ? 1 : 0));
  return stone;
}

const SUNFLOWER = typed(
  `
    ..YYy..
    .YFYYy.
    YYmnmyy
    YYnmmyy
    yYmmmyz
    .yyyyz.
    ..yzz..
    ...g...
    GG.g...
    .Ggg.GG
    ...ggg.
    ...g...
    .GGg...
    ..gg...
    ...d...`,
).edged();

export const PLANTS = {
  oak: tree("oak", 44, 54, LEAF, 1),
  elm: blossoming(PINK, "elm", 38, 52, LEAF, 7),
  shadeTree: tree("shade tree", 42, 50, PINE, 4),
  cherry: tree("cherry", 44, 52, PINK, 3),
  amber: blossoming(WHITE_BLOSSOM, "amber tree", 38, 50, [RED[0], GOLD[1], GOLD[2], GOLD[3], GOLD[4]], 5),
  apple: blossoming(PINK, "apple tree", 32, 40, LEAF, 2, RED),
  pear: blossoming(WHITE_BLOSSOM, "pear tree", 32, 40, LEAF, 6, GOLD),
  pine: pine("pine", 4),
  smallPine: pine("small pine", 3),
  bush: bush("bush", 1),
  hedge: flowering({ name: "hedge", frames: [shrub(34, 16, 6)] }, WHITE_BLOSSOM),
  roses: bush("rose bush", 2, PINK),
  may: flowering(bush("may bush", 3, CREAM), WHITE_BLOSSOM),
  tulips: bed("tulip bed", 2, flowers(TULIP, [RED, GOLD, PINK]), 4),
  daisies: bed("daisy bed", 2, flowers(DAISY, [CREAM, PINK, CREAM]), 4),
  lavender: bed("lavender bed", 2, flowers(SPIKE, [PLUM, BLUE, PLUM]), 4),
  cabbages: bed("cabbage bed", 2, () => typed(".3443. 342332 233321 .1111.", digits(LEAF)), 8),
  pumpkins: bed("pumpkin bed", 2, () => typed("...g... .43d32. 4332332 3332321 .11111.", digits(RED)), 9),
  raisedBed: { name: "raised bed", frames: [raisedBed()], blocks: [2, 1], shadow: boxShadow(30, 12, 3) },
  sunflowers: {
    name: "sunflowers",
    frames: [new Picture(18, 26).put(SUNFLOWER, 8, 0).put(SUNFLOWER, 0, 3).put(SUNFLOWER, 6, 8)],
    winter: [new Picture(18, 26).put(shrub(18, 16, 4).map(frost), 0, 10)],
    blocks: [1, 1],
    shadow: roundShadow(16, 8),
  },
  reeds: {
    name: "reeds",
    frames: ["..m..... ..m...m. ..n...m.", "...m.... ...m...m ..n...m."].map((heads) =>
      typed(`${heads} ..d...n. G.d...d. G.d.G.d. .Gd.G.dG .gd.gGd. .dgdgdg. ..dddd..`),
    ),
    ms: 900,
  },
  lilies: {
    name: "lily pads",
    frames: [
      typed(`
        ..P.P.......
        .GPWPG......
        GGGpGgg.....
        .gg.gg......
        ............
        .......GG.G.
        ......GGGGgg
        .......gggg.`),
    ],
  },
  rock: {
    name: "rock",
    frames: [
      typed(
        `
          ....44433.....
          ..444333332...
          .44333333322..
          .433333332221.
          43333G3322221.
          3332GGg2222111
          2222222221111.
          .11122111111..`,
        digits(STONE),
      ).edged(),
    ],
    blocks: [1, 1],
    shadow: roundShadow(16, 6),
  },
  stump: {
    name: "stump",
    frames: [
      typed(
        `
          ..444444..
          .44333344.
          .43444434.
          .24433441.
          .23222211.
          .23212211.
          2332122211
          22..21..11`,
        digits(WOOD),
      ).edged(),
    ],
    blocks: [1, 1],
    shadow: roundShadow(14, 6),
  },
} satisfies Record<string, Thing>;
