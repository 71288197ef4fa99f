// Street furniture.

import {
  BLUE,
  CLAY,
  CLEAR,
  CREAM,
  digits,
  GOLD,
  IRON,
  PINK,
  RED,
  SNOW,
  STONE,
  TEAL,
  WOOD,
  type Ramp,
} from "../kit/palette";
import { chance, Picture, typed } from "../kit/picture";
import { littleCard } from "./buildings";
import { beam, blocks, hipRoof, ivy, slates } from "./masonry";
import { flowering, shrub } from "./plants";
import { boxShadow, roundShadow, type Thing } from "./thing";

/** A thing that blocks a row of tiles, and stands a little back from their front edge. */
export function prop(name: string, picture: Picture, tiles = 1): Thing {
  const frame = new Picture(picture.width + (picture.width % 2), picture.height + 2).put(picture, 0, 0);
  const shadow = tiles > 1 ? boxShadow(frame.width - 2, 8, 2) : roundShadow(Math.min(16, frame.width + 2), 6, 2, 0);
  return { name, frames: [frame], blocks: [tiles, 1], shadow: shadow && { ...shadow, dy: 0 } };
}

const LANTERN = `
  ....00....
  ...0320...
  ..033220..
  .03332210.
  0000000000
  .0lLLLLl0.
  .0LLLLLl0.
  .0LLLLLl0.
  .0lLLLll0.
  ..0llll0..
  ..000000..`;
const LAMP_POST = typed(
  `${LANTERN} ...0320... ..0yYyz0.. ${"...0320... ".repeat(17)} ..043210.. ...0320... ..033210.. ..032210.. .04332210. .03222110. ..000000..`,
  digits(IRON),
);

function bench(): Picture {
  const p = new Picture(30, 18);
  for (const x of [2, 26]) p.rect(x, 0, 2, 18, (u) => IRON[3 - u]);
  for (const y of [1, 5]) p.rect(0, y, 30, 3, (_, v) => WOOD[[4, 3, 2][v]]);
  p.rect(0, 9, 30, 6, (_, v) => WOOD[[2, 4, 3, 4, 3, 1][v]]);
  for (const x of [0, 28]) p.rect(x, 7, 2, 6, (u, v) => IRON[v === 0 ? 4 : 3 - u]);
  return p.edged();
}

function logSeat(): Picture {
  const p = new Picture(30, 10);
  for (const x of [3, 23]) p.rect(x, 6, 4, 4, (u) => WOOD[u < 2 ? 2 : 1]);
  return p.rect(0, 0, 30, 7, (x, y) => WOOD[y > 4 ? 7 - y : chance(x >> 2, y) < 0.3 || y === 0 ? 3 : 4]).edged();
}

function noticeBoard(): Picture {
  const p = new Picture(32, 34);
  for (const x of [3, 26]) beam(p, x, 6, 3, 27);
  p.rect(3, 8, 26, 18, WOOD[2]).rect(5, 9, 22, 15, (x, y) => WOOD[y < 2 ? 2 : chance(x, y) < 0.15 ? 3 : 4]);
  p.put(typed("WWrWWW WssssW WWWWWW WsssWW WWWWWW WssWWW wwwwww"), 6, 12).put(littleCard(TEAL), 14, 11);
  p.put(typed("PPbPP PpppP PPPPP PppPP"), 21, 13).put(typed("FFrFFF FzzzzF FFFFFF"), 16, 19);
  return p.outlined().put(hipRoof(32, 10, 3, TEAL, slates), 0, 0);
}

export function planter(blossom?: Ramp): Picture {
  const pot = typed(
    `
      444444333322
      333333322211
      .1111111111.
      .3433222211.
      .3332222211.
      ..33222211..
      ..22221111..`,
    digits(CLAY),
  ).edged();
  return new Picture(18, 22).put(pot, 2, 13).put(shrub(18, 16, 5, blossom), 0, 0);
}

export function canopy(cloth: Ramp): Picture {
  return new Picture(34, 17).fill((x, y) => {
    const dx = x + 0.5 - 17;
    const half = 17 * Math.min(1, ((y + 1) / 12) ** 0.62);
    const panel = Math.floor((Math.asin(Math.max(-1, Math.min(1, dx / half))) / Math.PI + 0.5) * 7);
    if (Math.abs(dx) > half || y > 12 + 4 * Math.sqrt(1 - (dx / 17) ** 2)) return CLEAR;
    const dim = y > 10 + 4 * Math.sqrt(1 - (dx / 17) ** 2) || panel > 4 ? 1 : 0;
    return panel % 2 ? CREAM[4 - dim * 2] : cloth[3 - dim];
  });
}

function table(cloth: Ramp): Picture {
  const p = new Picture(36, 42);
  const stool = typed(".4443. 444333 222211 .1..1. .1..1.", digits(WOOD));
  p.put(stool, 1, 34).put(stool, 29, 34).rect(17, 34, 2, 6, IRON[2]).rect(14, 39, 8, 2, IRON[2]);
  p.oval(18, 31, 9, 5, CREAM[1])
    .oval(18, 30, 9, 4.5, CREAM[4])
    .rect(17, 14, 2, 16, (x) => WOOD[3 - x * 2]);
  p.put(typed("BB. bbb"), 12, 29).put(typed("RR rr"), 21, 30);
  p.put(canopy(cloth), 1, 2);
  return p.rect(17, 1, 2, 2, GOLD[3]).outlined();
}

function gate(): Picture {
  const p = new Picture(80, 36);
  for (const y of [23, 30]) beam(p, 14, y, 52, 2);
  for (let x = 16; x < 64; x += 4) {
    const top = 16 + Math.round(Math.abs(x - 38) / 6);
    p.rect(x, top, 3, 34 - top, (u, v) => (v === 0 && u !== 1 ? CLEAR : CREAM[4 - u]));
  }
  for (const x of [2, 66])
    p.rect(x, 14, 12, 21, blocks(STONE, 6, 4))
      .shade(x + 9, 14, 3, 21)
      .rect(x - 1, 11, 14, 4, (_, y) => STONE[[4, 4, 3, 1][y]]);
  const whole = new Picture(80, 36).put(WALL, -12, 20).put(WALL, 76, 20).put(p.outlined(), 0, 0);
  for (const x of [3, 67]) whole.put(typed(LANTERN, digits(IRON)), x, 2);
  return whole;
}

const WALL = new Picture(16, 16).rect(0, 2, 16, 13, (x, y) => {
  if (y === 0 || y === 12) return STONE[0];
  return y < 5 ? STONE[x % 8 === 7 ? 2 : [0, 4, 4, 3, 1][y]] : blocks(STONE, 8, 4, 2)(x, y - 5);
});

function ivied(wall: Picture): Picture {
  const p = new Picture(16, 16).put(wall, 0, 0);
  for (const left of [1, 6]) ivy(p, left, 1, 8, 12 - left);
  return p;
}

function wallPier(): Picture {
  const pier = new Picture(12, 17)
    .rect(1, 5, 10, 12, blocks(STONE, 5, 4))
    .shade(9, 5, 2, 12)
    .rect(0, 0, 12, 6, (_, y) => STONE[[4, 4, 4, 4, 3, 1][y]]);
  return new Picture(16, 20).put(WALL, 0, 4).put(pier.edged(), 1, 1);
}

function fence(): Picture {
  const p = new Picture(16, 16);
  for (const y of [6, 11]) p.rect(0, y, 16, 2, (_, v) => CREAM[v ? 0 : 2]);
  for (const x of [1, 9]) p.put(typed(`.4. ${"443 ".repeat(9)} 221`, digits(CREAM)).edged(), x, 1);
  return p;
}

export const BARREL = typed(
  `
    ..33333333..
    .3444444442.
    .3433333342.
    .2344444421.
    333222222211
    SSsssssseeee
    343232322121
    343232322121
    343232322121
    SSsssssseeee
    .3323232211.
    ..22222111..`,
  digits(WOOD),
).edged();

function crate(fruit: Ramp): Picture {
  const p = new Picture(14, 13).rect(
    0,
    2,
    14,
    11,
    (x, y) => WOOD[y < 4 ? 1 : x < 2 || x > 11 ? 3 : [4, 3, 1][(y - 4) % 3]],
  );
  for (let i = 0; i < 7; i++)
    p.put(typed("43. 322 .21", digits(fruit)), 1 + (i % 4) * 3 + (i >> 2), (i >> 2) * 2 + (i % 2));
  return p.edged();
}

function pier(): Picture {
  const p = new Picture(36, 20).rect(
    0,
    2,
    34,
    13,
    (x, y) => WOOD[y === 12 ? 1 : x % 5 === 4 ? 2 : chance(Math.floor(x / 5)) < 0.4 ? 4 : 3],
  );
  for (const [x, y] of [
    [14, 0],
    [30, 0],
    [14, 13],
    [30, 13],
  ])
    p.rect(x, y, 3, y ? 7 : 4, (u, v) => WOOD[v === 0 ? 4 : u ? 1 : 2]);
  return p.edged();
}

const SCARECROW = typed(`
  ......nnnn......
  .....nNNNnn.....
  .....rrrrxx.....
  ...NNNNNnnnnn...
  .....wWWWww.....
  .....wkWWkw.....
  .....WWWWww.....
  ......wmmw......
  Y.BBBBRRRRbbbb.Y
  YYBBbBBRrBbbbbyy
  Y..bbBBBBBbba..y
  .....BBYyBb.....
  .....BByybb.....
  .....bbbbba.....
  .....Y.Yy.y.....
  .......nm.......
  .......nm.......
  .......nm.......
  .......nm.......`).edged();

const SNOWMAN = typed(
  `
    ......nnnn......
    .....nNNNnn.....
    .....rrrrxx.....
    ...NNNNNnnnnn...
    .....444432.....
    ....44k44k32....
    ....4444RRr2....
    m....444332....m
    .m..TTTTTttt..m.
    ..mm44443Tt2mm..
    ...444k43Tt22...
    ..444444333322..
    ..4444k4333322..
    ..444444333222..
    ..4444k3333222..
    ..344433332222..
    ...3333322222...
    ....22222222....
    ................`,
  digits(SNOW),
).edged();

const BARROW = typed(
  `
    ...GGpGGYG......
    ..GPgGGgGGgG....
    .TTTTTTTTTTTt..n
    .tTttttttttttnn.
    ..tttttttttt....
    .iIIittttttm....
    .IssI......m....
    .iIIi......m....`,
).edged();

export const PROPS = {
  scarecrow: { ...prop("scarecrow", SCARECROW), winter: prop("snowman", SNOWMAN).frames },
  barrow: prop("wheelbarrow", BARROW),
  ivyWall: { name: "wall with ivy", frames: [ivied(WALL)], blocks: [1, 1] },
  wallPier: { name: "wall pier", frames: [wallPier()], blocks: [1, 1] },
  lamp: { ...prop("lamp", LAMP_POST), lights: [{ x: 5, y: 26, radius: 50 }] },
  bench: prop("bench", bench(), 2),
  logSeat: prop("log seat", logSeat(), 2),
  noticeBoard: prop("notice board", noticeBoard(), 2),
  planter: prop("planter", planter()),
  pinkPlanter: flowering(prop("pink planter", planter(PINK)), PINK),
  goldPlanter: flowering(prop("gold planter", planter(GOLD)), PINK),
  tealTable: { ...prop("teal table", table(TEAL), 2), shadow: roundShadow(34, 14, 3, 2) },
  goldTable: { ...prop("gold table", table(GOLD), 2), shadow: roundShadow(34, 14, 3, 2) },
  barrel: prop("barrel", BARREL),
  apples: prop("crate of apples", crate(RED)),
  pears: prop("crate of pears", crate(GOLD)),
  postBox: prop(
    "post box",
    typed(
      `
        ..333322..
        .34333221.
        3433322211
        2222221111
        .30000021.
        .33322221.
        .33WWWw21.
        .33WssW21.
        .33wwww21.
        .33322221.
        .33322221.
        .3YYyyyz1.
        .33322221.
        iIIIiiiiii`,
      digits(BLUE),
    ).edged(),
  ),
  easel: prop(
    "easel",
    typed(
      `
        .....nm.....
        WWWWWWWWWWWw
        WAAAAAAFYAAw
        WAWWAAAYYAAw
        WAAAAAAAAAAw
        WAGGAAAAGGAw
        WGGgGBBGggGw
        WggBBBBBbggw
        wwwwwwwwwwww
        NNNNNNNNNNnn
        ..n..m...n..
        ..n..m...n..
        .n...m....n.
        .n........n.`,
    ).edged(),
  ),
  hive: prop(
    "beehive",
    typed(
      `
        ....4433....
        ..44333322..
        ..22222111..
        .4433333222.
        .2222221111.
        443333332222
        222220011111
        443300003222
        NNNNNNNNnnnn
        .n........m.
        .n........m.`,
      digits(GOLD),
    ).edged(),
  ),
  signpost: prop(
    "signpost",
    typed(
      `......32...... .44444444443.. .4mm4mmm4m333. .33333333332.. ......21...... ..34444444443. .333mmm4mm443. ..22222222222. ${"......32...... ".repeat(7)}`,
      digits(WOOD),
    ).edged(),
  ),
  birdBath: prop(
    "bird bath",
    typed(
      `
        ..44444444..
        44ABBBBBBA43
        44BAWABBBB33
        .4444443332.
        ..22222211..
        .....32.....
        .....42.....
        .....42.....
        ....4332....
        ..44333221..`,
      digits(STONE),
    ).edged(),
  ),
  gate: {
    name: "gate",
    frames: [gate()],
    blocks: [5, 1],
    shadow: boxShadow(78, 5, 3),
    lights: [8, 72].map((x) => ({ x, y: 14, radius: 36 })),
  },
  wall: { name: "wall", frames: [WALL], blocks: [1, 1] },
  fence: { name: "fence", frames: [fence()], blocks: [1, 1] },
  pier: { name: "pier", frames: [pier()] },
  pierLamp: {
    name: "pier lamp",
    frames: [typed(`${LANTERN} ${"...0320... ".repeat(7)}`, digits(IRON))],
    lights: [{ x: 5, y: 14, radius: 34 }],
  },
} satisfies Record<string, Thing>;
