// The town's small animals.

import { CLEAR, CREAM, digits, GOLD, LEAF, RED, rgb, STONE, tone, WATER, type Ramp } from "../kit/palette";
import { chance, Picture, times, typed } from "../kit/picture";
import type { Thing } from "./thing";

/** An animal that keeps to its spot. Each pose is held for its own time; `perch` is its height off the ground. */
function animal(name: string, poses: [string, number][], ramp: Ramp, perch = 0): Thing {
  const frames = poses
    .map(([pose]) => typed(pose, digits(ramp)).edged())
    .map((p) => new Picture(p.width, p.height + perch).put(p, 0, 0));
  return { name, frames, winter: frames, ms: poses.map(([, ms]) => ms) };
}

const DOVE_UP = ".....33. .....3ky ....TT2. 1233332. .122332. ...22... ...r....";
const DOVE_DOWN = "........ ........ 1....... .23333T. .1223T33 ...22.3k ...r...y";
const CAT = (tail: string): string =>
  `${tail}.....3...3 ${tail}.....33333 .3.33233.3k3k3 .333232333WPW3 ..333333333WW. ..2222222WW.WW`;

function duck(frame: number): Picture {
  const body = typed(
    `
      ......444..
      ......4k4yy
      ......444..
      4....443...
      44444443...
      43224443...
      .333333....`,
    digits(CREAM),
  ).edged();
  const p = new Picture(22, 13)
    .oval(10, 9, 8 + (frame % 2) * 1.5, 3 + (frame % 2) * 0.6, WATER[3])
    .oval(10, 9, 7, 2.4, WATER[1]);
  return p.put(body, 4 + [0, 1, 2, 1][frame], 1 + (frame % 2));
}

function butterfly(name: string, ramp: Ramp, seed: number): Thing {
  const frames = times(16, (i) => {
    const turn = (i / 16) * 2 * Math.PI + seed;
    const wings = typed(i % 2 ? "44.44 34k43 .3.3." : "..... .4k4. .3.3.", digits(ramp));
    return new Picture(20, 12).put(
      wings,
      Math.round(7.5 + 7 * Math.sin(turn)),
      Math.round(4.5 + 4 * Math.sin(2 * turn)),
    );
  });
  return { name, frames, ms: 170 + seed * 20 };
}

const FIREFLIES = times(12, (frame) => {
  const p = new Picture(40, 28);
  for (let fly = 0; fly < 4; fly++) {
    const age = (frame + fly * 3) % 12;
    const [x, y] = [3 + fly * 9 + Math.sin(age / 2 + fly) * 2, 8 + chance(fly, 8) * 16 - age / 2];
    if (age > 2 && age < 6) p.rect(x - 1, y, 3, 1, LEAF[4]).rect(x, y - 1, 1, 3, LEAF[4]);
    if (age < 8) p.set(x, y, tone(GOLD, age % 7 ? 4 : 2));
  }
  return p;
});

/** The pond's deep middle, where two fish go round. */
const DEEP = times(12, (frame) => {
  const p = new Picture(76, 48).oval(38, 24, 38, 24, (u, v, x, y) => {
    const depth = 1 - Math.hypot(u, v) + Math.sin(u * 7 + v * 3) * 0.05;
    return depth < 0.06 || (depth < 0.16 && (x + y) % 2) ? CLEAR : rgb(0x2c5690, depth < 0.45 ? 50 : 90);
  });
  for (const [fish, colour] of [RED[4], GOLD[4]].entries()) {
    const at = (lag: number): [number, number] => {
      const turn = ((frame - lag) / 12 + fish / 2) * 2 * Math.PI;
      return [30 + Math.cos(turn) * 9, 28 + Math.sin(turn) * 6];
    };
    for (const lag of [0, 0.3, 0.6]) p.rect(...at(lag), 2, 2, colour);
    p.set(...at(1), colour);
  }
  return p;
});

export const ANIMALS = {
  dove: animal(
    "dove",
    [
      [DOVE_UP, 1900],
      [DOVE_DOWN, 160],
      [DOVE_UP, 200],
      [DOVE_DOWN, 160],
    ],
    STONE,
  ),
  otherDove: animal(
    "white dove",
    [
      [DOVE_DOWN, 200],
      [DOVE_UP, 900],
      [DOVE_DOWN, 180],
      [DOVE_UP, 2300],
    ],
    [0, CREAM[1], CREAM[2], CREAM[4]],
  ),
  cat: animal(
    "cat",
    [
      [CAT("3..."), 2600],
      [CAT(".3.."), 300],
      [CAT("..3."), 500],
      [CAT(".3.."), 300],
    ],
    [0, 0, STONE[2], STONE[4]],
    6,
  ),
  duck: { name: "duck", frames: times(4, duck), ms: 600 },
  butterfly: butterfly("white butterfly", CREAM, 0),
  goldButterfly: butterfly("gold butterfly", GOLD, 1),
  fireflies: { name: "fireflies", frames: FIREFLIES, ms: 240 },
  deep: { name: "deep water", frames: DEEP, ms: 420 },
} satisfies Record<string, Thing>;
