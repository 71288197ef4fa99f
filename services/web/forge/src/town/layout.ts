// Where everything is in the built-in town.

import { chance, pick, rowsOf } from "../kit/picture";
import { ANIMALS } from "./animals";
import { BUILDINGS } from "./buildings";
import type { Detail } from "./ground";
import { picnic } from "./occasions/picnic";
import { rain } from "./occasions/rain";
import { spring } from "./occasions/spring";
import { winter } from "./occasions/winter";
import { Plan, spots } from "./plan";
import { PLANTS } from "./plants";
import { PROPS } from "./props";
import { SQUARE } from "./square";
import { TILE, type Thing } from "./thing";

export const WIDTH = 40;
export const HEIGHT = 30;

/** `#` paving, `:` lane, `~` water, `,` meadow, `.` grass. A terrain must be two tiles wide to show. */
export const GROUND = rowsOf(`
  ........................................
  ........................................
  ........................................
  ........................................
  ........................................
  ........................................
  ........................................
  ...............#########................
  ........################...:::..........
  ...:::..##################.:::...:::....
  ...:::::######################::::::....
  ...:::::######################::::::....
  ........######################..........
  ....,,,..#####################..,,,.....
  ..,,,,,,.#####################.,,,,,,...
  ..,,,,,,,#####################,,,,,,,,..
  ..,,,,,,,#####################,,,,,,,,..
  ..,,,,,,,#####################.,,,,,,...
  ..,,,,,,.#####################..,,,,....
  ....,,...#####################..........
  ..........####################.,,,......
  ..........##################::,,,,,,,...
  ..,,,,,..........#####.....:::.~~~~~....
  ..,,,,,...........:::......:::~~~~~~~~..
  ..................:::......:::~~~~~~~~..
  ...:::..:::...:::.:::..:::.:::~~~~~~~~..
  ..::::::::::::::::::::::::::::.~~~~~~~..
  ..:::::::::::::::::::::::::::...~~~~~...
  ..................:::...................
  ..................:::...................
`);

const POSTS: Record<string, [number, number]> = {
  counter: [12, 10],
  hall_steps: [21, 9],
  fountain: [22, 17],
  fountain_west: [16, 17],
  fountain_north: [18, 16],
  stall_west: [11, 16],
  stall_east: [27, 16],
  garden: [5, 16],
  orchard: [33, 16],
  bench_west: [15, 19],
  bench_east: [23, 19],
  notice_board: [25, 10],
  pond: [29, 23],
  lamp_nw: [15, 12],
  lamp_ne: [23, 12],
  lamp_sw: [15, 21],
  lamp_se: [23, 21],
  gate: [19, 27],
};

/** The names of their lines in `town.toml`. */
const SIGNS: Record<string, [number, number]> = {
  notices: [24, 9],
  signpost: [21, 25],
  post_box: [14, 9],
  wishes: [19, 19],
  beehive: [37, 16],
  easel: [32, 19],
};

/** Each thing, and the column and row of each place where it stands. */
const STANDING: [Thing, string][] = [
  [SQUARE.fountain, "17,19"],
  [SQUARE.westStall, "10,17"],
  [SQUARE.eastStall, "26,17"],
  [SQUARE.counter, "11,11"],
  [PROPS.lamp, "15,11 23,11 14,21 24,21 9,13 29,13 30,21 7,25 31,9"],
  [PROPS.noticeBoard, "24,9"],
  [PROPS.tealTable, "11,20"],
  [PROPS.goldTable, "26,20"],
  [PROPS.pinkPlanter, "16,9 22,9 17,22 21,22"],
  [PROPS.goldPlanter, "13,18 25,18"],
  [PROPS.barrel, "9,17 12,25"],
  [PROPS.apples, "29,17"],
  [PROPS.pears, "36,14"],
  [PROPS.scarecrow, "8,19"],
  [PROPS.barrow, "2,18"],
  [PLANTS.raisedBed, "14,15 23,15"],
  [PROPS.postBox, "14,9"],
  [PROPS.easel, "32,19"],
  [PROPS.hive, "37,16"],
  [PROPS.birdBath, "4,13"],
  [PROPS.signpost, "21,25"],
  [PROPS.gate, "17,28"],
  [PROPS.fence, "2,20 3,20 6,20 7,20 8,20"],
  [PLANTS.tulips, "2,13 6,19"],
  [PLANTS.lavender, "6,13"],
  [PLANTS.cabbages, "2,19"],
  [PLANTS.pumpkins, "2,21"],
  [PLANTS.daisies, "36,10 34,21"],
  [PLANTS.sunflowers, "2,15 2,16 2,17 8,14"],
  [PLANTS.apple, "31,13 36,18 35,13"],
  [PLANTS.pear, "37,13 33,13"],
  [PLANTS.cherry, "25,7 37,22"],
  [PLANTS.smallPine, "6,8"],
  [PLANTS.smallPine, "14,7"],
  [PLANTS.roses, "6,9 17,25 26,9 9,20 37,20"],
  [PLANTS.may, "30,9 17,23 21,23 2,10 17,29 21,29"],
  [PLANTS.bush, "17,24 21,24 24,8 31,8 32,9"],
  [PLANTS.rock, "30,27"],
  [PLANTS.stump, "2,27"],
];

export const DETAIL_SPOTS: [Detail, string][] = [
  ["drain", "12,13 28,11 16,21"],
  ["puddle", "12,26 28,25 32,10"],
  ["crack", "11,13 22,14 27,11 13,20 17,11 25,15"],
  ["weed", "10,19 28,14 14,12 22,21 28,19"],
  ["petals", "25,9 26,10 24,10 36,21 35,20"],
  ["leaves", "7,10 8,11 6,11 10,12"],
  ["toadstools", "37,18 2,12 36,12"],
  ["steps", "30,16 31,16 32,16 7,16 8,16 5,12 5,13 5,14 5,18 5,19 5,20 6,21"],
  ["pinkDrift", "3,14 4,14 3,15 8,15 6,18 7,18 33,21 7,12 13,22"],
  ["blueDrift", "6,14 7,14 3,17 8,17 31,21 8,21 30,13"],
  ["goldDrift", "3,18 4,18 3,16 32,21 35,15 3,12"],
];

/** Each of these benches has its back in a blocked row, so that nobody walks through it from behind. */
function seats(plan: Plan): void {
  for (const column of [14, 23]) {
    plan.block(column, 18, 2, 1);
    plan.put("things", PLANTS.hedge, (column + 1) * TILE, 19 * TILE - 2);
    plan.seat(PROPS.bench, column, 19);
  }
  plan.seat(PROPS.logSeat, 34, 20);
}

function buildings(plan: Plan): void {
  plan.build(BUILDINGS.shop, 7, 9, "shop", "shop.tmx");
  plan.build(BUILDINGS.hall, 15, 8, "hall", "hall.tmx");
  plan.build(BUILDINGS.mossHome, 2, 9, "home_moss");
  plan.build(BUILDINGS.prismHome, 26, 8, "home_prism");
  plan.build(BUILDINGS.dawnHome, 33, 9, "home_dawn");
  plan.build(BUILDINGS.cloverHome, 2, 25, "home_clover");
  plan.build(BUILDINGS.mapleHome, 8, 25, "home_maple");
  plan.build(BUILDINGS.juniperHome, 13, 25, "home_juniper");
  plan.build(BUILDINGS.pebbleHome, 22, 25, "home_pebble");
}

/** The woods on three sides, and the wall on the fourth. */
function edges(plan: Plan): void {
  const { oak, elm, pine, smallPine, shadeTree, amber, bush, may, roses } = PLANTS;
  plan.block(0, 0, WIDTH, 8);
  plan.block(0, 0, 15, 9);
  plan.block(31, 0, 9, 10);
  plan.block(0, 0, 2, HEIGHT);
  plan.block(WIDTH - 2, 0, 2, HEIGHT);
  plan.block(0, HEIGHT - 2, WIDTH, 2);
  const wobble = (...seeds: number[]): number => Math.round(chance(...seeds) * 8 - 4);
  for (let row = 0; row < 5; row++) {
    const kinds = row < 2 ? [pine, shadeTree, pine] : [oak, elm, pine, shadeTree, oak, elm, pine, elm, shadeTree, oak];
    for (let x = 6 + (row % 2) * 15; x < WIDTH * TILE; x += 30) {
      const turning = row === 3 && [111, 381, 531].includes(x);
      plan.put("border", turning ? amber : pick(kinds, x, row), x + wobble(x, row), 14 + row * 21 + wobble(row, x));
    }
  }
  for (let y = 124, i = 0; y < (HEIGHT - 1.5) * TILE; y += 17, i++) {
    const inset = i % 2 ? 15 : 1;
    for (const x of [inset, WIDTH * TILE - inset])
      plan.put("border", pick(i % 2 ? [elm, pine, smallPine, elm] : [oak, shadeTree], x, y), x, y);
  }
  for (let column = 0; column < WIDTH; column++) {
    const [x, fromGate] = [(column + 0.5) * TILE, Math.abs(column - 19)];
    const wall = fromGate % 6 === 1 ? PROPS.wallPier : chance(column, 28) < 0.3 ? PROPS.ivyWall : PROPS.wall;
    if (fromGate > 2) plan.put("border", wall, x, (HEIGHT - 1) * TILE);
    if (fromGate > 3 && chance(column, 29) < 0.5) {
      plan.put(
        "border",
        pick([bush, bush, may, roses], column, 3),
        x + wobble(column),
        HEIGHT * TILE - Math.abs(wobble(column, 1)),
      );
    }
  }
  plan.put("border", oak, 516, 128);
}

/** Things placed by the pixel, which block nothing. */
function trimmings(plan: Plan): void {
  plan.put("floor", SQUARE.ring, 312, 340);
  plan.put("floor", SQUARE.compass, 312, 240);
  for (const [x, y] of spots("312,197 331,202 339,218 331,233 312,239 293,233 285,218 293,202"))
    plan.put("floor", SQUARE.stud, x, y);
  plan.put("floor", SQUARE.rug, 312, 172);
  plan.put("floor", PROPS.pier, 492, 402);
  plan.put("things", PROPS.pierLamp, 506, 387);
  for (const [x, y] of spots("504,366 512,362 590,380 504,430 512,436 584,440")) plan.put("things", PLANTS.reeds, x, y);
  plan.put("things", ANIMALS.dove, 222, 214);
  plan.put("things", ANIMALS.otherDove, 238, 222, true);
  plan.put("things", ANIMALS.dove, 350, 324, true);
  plan.put("things", ANIMALS.cat, 120, 174);
  plan.put("overhead", SQUARE.bunting, 312, 181);
  plan.put("overhead", SQUARE.longBunting, 312, 341);
}

/** What is gone in winter. */
function warmDays(plan: Plan): void {
  plan.put("floor", SQUARE.hopscotch, 420, 218);
  plan.put("floor", SQUARE.picnic, 554, 300);
  plan.put("floor", SQUARE.gardenRing, 88, 282);
  plan.put("floor", ANIMALS.deep, 550, 424);
  for (const [x, y] of spots("530,418 574,384 566,428")) plan.put("floor", PLANTS.lilies, x, y);
  plan.put("floor", ANIMALS.duck, 546, 392);
  plan.put("floor", ANIMALS.duck, 560, 412, true);
  for (const [x, y] of spots("100,212 540,250")) plan.put("overhead", ANIMALS.butterfly, x, y);
  for (const [x, y] of spots("56,250 588,160 120,300")) plan.put("overhead", ANIMALS.goldButterfly, x, y);
  for (const [x, y] of spots("80,260 530,270 560,390 520,440 100,350 570,320"))
    plan.put("glow", ANIMALS.fireflies, x, y, x % 20 === 0);
}

export function layout(): Plan {
  const plan = new Plan(WIDTH, HEIGHT);
  edges(plan);
  buildings(plan);
  for (const [thing, list] of STANDING) for (const [x, y] of spots(list)) plan.stand(thing, x, y);
  GROUND.forEach((row, y) => [...row].forEach((kind, x) => kind === "~" && plan.block(x, y, 1, 1)));
  // The pier.
  plan.blocked[24].fill(false, 30, 32);
  seats(plan);
  trimmings(plan);
  plan.during("!winter", () => warmDays(plan));
  plan.places.push({ kind: "arrival", name: "arrival", x: 19, y: 13 });
  plan.posts(POSTS);
  plan.signs(SIGNS);
  plan.places.push({ kind: "fountain", name: "", x: 19, y: 18, properties: { frozen: "winter" } });
  spring(plan);
  winter(plan);
  plan.during("rain", () => rain(plan));
  plan.during("picnic", () => picnic(plan));
  plan.closeOffUnreachable(19, 13);
  return plan;
}
