// The emotes, the kinds of card, the doze, and the light of Comet's lantern.

import {
  BLUE,
  CLEAR,
  CREAM,
  digits,
  EARTH,
  GOLD,
  INK,
  LEAF,
  PINK,
  PLUM,
  RED,
  rgb,
  STONE,
  TEAL,
  type Colour,
  type Ramp,
} from "../kit/palette";
import { Picture, typed } from "../kit/picture";

/** A picture in the middle of a 16-pixel square, with a dark line round it. */
function icon(text: string, ramp: Ramp = GOLD): Picture {
  const picture = typed(text, digits(ramp));
  return new Picture(16, 16).put(picture, (16 - picture.width) >> 1, (16 - picture.height) >> 1).outlined(() => INK);
}

const EMOTES = {
  wave: icon(`
    .....43......A
    ..43.43.43..A.
    ..43.43.43....
    ..43.43.43.43.
    ..43243243.43.
    ..43333333243.
    4.43333333332.
    4343333333332.
    .333332223332.
    ..33323333322.
    A..333333322..
    .A..2222222...`),
  cheer: icon(`
    .....B...Y....
    ..P.....Y...GG
    ......R.......
    .....44...PP..
    ....4334.P...B
    ....r3334.....
    ...3rr3334.R..
    ...33rr332....
    ..r333rr2...Y.
    ..rr332.......
    .33rx.........
    .32...........`),
  heart: icon(`
    ..RRr...Rrr..
    .RWWRr.Rrrrr.
    RWWRrrrrrrrrx
    RWRrrrrrrrrrx
    RRrrrrrrrrrrx
    .rrrrrrrrrrx.
    ..rrrrrrrrx..
    ...rrrrrrx...
    ....rrrxx....
    .....rxx.....
    ......x......`),
  laugh: icon(`
    ....44433....
    ..444333333..
    .44333333332.
    .43k33333k32.
    43k3k333k3k32
    3333333333332
    3R3kkkkkkk3R2
    333kWWWWWk332
    333kxxxxxk322
    .333kxppk332.
    .2333kkk3322.
    ..223333222..
    ....22222....`),
  wow: icon(`
    ....44433....
    ..444333333..
    .44333333332.
    .4WWW333WWW2.
    43WkW333WkW32
    33WkW333WkW32
    3333333333332
    33333kkk33332
    3333kxxxk3322
    .333kxxxk332.
    .2333kkk3322.
    ..223333222..
    ....22222....`),
  think: icon(`
    ...WWW.WWWW...
    .WWWWWWWWWWWW.
    WWWWWWWWWWWWWw
    WWbbWWbbWWbbWw
    WWbbWWbbWWbbWw
    WWWWWWWWWWWWww
    .wWWWWWWWWwww.
    ...www.wwww...
    ..............
    ..WW..........
    ..Ww..........
    ..............
    W.............`),
  music: icon(
    `
    ........44443
    ....444443332
    ....433322232
    ....4322...32
    ....32.....32
    ....32.....32
    ....32.....32
    ....32..44332
    .44332.433332
    433332.333322
    333322..2222.
    .2222........`,
    PLUM,
  ),
  sparkle: icon(`
    ...........A..
    .....4....AWA.
    .....4.....A..
    ....443.......
    ....4W3.......
    ..44WWW33.....
    444WWWWW332...
    ..33WWW22.....
    ....3W2.......
    ....332.....P.
    .....2.....PWP
    .....2......P.`),
};

/** A card's face is 8 by 12, within its border. */
function card(border: Ramp, face: (x: number, y: number) => Colour, emblem = ".", top = 2, left?: number): Picture {
  const mark = typed(emblem);
  const picture = new Picture(16, 16)
    .rect(3, 1, 10, 14, (x, y) => border[x === 9 || y === 13 ? 2 : x + y < 6 ? 4 : 3])
    .rect(4, 2, 8, 12, face);
  return picture.put(mark, left ?? 8 - (mark.width >> 1), 2 + top).outlined(() => INK);
}

/** A picture over two lines of print. */
const printed =
  (art: Colour, paper: Colour, print: Colour) =>
  (x: number, y: number): Colour =>
    y < 7 ? art : x > 0 && ((y === 8 && x < 7) || (y === 10 && x < 5)) ? print : paper;

const CARDS = {
  vintage: card(EARTH, printed(EARTH[0], EARTH[4], EARTH[1]), "..ww.. .wwww. ..ww.. .NNNN. NNNNNN", 2),
  holo: card(
    STONE,
    (x, y) => [PINK, GOLD, TEAL, BLUE, PLUM][((x + y) >> 1) % 5][3],
    "..W.. ..W.. WWWWW ..W.. ..W..",
    3,
  ),
  japanese: card(RED, printed(CREAM[4], CREAM[3], RED[2]), "..pp.. ppPPpp pPYYPp .pPPp. pp..pp", 1),
  promo: card(GOLD, printed(BLUE[0], BLUE[1], GOLD[3]), "..YY.. YYFFYY .YFFY. .YYYY. .Y..Y.", 1),
  full_art: card(
    PLUM,
    (x, y) =>
      y > 9 - Math.abs(x - 5) / 3
        ? LEAF[2]
        : y > 4 + Math.abs(x - 2)
          ? BLUE[1]
          : [PLUM[2], PINK[2], RED[4]][Math.min(2, y >> 1)],
    ".FF. FFFF .FF.",
    2,
    8,
  ),
  misprint: card(
    CREAM,
    (x, y) => (x < 3 || y < 2 ? CREAM[3] : y < 8 ? TEAL[3] : y === 10 ? STONE[1] : CREAM[3]),
    "pppp.. p.YYYY p.Y..Y ppYp.Y ..YYYY",
    3,
    7,
  ),
  homemade: card(
    CREAM,
    () => CREAM[4],
    `
      yy......
      y.......
      .rr..rr.
      r..rr..r
      r......r
      .r....r.
      ..r..r..
      ...rr...
      ........
      .b.bb.b.
      b.b..b..`,
    0,
  ),
  common: card(STONE, printed(BLUE[4], CREAM[4], STONE[2]), "...GG. ..GGg. .GGgg. .Ggg.. d.....", 1),
};

const DOZE = icon(
  `
  .........44444
  ...........43.
  ..........43..
  .........43...
  .........33333
  ..............
  ...4444.......
  .....3........
  ....3.........
  ...3333.......`,
  [0, 0, 0, BLUE[4], CREAM[4]],
);

const LANTERN_LIGHT = new Picture(80, 80).oval(40, 40, 40, 40, (u, v) => {
  const step = Math.min(5, Math.ceil((1 - Math.hypot(u, v)) * 7));
  return step ? rgb(0xffe6a0, step * 46) : CLEAR;
});

export const ICONS = new Map<string, Picture>([
  ...Object.entries(EMOTES).map(([name, picture]) => [`emote_${name}`, picture] as const),
  ...Object.entries(CARDS).map(([name, picture]) => [`card_${name}`, picture] as const),
  ["doze", DOZE],
  ["light_comet", LANTERN_LIGHT],
]);
