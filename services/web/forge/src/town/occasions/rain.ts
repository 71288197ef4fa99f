// What the square gains on a wet day. The page draws the rain itself.

import { BLUE, CLEAR, GOLD, RED, rgb, STONE, WOOD, type Ramp } from "../../kit/palette";
import { Picture, times } from "../../kit/picture";
import { spots, type Plan } from "../plan";
import { canopy } from "../props";
import type { Thing } from "../thing";

/** It stands just behind a post, and is tall enough for whoever is there. */
function umbrella(name: string, cloth: Ramp): Thing {
  const p = new Picture(36, 48).rect(17, 14, 2, 32, (x) => WOOD[3 - x * 2]).rect(14, 44, 8, 3, STONE[2]);
  return { name, frames: [p.put(canopy(cloth), 1, 2).rect(17, 1, 2, 2, GOLD[3]).outlined()] };
}

/** See-through, so that it wets whatever it lies on. Its rings keep the beat of the ground's other tiles. */
function puddle(seed: number, width: number, height: number): Thing {
  const inside = (x: number, y: number): boolean => {
    const [u, v] = [((x + 0.5) / width) * 2 - 1, ((y + 0.5) / height) * 2 - 1];
    return Math.hypot(u, v) < 0.88 + 0.11 * Math.sin(u * 5 + Math.sign(v) * 2 + seed * 2);
  };
  const frames = times(4, (frame) =>
    new Picture(width, height).fill((x, y) => {
      if (!inside(x, y)) return inside(x, y - 1) ? rgb(0xffffff, 110) : CLEAR;
      if (!inside(x, y - 1)) return rgb(0x4a6aa8, 150);
      const ringed = [0, 1].some((drop) => {
        const radius = 1 + ((frame + drop * 2 + seed) % 4) * 1.3;
        const from = Math.hypot(x - width * (0.34 + drop * 0.3), (y - height * (0.42 + drop * 0.14)) * 2);
        return radius < 4 && Math.abs(from - radius) < 0.6;
      });
      return ringed ? rgb(0xe4f2fb, 220) : rgb(0x74b4ec, 185);
    }),
  );
  return { name: `puddle ${seed}`, frames, ms: 600 };
}

export function rain(plan: Plan): void {
  plan.put("things", umbrella("red umbrella", RED), 260, 284);
  plan.put("things", umbrella("blue umbrella", BLUE), 364, 284);
  const puddles = [puddle(0, 32, 14), puddle(1, 22, 10), puddle(2, 28, 12)];
  spots(
    "258,214 372,228 180,210 420,186 232,346 404,348 312,384 150,196 356,186 300,256 456,326 310,440 84,186 " +
      "536,182 120,436 250,438 410,436 456,392 168,308",
  ).forEach(([x, y], i) => plan.put("floor", puddles[i % 3], x, y, i % 2 === 1));
}
