// A room's windows, which show the hour and the weather.

import { BLUE, CLEAR, CREAM, GOLD, RED, rgb, SNOW, STONE, WOOD, type Colour, type Ramp } from "../kit/palette";
import { chance, Picture } from "../kit/picture";
import type { Plan } from "../town/plan";
import type { Thing } from "../town/thing";

const GLINT = rgb(0xe8f6fb);
const PANES = [BLUE[3], BLUE[4], GLINT];

function curtained(cloth: Ramp): Picture {
  const p = new Picture(30, 34);
  const inside = (x: number, y: number, inset: number): boolean =>
    y < 29 - inset && Math.hypot(x + 0.5 - 10, Math.min(0, y + 0.5 - 10)) <= 10 - inset;
  p.rect(5, 2, 20, 30, (x, y) => {
    if (!inside(x, y, 1)) return inside(x, y, 0) ? WOOD[0] : CLEAR;
    if (!inside(x, y, 2) || x === 9 || x === 10 || y === 10 || y === 19) return CREAM[x === 10 ? 2 : 4];
    return (x + y) % 13 === 1 ? GLINT : BLUE[y < 8 ? 3 : 4];
  });
  p.rect(3, 30, 24, 3, (_, y) => CREAM[[4, 2, 0][y]]);
  const drape = new Picture(9, 31).fill((x, y) => {
    const reach = y < 20 ? 8 - (y / 20) ** 2 * 5 : 3 + (y - 20) / 5;
    if (x >= reach + 1) return CLEAR;
    if (x >= reach || x === 0 || y === 30) return cloth[0];
    return y === 19 || y === 20 ? GOLD[y === 19 ? 3 : 1] : cloth[[1, 3, 2, 1, 3, 2, 1, 2][x]];
  });
  return p
    .put(drape, 0, 2)
    .put(drape.mirrored(), 21, 2)
    .rect(0, 1, 30, 2, (x, y) => GOLD[x % 29 === 0 ? 1 : 3 - y * 2]);
}

type View = (x: number, y: number, dark: boolean) => Colour;

const nightSky = (y: number): Colour => BLUE[y < 19 ? 0 : 1];

const fair: View = (x, y, dark) => (!dark ? CLEAR : chance(x, y, 3) < 0.045 ? GOLD[4] : nightSky(y));

const wet: View = (x, y, dark) => {
  if (chance(x, (y + x * 3) >> 2) < 0.16) return BLUE[dark ? 2 : 4];
  return dark ? nightSky(y) : STONE[y < 12 ? 1 : 2];
};

const snowy: View = (x, y, dark) => {
  if (y > 24 + Math.sin(x * 0.6) * 1.4 || chance(x, y, 5) < 0.09) return SNOW[dark ? 2 : 4];
  return dark ? nightSky(y) : SNOW[1];
};

type Views = Record<"fair" | "rain" | "winter", Thing>;

function views(name: string, cloth: Ramp): Views {
  const whole = curtained(cloth);
  const showing = (weather: string, view: View): Thing => {
    const panes = (dark: boolean): Picture =>
      whole.map((colour, x, y) => (PANES.includes(colour) ? view(x, y, dark) : CLEAR));
    const day = whole.map((colour) => colour).put(panes(false), 0, 0);
    return { name: `${name} in ${weather}`, frames: [day], glow: [panes(true)] };
  };
  return { fair: showing("fair weather", fair), rain: showing("rain", wet), winter: showing("snow", snowy) };
}

export const WINDOWS = { red: views("red window", RED), gold: views("gold window", GOLD) };

export function hangWindow(plan: Plan, window: Views, x: number): void {
  plan.put("border", window.fair, x, 46);
  for (const weather of ["rain", "winter"] as const)
    plan.during(weather, () => plan.put("border", window[weather], x, 46));
}
