// What stands on a room's floor, or lies on it.

import { BLUE, CLEAR, CREAM, digits, GOLD, PINE, PINK, PLUM, RED, TEAL, WOOD, type Ramp } from "../kit/palette";
import { Picture, pick, times, typed } from "../kit/picture";
import { littleCard } from "../town/buildings";
import { prop } from "../town/props";
import { roundShadow, type Thing } from "../town/thing";
import { SPINES } from "./walls";

export function rug(name: string, width: number, height: number, field: Ramp, border: Ramp): Thing {
  const picture = new Picture(width, height).fill((x, y) => {
    const edge = Math.min(x - 2, width - 3 - x, y, height - 1 - y);
    if (edge < 0) return y % 2 ? CREAM[3] : CLEAR;
    if (edge < 8 && height > 40) {
      const band = (x + y) % 6 < 2 && edge > 2 && edge < 5 ? CREAM[2] : border[2];
      return edge === 0 ? field[0] : edge === 1 || edge === 6 ? GOLD[2] : edge === 7 ? field[1] : band;
    }
    if (edge < 3) return edge === 2 ? GOLD[2] : field[edge];
    const [dx, dy] = [Math.abs(x + 0.5 - width / 2), Math.abs(y + 0.5 - height / 2)];
    const from = dx / 1.4 + dy;
    if (from < height / 4) return [GOLD[3], border[2], field[3], GOLD[2], field[1]][Math.floor((from / height) * 20)];
    return Math.abs((Math.floor(dx) % 12) - 6) + Math.abs((Math.floor(dy) % 12) - 6) === 2 ? field[1] : field[2];
  });
  return { name, frames: [picture] };
}

function pew(name: string, tiles: number, cushion: Ramp): Thing {
  const width = tiles * 16 - 2;
  const p = new Picture(width, 20).fill((x, y) => {
    const end = x < 2 || x > width - 3;
    if (y > 16) return end ? WOOD[1] : CLEAR;
    if (y === 0 && end) return CLEAR;
    if (end || y < 2 || y > 14) return WOOD[y === 0 || (end && y === 8) ? 4 : y === 16 ? 1 : y < 9 ? 3 : 2];
    if (y < 9) return cushion[y === 8 || (x % 8 === 3 && y === 4) ? 1 : 2];
    return cushion[y === 14 || x % 16 === 15 ? 2 : y === 13 ? 4 : 3];
  });
  return prop(name, p.edged(), tiles);
}

function stool(): Thing {
  const top = typed(
    "..33333333.. .3444444433. 334444443332 333333333322 .2222222221. .nm......nm. .nmmmmmmmnm. .nm......nm.",
    digits(RED),
  );
  return prop("stool", top.edged());
}

const CUP = typed("WWw. WWww .w..");
const CANDLE = typed(".ii. iLLi lLLl lLLl zyyz").edged();

function swapTable(name: string, seed: number): Thing {
  const p = new Picture(46, 19).fill((x, y) => {
    if (y > 14) return x % 41 > 0 && x % 41 < 4 ? WOOD[1] : CLEAR;
    if (y > 11) return WOOD[[4, 2, 1][y - 12]];
    return x < 2 || x > 43 || y === 0 ? WOOD[4] : PINE[y === 1 || x === 2 ? 2 : 3];
  });
  [4, 10, 29, 36].forEach((x, i) => p.put(littleCard(pick(SPINES, i, seed)), x, 2 + ((i + seed) % 3)));
  const whole = new Picture(48, 23).put(p.edged(), 0, 2).put(CANDLE, 21, 3).put(CUP, 17, 11);
  return { ...prop(name, whole, 3), lights: [{ x: 24, y: 8, radius: 42 }] };
}

/** `wares` stand on its top, whose front edge is at row 19. */
function counter(name: string, tiles: number, front: Ramp, wares: [text: string, x: number][]): Thing {
  const width = tiles * 16;
  const p = new Picture(width, 31).rect(1, 11, width - 2, 19, (x, y) => {
    if (y < 10) return WOOD[y === 9 ? 2 : y === 8 || y === 0 ? 4 : 3];
    return front[y === 10 || y === 18 ? 1 : x % 12 < 2 || y === 11 || y === 17 ? 3 : 2];
  });
  const whole = p.outlined();
  for (const [text, x] of wares) {
    const ware = typed(text).edged();
    whole.put(ware, x, 19 - ware.height);
  }
  return { ...prop(name, whole, tiles), lights: [{ x: width / 2, y: 14, radius: 44 }] };
}

function showcase(name: string, seed: number): Thing {
  const p = new Picture(30, 20).fill((x, y) => {
    if (y > 12) return WOOD[y === 13 ? 4 : y === 19 || x % 10 === 9 ? 1 : 2];
    return x % 29 === 0 || y === 0 ? GOLD[2] : PLUM[y === 1 ? 0 : 1];
  });
  times(4, (i) => p.put(littleCard(pick(SPINES, i, seed)), 2 + i * 7, 4 + (i % 2)));
  for (const x of [4, 6, 22]) p.line(x, 3, x + 2, 1, BLUE[4]);
  return { ...prop(name, p.edged(), 2), lights: [{ x: 16, y: 8, radius: 30, colour: "#fff0d8" }] };
}

const URN = "...yy... ..SSSs.. .SWSSse. sSWSSsee sSWSSsee .SSSSse. .SSyyse. ..ssee.. .eeeeee.";
const CAKE = "...r.... .WWWWWW. PWPWPWPp NNNNNNnn PPPPPPpp SSSSSSss ...se...";
const BUNS = "..NN.NN.. .NFNNFNn. NNnNFNNNn SSSSSSSss";
const TILL = "..WWWW... .yYYYYyz. .yWkWkyz. YYYYYYyyz YWYWYWyyz zzzzzzzzz nnnnYnnnm";
const KETTLE = "..ii... .i..i.. .RRRr.r RWRRrrr RRRrrx. .rrxx..";
const SHOEBOX = ".WBWYWP. TTTTTTTt TTWWWTtt TTTTTTtt";

const FLOOR_LAMP = typed(
  `...lLLLLl... ..lLLLLLLl.. ..lLLLLLLl.. .lLLLLLLLll. .llllllllll. .y.y.yz.y.y. ${".....yz..... ".repeat(19)} ...yYYyyz... ..zzzzzzzz..`,
).edged();

const COAT_STAND = typed(`
  ...YYY.nm.....
  ..YYYYynm.....
  .yyyyyynm.n...
  ....n..nmn.Rr.
  .....nnnm.RRrr
  ...Bb..nm.Rrrr
  ..BBbb.nm.RWrr
  .BBBbbanm.Rrrr
  .BBYbbanm.RWrr
  .BBBbbanm..rr.
  .BBYbbanm..r.r
  .BBBbbanm.....
  .BBBbbanm.....
  ..bbaa.nm.....
  ${".......nm..... ".repeat(8)}
  .....nNnnmm...
  ....nn....mm..`).edged();

function packBin(): Thing {
  const p = new Picture(14, 17).rect(
    0,
    6,
    14,
    11,
    (x, y) => WOOD[y === 0 || y === 10 ? 2 : (x + (y >> 1) * 2) % 4 ? 4 : 3],
  );
  times(4, (i) => p.put(typed("WWW 343 343 232 222 222", digits([PINK, TEAL, GOLD, BLUE][i])), 1 + i * 3, i % 2));
  return prop("basket of packs", p.edged());
}

export const FURNITURE = {
  longPew: pew("long pew", 3, TEAL),
  settee: pew("settee", 2, PLUM),
  armchair: pew("armchair", 1, GOLD),
  stool: stool(),
  westTable: swapTable("west swap table", 1),
  eastTable: swapTable("east swap table", 2),
  teaCounter: counter("tea counter", 4, TEAL, [
    [URN, 3],
    ["WWw. WWww .w..", 14],
    [BUNS, 39],
    [CAKE, 51],
  ]),
  shopCounter: counter("shop counter", 4, PINE, [
    [TILL, 3],
    ["..Y.. .FYy. zzzzz", 32],
    [SHOEBOX, 41],
    [KETTLE, 53],
  ]),
  showcase: showcase("showcase", 1),
  otherShowcase: showcase("other showcase", 4),
  packs: packBin(),
  coatStand: prop("coat stand", COAT_STAND),
  lamp: { ...prop("floor lamp", FLOOR_LAMP), lights: [{ x: 7, y: 18, radius: 46 }] },
  cushion: {
    name: "cushion",
    frames: [new Picture(22, 12).oval(11, 6, 10, 5, (_, v) => BLUE[v > 0.4 ? 2 : 3]).outlined()],
    shadow: roundShadow(20, 8),
  },
} satisfies Record<string, Thing>;
