// Tops, bottoms and extras. The torso fills columns 5 to 10 and rows 19 to 23; the hips are rows 24 and 25.

import { CREAM } from "../kit/palette";
import { covering, LEATHER, onHead, onTorso, skin, together, type Drawn, type Piece } from "./piece";

/** Clothed even with nothing on top. */
export const BODY = together(covering("TP", [CREAM[0], CREAM[2], CREAM[3]]), skin);

const sleeved = covering("TSF");
const shortSleeved = covering("TS");
const allRound = (front: Drawn, right: Drawn): Piece => onTorso({ toward: front, away: front, right });

const flared = allRound(
  [23, `..1......1.. .1333333321. 133233233221 .1111111111.`],
  [23, `..1......1.. .1333333321. 133233233321 .1111111111.`],
);

export const TOPS: Record<string, Piece> = {
  tee: together(shortSleeved, onTorso({ toward: [19, ".2WW2. ..44.."] })),
  stripes: together(sleeved, allRound([20, "WWWWWw ...... WWWWWw"], [20, "WWWWWW ...... WWWWWW"])),
  hoodie: together(
    sleeved,
    onTorso({
      toward: [19, "442244 .W..W. ...... .2222. .2..2."],
      away: [19, "244442 244432 .2222."],
      right: [18, "11........ 1441...... .141......"],
    }),
  ),
  jacket: together(
    sleeved,
    onTorso({ toward: [19, "42WW24 .2WW2. .2Ww2. .2Ww2. .2ww2."], right: [19, "....4W .....W .....W .....w"] }),
  ),
  star: together(shortSleeved, onTorso({ toward: [20, "..FF.. .FFFF. ..FF.. .F..F."], right: [21, ".....F .....F"] })),
  vest: together(
    covering("SF", [CREAM[0], CREAM[2], CREAM[4]]),
    covering("T"),
    onTorso({ toward: [19, ".WrrW. ..WW.. ...Y.. ...... ...Y.."] }),
  ),
  dress: together(
    shortSleeved,
    flared,
    onTorso({ toward: [19, ".WWWW. ...... ...... ...... WWWWww"], away: [22, ".W..W. WWwwWw"], right: [23, "WWWWWW"] }),
  ),
  coat: together(
    sleeved,
    flared,
    onTorso({ toward: [19, "44..44 ..2Y.. ..2... ..2Y.. ..2... ..2... ..1..."], away: [23, ".Y22Y."] }),
  ),
};

const shoes = covering("O", LEATHER);

export const BOTTOMS: Record<string, Piece> = {
  trousers: together(covering("PUL"), shoes),
  shorts: together(covering("PU"), covering("O", [CREAM[0], CREAM[2], CREAM[4]])),
  skirt: together(
    covering("P"),
    shoes,
    allRound([24, `..13333321.. .1343343321. .1111111111.`], [24, `..13333331.. .1343343321. .1111111111.`]),
  ),
  boots: together(covering("PU"), covering("LO", LEATHER)),
};

const hat = (front: Drawn, right = front, away = front): Piece => onHead({ toward: front, right, away }, "all");

const CAP = ".....333333..... ...3344433332... ..334433333332..";
export const STRAW_HAT = `
  .......FFFFYy.......
  ......FFYYYYYy......
  .....FYYYYYYYyy.....
  .....3443333322.....
  ..FFY3333333222Yyy..
  .FYYYYYYYYYYYYYYYyy.
  ...yyyyyyyyyyyyzz...`;

export const EXTRAS: Record<string, Piece> = {
  cap: hat(
    [6, `${CAP} ..33333WW33322.. ..222222222222.. .34444444444432.`],
    [
      6,
      `
      ......333333......
      ....3344433332....
      ...334433333W32...
      ...333333333332...
      ...222222224444443`,
    ],
    [6, `${CAP} ..333333333322.. ..333332233322.. ..22222..22222..`],
  ),
  beanie: hat([
    4,
    `
      ...........YY...
      .....33443YFYy..
      ...33443333yy...
      ..334333333332..
      ..333333333322..
      ..RRYYRRYYrryy..
      .44444444444332.
      .42424242424232.`,
  ]),
  sunhat: hat([5, STRAW_HAT]),
  beret: hat([
    5,
    `
      ........2.......
      ....33443333....
      ..3344333333332.
      .333333333333322
      ..23333333322222
      ...2222222222...`,
  ]),
  bow: hat(
    [5, `........34...43. ........3442433. ........332.232.`],
    [5, `.34...43........ .3442433........ .332.232........`],
    [5, `.34...43........ .3442433........ .332.232........`],
  ),
  flower: hat(
    [
      7,
      `
      ...........44...
      ..........4YY3..
      ........GG3Yy3..
      ...........33...`,
    ],
    [
      8,
      `
      .....44.........
      ....4YY3........
      ..GG3Yy3........
      .....33.........`,
    ],
    [
      7,
      `
      ...44...........
      ..4YY3..........
      ..3Yy3GG........
      ...33...........`,
    ],
  ),
  glasses: onHead(
    {
      toward: [
        13,
        `
        ....33....33....
        ..23..3333..32..
        ...2..2..2..2...
        ....22....22....`,
      ],
      right: [
        13,
        `
        .........33.....
        .....2233..33...
        ........2..2....
        .........22.....`,
      ],
    },
    "none",
  ),
  headphones: hat(
    [
      6,
      `
        .....WWWWWw.....
        ...WW......ww...
        ..W..........w..
        .W............w.
        .W............w.
        .W............w.
        44............43
        43............32
        33............32
        22............22`,
    ],
    [
      6,
      `
        ......WW........
        ......Ww........
        ......Ww........
        ......Ww........
        ......Ww........
        ......Ww........
        .....4433.......
        .....4WW2.......
        .....3WW2.......
        .....3222.......`,
    ],
  ),
  scarf: onTorso({
    toward: [
      18,
      `
      .1........1.
      .1444333321.
      ..11111431..
      ......1321..
      ......1441..
      .......11...`,
    ],
    away: [18, `.1........1. .1443333321. ..11111111..`],
    right: [18, `..11........ 114343333321 1421111111.. .11.........`],
  }),
  headband: hat(
    [10, `..444444444332.. ..333333333222..`],
    [
      10,
      `
      43444444444332..
      .2333333333222..
      32..............
      2...............`,
    ],
    [
      10,
      `
      ..444443344332..
      ..333322223222..
      ......3..3......
      .....3....2.....`,
    ],
  ),
};
