// Blossom on the trees and bushes, on the ground and in the air.

import { chance, Picture, times, typed } from "../../kit/picture";
import { spots, type Plan } from "../plan";
import { TILE, twins, type Thing } from "../thing";

export const PETALS = ["PPp. .ppp", ".WP PPp pp.", "Pp pp"].map((petal) => typed(petal));

function fallenPetals(seed: number): Thing {
  const picture = new Picture(32, 20);
  for (let i = 0; i < 9; i++)
    picture.put(
      typed(["Pp pp", "Pp", "WP Pp"][i % 3]),
      Math.floor(chance(seed, i) * 30),
      Math.floor(chance(i, seed, 2) * 18),
    );
  return { name: `fallen petals ${seed}`, frames: [picture] };
}

export function spring(plan: Plan): void {
  const inBlossom = twins((thing) =>
    thing.spring ? { name: `${thing.name} in blossom`, frames: [thing.spring] } : thing,
  );
  const { things, border } = plan.shelves;
  const trees = things.filter(({ thing }) => thing.spring);
  things.push(...trees.map((tree) => ({ ...tree, thing: inBlossom(tree.thing), occasion: "spring" as const })));
  // The whole wood is laid again, or a tree in blossom would cover those in front of it.
  border.push(...border.map((tree) => ({ ...tree, thing: inBlossom(tree.thing), occasion: "spring" as const })));
  const petals = times(3, fallenPetals);
  plan.during("spring", () => {
    trees.forEach(({ x, y }, i) => plan.put("floor", petals[i % 3], x + TILE, y + 12));
    spots("180,214 250,182 390,186 440,214 462,250 214,330 380,338 290,372 60,190 130,250 350,262 270,236").forEach(
      ([x, y], i) => plan.put("floor", petals[i % 3], x, y, i % 2 === 0),
    );
  });
}
