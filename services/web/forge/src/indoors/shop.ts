// Where everything is in the shop.

import { FLOORBOARD, GOLD, PINE, PLUM, TEAL, WOOD } from "../kit/palette";
import { ANIMALS } from "../town/animals";
import type { Plan } from "../town/plan";
import { PROPS } from "../town/props";
import type { Drawn } from "../town/tmx";
import { FURNITURE, rug } from "./furniture";
import { planks, room, striped } from "./room";
import { WALLS } from "./walls";
import { hangWindow, WINDOWS } from "./windows";

function furnish(plan: Plan): void {
  const { shopCounter, showcase, otherShowcase, packs, settee, lamp, cushion } = FURNITURE;
  plan.stand(WALLS.cards, 1, 4);
  plan.put("border", WALLS.lighthouse, 76, 34);
  plan.put("border", WALLS.sconce, 92, 32);
  plan.put("border", WALLS.misprint, 108, 36);
  hangWindow(plan, WINDOWS.gold, 142);
  plan.stand(WALLS.binders, 10, 4);
  plan.seat(settee, 8, 4);
  plan.stand(lamp, 7, 4);
  plan.stand(shopCounter, 1, 6);
  plan.put("floor", rug("shop rug", 60, 42, TEAL, PLUM), 104, 152);
  plan.stand(showcase, 10, 7);
  plan.stand(otherShowcase, 10, 9);
  plan.stand(packs, 3, 10);
  plan.stand(packs, 2, 10);
  plan.stand(PROPS.planter, 1, 10);
  plan.block(11, 5, 1, 1);
  plan.put("floor", cushion, 181, 96);
  plan.put("things", ANIMALS.cat, 181, 98);
  plan.lights.push({ x: 104, y: 132, radius: 56 });

  plan.posts({ shop_counter: [2, 5], shop_misprint: [6, 4], shop_rug: [7, 7] });
  plan.signs({ lighthouse: [4, 3], misprint: [6, 3], showcase: [10, 7] });
}

export function shop(): Drawn {
  return room("shop", 13, 12, { floor: planks(FLOORBOARD), paper: striped(PINE, 3, GOLD[3]), panels: WOOD }, furnish);
}
