// The hall, the shop and the seven homes.

import {
  BLUE,
  CLAY,
  CLEAR,
  CREAM,
  digits,
  GLASS,
  GOLD,
  INK,
  LAMP,
  LEAF,
  PAVING,
  PINE,
  PINK,
  PLUM,
  RED,
  rgb,
  STONE,
  TEAL,
  WOOD,
  type Ramp,
} from "../kit/palette";
import { Picture, pick, times, typed } from "../kit/picture";
import {
  awning,
  beam,
  blocks,
  boards,
  chimney,
  door,
  gable,
  gableRoof,
  hipRoof,
  ivy,
  overhang,
  pantiles,
  plaster,
  scales,
  slates,
  thatch,
  wall,
  WALL_LAMP,
  windowAt,
  type Covering,
  type Surface,
} from "./masonry";
import { frost, snowedRoof } from "./snow";
import { boxShadow, TILE, type Thing } from "./thing";

export interface Building extends Thing {
  /** The door's column, from the left. */
  door: number;
  /** Where smoke starts, from the picture's top left corner. */
  flue?: [number, number];
}

/** What the season does to a roof. */
type Cover = (roof: Picture) => Picture;

/** The roof stands out by this much on each side. */
const EAVES = 2;

function building(
  name: string,
  tiles: number,
  height: number,
  doorAt: number,
  paint: (picture: Picture, doorX: number, cover: Cover) => Building["flue"] | void,
): Building {
  const picture = new Picture(tiles * TILE + 2 * EAVES, height);
  const doorX = EAVES + doorAt * TILE + TILE / 2;
  const flue = paint(picture, doorX, (roof) => roof) ?? undefined;
  const snowy = new Picture(picture.width, height);
  paint(snowy, doorX, snowedRoof);
  const lights = [{ x: doorX, y: height - 8, radius: tiles > 5 ? 44 : 32 }];
  return {
    name,
    frames: [picture.outlined()],
    winter: [snowy.outlined().map(frost)],
    blocks: [tiles, 3],
    door: doorAt,
    flue,
    lights,
    shadow: boxShadow(tiles * TILE - 4, 44, 8),
  };
}

function roundWindow(picture: Picture, cx: number, cy: number, radius: number, frame: Ramp): void {
  picture.oval(cx, cy, radius, radius, frame[0]).oval(cx, cy, radius - 1, radius - 1, frame[3]);
  picture.oval(cx, cy, radius - 2, radius - 2, (u, v) => GLASS[v < -0.6 ? 1 : Math.abs(u + v) < 0.3 ? 4 : 2]);
}

/** A wall under a roof that faces the viewer with its gable. */
function gabled(
  picture: Picture,
  cover: Cover,
  left: number,
  top: number,
  width: number,
  depth: number,
  pitch: number,
  surface: Surface,
  roof: Ramp,
  covering: Covering,
): void {
  const foot = picture.height - 6;
  wall(picture, left + 4, foot, width - 8, surface);
  gable(picture, left, top, width, depth, pitch, foot, surface);
  const eave = top + depth + Math.round((width / 2) * pitch);
  picture.shade(left + width - 6, eave, 2, foot - eave);
  overhang(picture, cover(gableRoof(width, depth, pitch, roof, covering)), left, top);
}

function dormer(picture: Picture, cover: Cover, left: number, top: number, roof: Ramp, surface: Surface): void {
  const part = new Picture(24, 27);
  gable(part, 0, 0, 24, 5, 0.7, 26, surface);
  windowAt(part, 7, 13, 10, 12, { arched: true });
  overhang(part, cover(gableRoof(24, 5, 0.7, roof, slates)), 0, 0, 1);
  overhang(picture, part.outlined(), left, top, 2);
}

export const STAR = "...Y... ...Y... YYYFYYy .YFFYy. ..YYy.. .Yy.yy. .y...z.";

export function banner(ramp: Ramp): Picture {
  return new Picture(9, 22)
    .fill((x, y) =>
      y > 17 + Math.abs(x - 4) ? CLEAR : y === 0 ? GOLD[2] : y === 2 || y === 15 ? GOLD[3] : ramp[x > 6 ? 1 : 2],
    )
    .put(typed(STAR), 1, 5);
}

const hall = building("hall", 9, 128, 4, (p, cx, cover) => {
  const stone = blocks(CREAM, 10, 5);
  wall(p, 4, 82, 140, stone);
  for (const x of [4, 138])
    p.rect(x, 84, 6, 38, (u, v) => (u > 3 === x < 9 && v % 10 < 5 ? CLEAR : blocks(STONE, 8, 5)(u, v)));
  for (const x of [14, 34, 101, 121]) windowAt(p, x, 93, 13, 22, { arched: true, flowers: x % 3 === 2 ? PINK : GOLD });
  overhang(p, cover(hipRoof(148, 42, 16, BLUE, slates)), 0, 46);
  for (const x of [20, 104]) dormer(p, cover, x, 53, BLUE, plaster(CREAM));

  const tower = new Picture(40, 66).rect(6, 25, 28, 40, stone).shade(31, 25, 3, 40);
  tower
    .oval(20, 41, 10, 10, GOLD[0])
    .oval(20, 41, 9, 9, (u, v) => GOLD[u + v < 0 ? 3 : 2])
    .oval(20, 41, 7.4, 7.4, LAMP[4]);
  for (const [x, y] of [
    [19, 34],
    [19, 47],
  ])
    tower.rect(x, y, 2, 1, GOLD[1]);
  for (const x of [13, 26]) tower.rect(x, 40, 1, 2, GOLD[1]);
  tower.line(20, 41, 23, 37, INK).line(19, 41, 17, 39, INK);
  const spire = new Picture(36, 22).fill((x, y) => {
    const [dx, half] = [x + 0.5 - 18, 1 + y * 0.38 + (y * y) / 46];
    if (Math.abs(dx) > half) return CLEAR;
    return y > 19 ? GOLD[y === 20 ? 3 : 1] : TEAL[(dx < -half / 3 ? 3 : 2) - (y % 4 === 3 || dx > half / 2 ? 1 : 0)];
  });
  overhang(tower, cover(spire.edged()), 1, 5);
  tower.put(typed(".FY. FYYy .Yy. .yz. .yz."), 18, 1);
  overhang(p, tower.outlined(), cx - 20, 0, 2);

  gabled(p, cover, cx - 30, 56, 60, 10, 0.55, plaster(CREAM), BLUE, slates);
  p.rect(cx - 26, 90, 52, 3, (_, y) => STONE[4 - y]).shade(cx - 26, 93, 52, 1);
  roundWindow(p, cx, 81, 6, GOLD);
  for (const x of [cx - 26, cx + 22]) p.rect(x, 93, 4, 30, (u, v) => STONE[v < 2 || v > 27 ? 3 : [4, 4, 3, 1][u]]);
  for (const x of [cx - 22, cx + 13]) overhang(p, banner(RED), x, 94, 1);
  door(p, cx, WOOD, true, 24, 30);
});

export function littleCard(ramp: Ramp): Picture {
  return typed("WWWWW W343W W232W W222W WwwwW wwwww", digits(ramp));
}

const shop = building("card shop", 7, 96, 2, (p, cx, cover) => {
  wall(p, 4, 50, 108, plaster(CREAM));
  p.rect(4, 82, 108, 8, (x, y) => PINE[y === 0 ? 4 : x % 6 === 0 || y === 1 ? 2 : 3]);
  for (const x of [4, 54, 109]) beam(p, x, 50, 3, 40);
  windowAt(p, 13, 65, 13, 14, { frame: WOOD, flowers: RED });
  p.rect(60, 64, 46, 21, WOOD[0]).rect(61, 65, 44, 19, (x, y) => GLASS[y < 5 ? 1 : (x + y) % 17 < 3 ? 3 : 2]);
  for (const y of [76, 83]) {
    p.rect(61, y, 44, 1, WOOD[3]);
    for (let i = 0; i < 6; i++) p.put(littleCard(pick([RED, GOLD, TEAL, PLUM, PINK], i, y)), 63 + i * 7, y - 6);
  }
  door(p, cx, PINE, false);
  overhang(p, cover(hipRoof(116, 44, 12, RED, pantiles)), 0, 12);
  overhang(p, cover(awning(56, 12, LEAF)), 55, 54);
  overhang(p, chimney(STONE, 18), 88, 6, 2);
  p.put(WALL_LAMP, cx - 14, 66);

  const sign = new Picture(48, 28);
  sign.oval(24, 15, 23, 12, GOLD[2]).oval(24, 14.5, 22, 11, GOLD[3]).oval(24, 15, 21, 10, PINE[1]);
  const card = (ramp: Ramp, emblem: string): Picture =>
    new Picture(11, 15)
      .fill(CREAM[4])
      .rect(1, 1, 9, 13, (_, y) => ramp[y < 9 ? 2 : 1])
      .put(typed(emblem), 2, 3)
      .edged();
  sign
    .put(card(BLUE, "..WW... .WW.... .WW.... .WWW.W. ..WWW.."), 7, 7)
    .put(card(TEAL, "...W... ..WWW.. .WWWWW. ..WWW.. ...W..."), 28, 7);
  overhang(p, sign.put(card(RED, STAR), 17, 2).outlined(), cx - 24, 32, 2);
  return [94, 6];
});

const mossHome = building("Moss's home", 4, 76, 2, (p, cx, cover) => {
  wall(p, 4, 40, 60, blocks(STONE, 8, 5));
  windowAt(p, 14, 51, 11, 13, { frame: WOOD, shutters: GOLD });
  door(p, cx, WOOD, true);
  ivy(p, 53, 48, 9, 24);
  overhang(p, cover(hipRoof(68, 36, 10, [WOOD[0], WOOD[1], WOOD[2], WOOD[3], WOOD[3]], scales)), 0, 10);
  for (const [x, y] of [
    [40, 20],
    [46, 24],
    [12, 34],
    [18, 37],
    [50, 36],
  ])
    p.put(typed(".443.. 433332 .3222. ..2...", digits(LEAF)), x, y);
  overhang(p, chimney(CLAY, 16), 14, 4, 2);
  return [20, 4];
});

const prismHome = building("Prism's home", 5, 88, 2, (p, cx, cover) => {
  gabled(p, cover, 0, 0, 84, 28, 0.62, boards(CREAM), PLUM, scales);
  p.oval(cx, 47, 8, 8, PLUM[0]).oval(cx, 47, 7, 7, (u, v) => {
    const pane = Math.floor(((Math.atan2(v, u) + Math.PI) / Math.PI) * 3) % 6;
    return u * u + v * v < 0.2 ? LAMP[4] : [RED, GOLD, LEAF, TEAL, BLUE, PINK][pane][3];
  });
  for (const x of [14, 59]) windowAt(p, x, 63, 11, 14, { arched: true, flowers: x < cx ? PINK : BLUE });
  door(p, cx, PINK, true);
});

const dawnHome = building("Dawn's home", 5, 84, 1, (p, cx, cover) => {
  wall(p, 4, 46, 76, plaster(PINK, 4));
  for (const x of [4, 39, 77]) beam(p, x, 48, 3, 30);
  windowAt(p, 50, 58, 19, 14, { frame: WOOD, flowers: RED });
  door(p, cx, RED, false);
  p.put(WALL_LAMP, 10, 58);
  overhang(p, cover(hipRoof(84, 40, 14, TEAL, pantiles)), 0, 12);
  dormer(p, cover, 42, 19, TEAL, plaster(PINK, 4));
  overhang(p, chimney(STONE, 16), 20, 5, 2);
  return [26, 5];
});

const cloverHome = building("Clover's home", 5, 72, 2, (p, cx, cover) => {
  wall(p, 4, 36, 76, plaster(CREAM));
  for (const x of [4, 29, 52, 77]) beam(p, x, 38, 3, 28);
  for (const x of [13, 60]) windowAt(p, x, 47, 11, 13, { frame: WOOD, flowers: x < cx ? GOLD : PINK });
  door(p, cx, LEAF, true);
  ivy(p, 3, 44, 7, 24);
  overhang(p, cover(hipRoof(84, 36, 15, [WOOD[0], WOOD[2], WOOD[3], WOOD[4], GOLD[4]], thatch)), 0, 6);
  overhang(p, chimney(STONE, 14), 54, 1, 2);
  return [60, 1];
});

const mapleHome = building("Maple's home", 4, 72, 1, (p, cx, cover) => {
  wall(p, 4, 36, 60, blocks(CLAY, 6, 3, 2));
  windowAt(p, 43, 47, 11, 13, { shutters: TEAL, flowers: GOLD });
  door(p, cx, TEAL, false);
  p.put(WALL_LAMP, 9, 47);
  overhang(p, cover(hipRoof(68, 35, 7, RED, scales)), 0, 6);
  dormer(p, cover, 14, 10, RED, plaster(CREAM));
  overhang(p, chimney(CLAY, 16), 46, 1, 2);
  return [52, 1];
});

const juniperHome = building("Juniper's home", 4, 72, 2, (p, cx, cover) => {
  gabled(p, cover, 0, 0, 68, 21, 0.55, boards(WOOD), TEAL, slates);
  roundWindow(p, 34, 36, 5, CREAM);
  windowAt(p, 11, 48, 17, 14, { flowers: PLUM });
  door(p, cx, BLUE, false);
  p.put(WALL_LAMP, 54, 49);
});

const pebbleHome = building("Pebble's home", 5, 72, 2, (p, cx, cover) => {
  wall(p, 4, 36, 76, boards(BLUE, 4));
  for (const x of [18, 66]) roundWindow(p, x, 53, 7, PAVING);
  overhang(p, cover(hipRoof(84, 35, 9, BLUE, scales)), 0, 6);
  gabled(p, cover, cx - 17, 20, 34, 10, 0.6, boards(CREAM), BLUE, slates);
  door(p, cx, GOLD, true);
  overhang(p, chimney(STONE, 14), 62, 1, 2);
  return [68, 1];
});

/** With more pools of light than the one at the door, each as x, y and radius. */
function litAt(lit: Building, ...pools: [number, number, number][]): Building {
  return { ...lit, lights: [...(lit.lights ?? []), ...pools.map(([x, y, radius]) => ({ x, y, radius }))] };
}

export const BUILDINGS = {
  hall: litAt(hall, [28, 122, 36], [120, 122, 36], [74, 41, 18]),
  shop: litAt(shop, [88, 90, 36], [42, 46, 28]),
  mossHome,
  prismHome: litAt(prismHome, [42, 47, 16]),
  dawnHome,
  cloverHome,
  mapleHome,
  juniperHome,
  pebbleHome,
};

export const SMOKE: Thing = {
  name: "smoke",
  ms: 260,
  frames: times(6, (frame) => {
    const picture = new Picture(16, 24);
    for (const puff of [2, 1, 0]) {
      const age = (puff + frame / 6) / 3;
      const radius = 1.3 + age * 2.6;
      picture.oval(
        5 + age * age * 7 + Math.sin(age * 7),
        23 - age * 20,
        radius,
        radius * 0.8,
        rgb(0xf4f2f0, 220 - Math.floor(age * 4) * 52),
      );
    }
    return picture;
  }),
};
