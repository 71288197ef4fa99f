// The square's set pieces: the fountain, the mosaics, the stalls and the bunting.

import {
  BLUE,
  CLAY,
  CLEAR,
  CREAM,
  digits,
  GOLD,
  ICE,
  LAMP,
  LEAF,
  PAVING,
  PINE,
  PINK,
  PLUM,
  RED,
  SNOW,
  STONE,
  swapping,
  TEAL,
  tone,
  WATER,
  WOOD,
  type Colour,
  type Ramp,
} from "../kit/palette";
import { chance, Picture, pick, times, typed } from "../kit/picture";
import { littleCard } from "./buildings";
import { awning, beam } from "./masonry";
import { snowedRoof } from "./snow";
import { boxShadow, roundShadow, type Thing } from "./thing";

const FOUNTAIN_FRAMES = 6;

/** A round stone basin full of water, whose rim is centred on `cy`. */
function basin(picture: Picture, cy: number, rx: number, ry: number, deep: number, rim: number, frame: number): void {
  const cx = picture.width / 2;
  const stone = new Picture(picture.width, picture.height);
  const big = rx > 20;
  const joint = (u: number, v: number): boolean =>
    big && Math.abs((((Math.atan2(v, u) / Math.PI) * 8 + 16.5) % 1) - 0.5) < 0.045;
  for (let down = deep; down > 0; down--) {
    const narrower = big ? 0 : (down * down * rx) / 50;
    stone.oval(cx, cy + down, rx - narrower, ry, (u, v) =>
      tone(STONE, Math.max(1, 2.2 - u - (down === 1 || down === deep || joint(u, v) ? 1 : 0))),
    );
  }
  stone.oval(cx, cy, rx, ry, (u, v) => STONE[joint(u, v) ? 2 : u + v * 0.3 > 0.6 ? 3 : 4]);
  const [wx, wy] = [rx - rim, ry - rim * 0.75];
  stone.oval(cx, cy, wx, wy, (u, v, x, y) => {
    const below = (drop: number): boolean => Math.hypot(u, v - drop / wy) < 1;
    if (!below(big ? 3 : 1)) return STONE[u > 0.3 ? 2 : 1];
    if (big && !below(5)) return WATER[1];
    const ring = (Math.hypot(u, v - 0.1) * 3 - frame / FOUNTAIN_FRAMES + 1) % 1;
    if (ring < 0.2 && chance(x >> 2, y >> 1) < 0.75) return WATER[chance(x, y, frame) < 0.12 ? 4 : 3];
    return WATER[big ? 2 : 3];
  });
  picture.put(stone.outlined(), 0, 0);
}

function fountainFrame(frame: number): Picture {
  const p = new Picture(80, 64);
  const pillar = (top: number, height: number, half: number): void => {
    p.rect(
      40 - half,
      top,
      half * 2,
      height,
      (x) => STONE[x === 0 || x === half * 2 - 1 ? 0 : x < half ? 4 : x > half + 1 ? 2 : 3],
    );
  };
  basin(p, 37, 39, 19, 7, 5, frame);
  for (const [x, y] of [
    [18, 43],
    [57, 46],
    [62, 36],
  ])
    p.rect(x, y, 2, 1, GOLD[3]);
  p.oval(40, 41, 10, 4, WATER[4]).oval(40, 40, 8, 3.5, STONE[1]).oval(40, 39, 7, 3, STONE[3]);
  pillar(26, 14, 4);
  basin(p, 22, 16, 7, 5, 2.5, frame);
  pillar(13, 10, 3);
  p.oval(40, 12, 5, 5, GOLD[1])
    .oval(40, 12, 4, 4, (u, v) => tone(LAMP, 3 - (u + v) * 1.1))
    .rect(37, 16, 6, 2, (_, y) => GOLD[3 - y * 2]);
  const drop = (i: number): Colour => WATER[(i - frame + 60) % FOUNTAIN_FRAMES < 3 ? 4 : 3];
  for (const side of [-1, 1]) {
    for (let i = 0; i <= 24; i++) {
      const t = i / 24;
      p.rect(39.5 + side * (0.5 + t * 10), 7 - 22 * t + 36 * t * t, 1, 2, drop(i >> 1));
    }
    for (const [from, top, reach, fall] of [
      [15, 22, 6, 18],
      [8, 28, 3, 18],
    ]) {
      for (let i = 0; i < fall; i++) p.rect(39 + side * (from + Math.sqrt(i / fall) * reach), top + i, 2, 1, drop(i));
      const splash = typed(
        ["4....4 .4444. 344443", ".4..4. 4.44.4 .4444.", "...... .4444. 443344"][frame % 3],
        digits(WATER),
      );
      p.put(splash, 37 + side * (from + reach), top + fall - 1);
    }
  }
  return p;
}

/** Bricks laid in rings. Each ring has its own colour, from the outside in. */
function rings(rx: number, ry: number, colours: Ramp[], wide: number): Picture {
  return new Picture(rx * 2, ry * 2).oval(rx, ry, rx, ry, (u, v) => {
    const inward = (1 - Math.hypot(u, v)) * ry;
    const ring = Math.floor(inward / wide);
    const ramp = colours[Math.min(ring, colours.length - 1)];
    const count = Math.max(4, Math.round((rx - ring * wide * (rx / ry)) * 0.17) * 4);
    const along = (Math.atan2(v, u) / (2 * Math.PI) + 1) * count + (ring % 2) / 2;
    if (inward < 1) return ramp[1];
    if (inward % wide < 1 || along % 1 < 0.11) return ramp[2];
    return ramp[chance(ring, Math.floor(along)) < 0.2 ? 4 : 3];
  });
}

function compass(): Picture {
  const p = rings(30, 24, [CLAY, PAVING], 5).oval(30, 24, 23, 18, PAVING[4]);
  for (const [turn, length, light, dark] of [
    [Math.PI / 4, 0.72, CLAY[3], CLAY[1]],
    [0, 1.04, TEAL[4], TEAL[3]],
  ]) {
    p.oval(30, 24, 24, 19, (u, v) => {
      const [a, b] = [u * Math.cos(turn) - v * Math.sin(turn), u * Math.sin(turn) + v * Math.cos(turn)];
      const [long, short] = [Math.max(Math.abs(a), Math.abs(b)), Math.min(Math.abs(a), Math.abs(b))];
      if (long + short * 3.4 > length) return CLEAR;
      return a * b > 0 === Math.abs(a) > Math.abs(b) ? light : dark;
    });
  }
  return p.oval(30, 24, 3, 2.5, GOLD[3]);
}

export function counter(width: number, cloth: Ramp, wares: (top: Picture) => void): Picture {
  const p = new Picture(width, 26);
  p.rect(1, 15, width - 2, 10, (x, y) => WOOD[y === 0 || x % 6 === 5 || y === 9 ? 1 : 2]);
  p.rect(1, 6, width - 2, 9, (_, y) => WOOD[y === 8 ? 2 : y === 7 || y === 0 ? 4 : 3]);
  p.rect(6, 6, width - 12, 15, (x, y) =>
    y === 14 && x % 4 > 1 ? CLEAR : y === 12 ? GOLD[3] : cloth[y < 8 ? 2 : y === 8 ? 3 : 1],
  );
  const whole = p.outlined();
  wares(whole);
  return whole;
}

const cards =
  (colours: Ramp[], left: number) =>
  (p: Picture): void => {
    colours.forEach((ramp, i) => p.put(littleCard(ramp), left + i * 7, 7));
  };

function stall(name: string, cloth: Ramp, wares: (top: Picture) => void): Thing {
  const p = new Picture(56, 64);
  for (const x of [4, 49]) beam(p, x, 14, 3, 36);
  const roof = awning(56, 15, cloth);
  const whole = p
    .outlined()
    .put(counter(50, cloth, wares), 3, 37)
    .put(roof, 0, 0);
  for (const [x, ramp] of [
    [9, GOLD],
    [42, TEAL],
  ] as const)
    whole.rect(x + 2, 17, 1, 2, WOOD[0]).put(typed(".iii. iLLli iLlli .111.", digits(ramp)), x, 19);
  return {
    name,
    frames: [whole],
    winter: [whole.map((colour) => colour).put(snowedRoof(roof), 0, 0)],
    blocks: [3, 1],
    shadow: boxShadow(48, 26, 4),
    lights: [{ x: 28, y: 42, radius: 38 }],
  };
}

function bunting(name: string, width: number): Thing {
  const sag = (x: number): number => Math.round(Math.sin((x / (width - 1)) * Math.PI) * 9);
  const frames = times(2, (gust) => {
    const p = new Picture(width, 18);
    for (let x = 0; x < width; x++) p.set(x, sag(x), WOOD[1]);
    for (let i = 0, x = 6; x < width - 9; i++, x += 8) {
      const flag = (i + gust) % 2 ? "33332 33332 .332. .332. ..2.." : "33332 33332 .3332 ..32. ...2.";
      p.put(typed(flag, digits([RED, GOLD, TEAL, PINK, BLUE][i % 5])), x, sag(x + 2) + 1);
      if (i % 2) p.rect(x + 6, sag(x + 6) + 1, 2, 2, LAMP[4]);
    }
    return p;
  });
  return { name, frames, ms: 700 };
}

function hopscotch(): Picture {
  const p = new Picture(44, 18);
  [
    [0, 4],
    [8, 4],
    [16, 0],
    [16, 8],
    [24, 4],
    [32, 0],
    [32, 8],
  ].forEach(([left, top], i) => {
    const chalk = pick([PINK[2], BLUE[3], TEAL[3], PLUM[3]], i, 4);
    p.rect(left, top, 9, 9, (x, y) => ((x % 8 === 0 || y % 8 === 0) && chance(x, y, i) < 0.88 ? chalk : CLEAR));
  });
  return p;
}

const RUG = new Picture(22, 30).fill((x, y) => {
  const edge = Math.min(x, 21 - x, 29 - y);
  return edge === 0 ? RED[1] : edge === 2 ? GOLD[3] : edge > 3 && (x + y) % 6 === 0 && y % 3 === 0 ? RED[3] : RED[2];
});

export const SQUARE = {
  fountain: {
    name: "fountain",
    frames: times(FOUNTAIN_FRAMES, fountainFrame),
    ms: 130,
    winter: [fountainFrame(0).map(swapping([WATER, ICE], [STONE, [...STONE.slice(0, 3), SNOW[2], SNOW[4]]]))],
    blocks: [5, 3],
    shadow: roundShadow(80, 40, 3, 2),
    lights: [{ x: 40, y: 34, radius: 46, colour: "#b4f0ff" }],
  },
  ring: { name: "fountain ring", frames: [rings(62, 44, [CLAY, PAVING, CLAY, CLAY, PAVING], 5)] },
  compass: { name: "compass", frames: [compass()], lights: [{ x: 30, y: 20, radius: 44 }] },
  stud: { name: "floor light", frames: [typed(".ll. lLLl .ll.")] },
  rug: { name: "hall carpet", frames: [RUG] },
  hopscotch: { name: "hopscotch", frames: [hopscotch()] },
  westStall: stall("west stall", RED, (p) => {
    p.put(
      typed(`
      .NNNNNNNNN.
      NWRWBWYWTWn
      NWrWbWyWtWn
      NNNNNNNNNNn
      nnnnwwwnnnm
      nnnnnnnnnnm`).edged(),
      4,
      5,
    );
    cards([GOLD, LAMP, LEAF, BLUE], 21)(p);
  }),
  eastStall: stall("east stall", PLUM, (p) => {
    cards([TEAL, PINK, GOLD, BLUE], 7)(p);
    p.put(typed("..A.. .AWB. AWPBb ATVBb .TVb. yYYyz").edged(), 37, 4);
  }),
  counter: {
    name: "shop counter",
    frames: [
      counter(48, PINE, (p) => {
        cards([RED, GOLD], 8)(p);
        p.put(typed("..Y.. .FYy. .YYy. zzzzz").edged(), 25, 7).put(
          typed("WWWWWWw rrrrrrx WWWWWWw bbbbbba WWWWWWw zzzzzzz").edged(),
          34,
          5,
        );
      }),
    ],
    blocks: [3, 1],
    shadow: boxShadow(46, 12, 3),
  },
  bunting: bunting("bunting", 128),
  longBunting: bunting("long bunting", 160),
  gardenRing: { name: "garden ring", frames: [rings(22, 18, [PAVING, CLAY, PAVING], 5)] },
  picnic: {
    name: "picnic",
    frames: [
      new Picture(28, 20)
        .fill((x, y) => [CREAM[4], PINK[3], RED[3]][((x >> 2) % 2) + ((y >> 2) % 2)])
        .put(typed("..nnn.. .n...n. NRNYNNN NnNnNnn nNnNnNm").edged(), 3, 2)
        .put(littleCard(BLUE), 17, 5)
        .put(littleCard(GOLD), 13, 11),
    ],
  },
} satisfies Record<string, Thing>;
