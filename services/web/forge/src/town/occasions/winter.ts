// The square under snow.

import { digits, SNOW } from "../../kit/palette";
import { typed, type Picture } from "../../kit/picture";
import type { Plan } from "../plan";
import { capped, frozen } from "../snow";
import { twins, type Thing } from "../thing";

/** Each has a shaded side, or it would be lost against the snow. */
export const FLAKES = ["44 41", ".4. 444 141 .1.", "4 1", "44. 441 .11", "44 11"].map((flake) =>
  typed(flake, digits(SNOW)),
);

/** Whatever is there all year gives way to a twin under snow. */
export function winter(plan: Plan): void {
  const wintry = (change: (picture: Picture) => Picture): ((thing: Thing) => Thing) =>
    twins((thing) =>
      thing.winter === thing.frames
        ? thing
        : { name: `${thing.name} in winter`, frames: thing.winter ?? [change(thing.frames[0])] },
    );
  const [flat, upright] = [wintry((picture) => picture.map(frozen)), wintry(capped)];
  const { floor, border, things } = plan.shelves;
  for (const shelf of [floor, border, things]) {
    for (const placed of shelf.filter(({ occasion }) => !occasion)) {
      placed.occasion = "!winter";
      shelf.push({ ...placed, thing: (shelf === floor ? flat : upright)(placed.thing), occasion: "winter" });
    }
  }
}
