// What hangs on a room's back wall, or stands against it.

import {
  BLUE,
  CLEAR,
  CREAM,
  digits,
  GOLD,
  INK,
  IRON,
  LEAF,
  LIT,
  PINK,
  PLUM,
  RED,
  STONE,
  TEAL,
  WOOD,
} from "../kit/palette";
import { chance, Picture, pick, times, typed } from "../kit/picture";
import { banner, littleCard, STAR } from "../town/buildings";
import { blocks } from "../town/masonry";
import { boxShadow, type Thing } from "../town/thing";

export const SPINES = [RED, TEAL, GOLD, BLUE, PLUM, LEAF, PINK];

/** Against the wall, where it takes the first row of the floor. */
function tall(name: string, picture: Picture, tiles: number): Thing {
  const frame = new Picture(picture.width, picture.height + 4).put(picture, 0, 0);
  const shadow = boxShadow(picture.width - 2, 10, 3);
  return { name, frames: [frame], blocks: [tiles, 1], shadow: shadow && { ...shadow, dy: -1 } };
}

function flames(frame: number): Picture {
  return new Picture(20, 16).fill((x, y) => {
    const tongue = Math.sin(x * 1.1 + frame * 1.57) * 1.8 + Math.sin(x * 0.5 - frame * 1.57) * 1.4;
    const heat = y - (3 + Math.abs(x - 9.5) ** 1.6 / 3.4 + tongue);
    return heat < 0 ? CLEAR : heat < 1.5 ? RED[3] : LIT[Math.min(4, 1 + Math.floor(heat / 2.6))];
  });
}

function fireplace(): Thing {
  const p = new Picture(52, 68).rect(6, 0, 40, 34, blocks(STONE, 8, 5)).shade(43, 0, 3, 34);
  p.rect(3, 34, 46, 28, blocks(STONE, 8, 5))
    .shade(46, 34, 3, 28)
    .shade(3, 37, 46, 2);
  p.rect(1, 61, 50, 6, (x, y) => STONE[y === 5 ? 1 : y === 4 || x % 10 === 9 ? 2 : 4]);
  p.rect(12, 41, 28, 21, (x, y) => {
    const from = Math.hypot((x + 0.5 - 14) / 14, Math.min(0, y - 8) / 8.5);
    return from > 1 ? CLEAR : from > 0.88 ? STONE[0] : y > 12 && (x + (y >> 1) * 2) % 5 ? RED[0] : IRON[0];
  });
  p.rect(1, 32, 50, 5, (_, y) => WOOD[[4, 4, 3, 2, 1][y]]);
  p.oval(26, 16, 12, 12, GOLD[0])
    .oval(26, 16, 11, 11, (u, v) => GOLD[u + v < 0 ? 3 : 2])
    .oval(26, 16, 9, 9, BLUE[1]);
  p.put(typed("...zz... ..z..z.. ..yyyy.. .yYYYYy. .zFWWFz. .zFWWFz. .zFFFFz. .zYFFYz. .yyyyyy. ..zzzz.."), 22, 11);
  for (const x of [5, 44]) p.put(typed(".F. .Y. .W. .W. .w. yYz"), x, 27);
  const body = p.outlined();
  const logs = typed("..nNNn......nNNn.. mnnnnmmnNNnmmnnnnm .mmmm.mmmmmm.mmmm.");
  const fire = times(4, (frame) => new Picture(52, 72).put(flames(frame), 16, 45).put(logs, 17, 59));
  const whole = tall("fireplace", body, 3);
  return {
    ...whole,
    frames: fire.map((burning) => whole.frames[0].map((colour, x, y) => burning.get(x, y) || colour)),
    glow: fire,
    ms: 220,
    lights: [{ x: 26, y: 70, radius: 62, colour: "#ffe2b0" }],
  };
}

function mittens(): Thing {
  const p = new Picture(48, 9);
  [0, 6, 36, 42].forEach((x, i) =>
    p.put(typed("WWW. 333. 3333 332. .22.", digits([RED, TEAL][i >> 1])).edged(), x, i % 2),
  );
  return { name: "mittens", frames: [p] };
}

/** `stock` fills the shelf whose board is at row `y`. */
function shelves(name: string, tiles: number, stock: (picture: Picture, y: number, shelf: number) => void): Thing {
  const width = tiles * 16 - 2;
  const p = new Picture(width, 50).fill((x, y) => WOOD[y < 3 ? 4 - y : x < 2 ? 3 : x > width - 3 || y > 39 ? 2 : 0]);
  for (const shelf of [0, 1, 2]) {
    const y = 14 + shelf * 12;
    p.rect(2, y - 8, width - 4, 8, WOOD[1]).rect(2, y, width - 4, 2, (_, v) => WOOD[4 - v * 2]);
    stock(p, y, shelf);
  }
  for (let x = 3; x < width - 8; x += 15) {
    p.rect(x, 42, 10, 6, (u, v) => WOOD[u === 0 || v === 0 ? 1 : 3]).rect(x + 4, 44, 2, 1, GOLD[4]);
  }
  return tall(name, p.edged(), tiles);
}

const books = (seed: number) => (p: Picture, y: number, shelf: number) => {
  for (let x = 3; x < p.width - 5; x += 3) {
    if (chance(x, shelf, seed) < 0.12) continue;
    const [ramp, height] = [pick(SPINES, x, shelf, seed), 6 + Math.floor(chance(seed, x, shelf) * 4)];
    p.rect(x, y - height, 3, height, (u, v) => (u === 2 ? ramp[1] : v === 2 ? GOLD[4] : ramp[3 - u]));
  }
};

const cardRow = (seed: number) => (p: Picture, y: number, shelf: number) => {
  for (let x = 3; x < p.width - 7; x += 7)
    p.put(typed("WWWWW W343W W444W W232W W222W WwwwW wwwww", digits(pick(SPINES, x, shelf, seed))), x + 1, y - 7);
};

function framed(name: string, picture: Picture): Thing {
  const [width, height] = [picture.width + 4, picture.height + 4];
  const frame = new Picture(width, height).fill(
    (x, y) => GOLD[x === 0 || y === 0 ? 3 : x === width - 1 || y === height - 1 ? 2 : 1],
  );
  return { name, frames: [frame.put(picture, 2, 2).edged()] };
}

function pinBoard(): Thing {
  const p = new Picture(30, 22).fill(
    (x, y) => WOOD[Math.min(x, y, 29 - x, 21 - y) < 2 ? 2 : chance(x, y) < 0.15 ? 3 : 4],
  );
  p.put(typed("WWrWWW WssssW WWWWWW WsssWW WWWWWW WssWWW wwwwww"), 3, 4).put(
    typed("FFbFFF FzzzzF FFFFFF FzzFFF"),
    20,
    14,
  );
  p.put(littleCard(RED), 11, 3)
    .put(littleCard(TEAL), 13, 12)
    .put(littleCard(PLUM), 5, 13)
    .put(typed("PPgPPP PppppP PPPPPP PpppPP PPPPPP"), 19, 5);
  return { name: "pin board", frames: [p.edged()] };
}

function longClock(): Thing {
  const body = new Picture(12, 44).fill((x, y) => {
    const narrow = y > 13 && y < 36 ? 1 : 0;
    return x < narrow || x > 11 - narrow || (y === 0 && (x < 3 || x > 8))
      ? CLEAR
      : WOOD[y === 13 || y === 37 || x > 9 ? 1 : x < 2 + narrow || y < 2 ? 3 : 2];
  });
  body.oval(6, 7, 4.6, 4.6, CREAM[4]).line(5, 7, 5, 4, INK).line(6, 7, 7, 7, INK).rect(3, 16, 6, 18, WOOD[0]);
  const swung = [-1, 0, 1, 0].map((by) => {
    const p = body.map((colour) => colour).line(5, 16, 5 + by, 28, GOLD[1]);
    return tall("clock", p.put(typed(".YY. YFYy .yy."), 4 + by, 28).edged(), 1);
  });
  return { ...swung[0], frames: swung.map(({ frames: [frame] }) => frame), ms: 600 };
}

function piano(): Thing {
  const p = new Picture(30, 32).fill((x, y) => {
    if (y < 5) return WOOD[y === 4 ? 1 : 3];
    if (y > 16 && y < 22)
      return y > 20 ? CREAM[1] : x < 1 || x > 28 ? WOOD[2] : y < 19 && x % 7 !== 0 && x % 2 ? INK : CREAM[4];
    return WOOD[y > 23 ? (x < 3 || x > 26 ? 2 : 0) : y === 16 || y === 23 ? 1 : 2];
  });
  p.put(typed("WWWWWwWWWWW WsWsWwWssWW WWWWWwWWWWW WssWWwWsWsW WWWWWwWWWWW mmmmmmmmmmm"), 10, 8).rect(
    12,
    30,
    6,
    1,
    GOLD[3],
  );
  const vase = typed(".P.Y.P. PpGgGpP .GgGg.. ..BBb.. ..Bbb.. ..bba..").edged();
  return tall("piano", new Picture(32, 40).put(p.edged(), 0, 6).put(vase, 20, 1), 2);
}

export const WALLS = {
  fireplace: fireplace(),
  books: shelves("bookcase", 2, books(1)),
  binders: shelves("binders", 2, (p, y, shelf) => (shelf === 1 ? cardRow(5) : books(2))(p, y, shelf)),
  cards: shelves("card shelves", 3, cardRow(1)),
  dresser: shelves("dresser", 2, (p, y, shelf) => {
    const ware = [
      ".WWWW. WWBBWw WBWWBw WBWWBw WWBBww .wwww.",
      "TTTt. TTTtt Tttt. .tt..",
      ".WWW. wwwww RRRrx RWWrx RRrrx .rxx.",
    ][shelf];
    for (let x = 4; x < 24; x += 8) p.put(typed(ware), x, y - typed(ware).height);
  }),
  mittens: mittens(),
  clock: longClock(),
  piano: piano(),
  pinBoard: pinBoard(),
  banner: { name: "banner", frames: [banner(BLUE).edged()] },
  sconce: {
    name: "sconce",
    frames: [typed(".lLLl. lLLLLl lLLLLl .llll. ..yz.. .yYyz. ..yz.. ...z..").edged()],
    lights: [{ x: 4, y: 12, radius: 30 }],
  },
  lighthouse: framed(
    "lighthouse card",
    typed("AAAAAAAAA FFFAYAFFF AAAWWwAAA AAARRrAAA AAAWWwAAA AAARRrAAA AAWWWwwAA BBeesseBB BbBBBBbBB bbbbbbbbb"),
  ),
  misprint: framed(
    "misprint",
    new Picture(9, 10)
      .fill(CREAM[4])
      .rect(2, 0, 7, 8, PLUM[2])
      .put(typed(STAR.split(" ").reverse().join(" ")), 1, 2),
  ),
} satisfies Record<string, Thing>;
