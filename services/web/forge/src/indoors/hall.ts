// Where everything is in the hall.

import { BLUE, CREAM, FLOORBOARD, GOLD, RED, TEAL } from "../kit/palette";
import { lanternLine } from "../town/occasions/picnic";
import { spots, type Plan } from "../town/plan";
import { PROPS } from "../town/props";
import type { Drawn } from "../town/tmx";
import { FURNITURE, rug } from "./furniture";
import { planks, room, striped } from "./room";
import { WALLS } from "./walls";
import { hangWindow, WINDOWS } from "./windows";

function backWall(plan: Plan): void {
  for (const x of [104, 232]) hangWindow(plan, WINDOWS.red, x);
  for (const x of [132, 204]) plan.put("border", WALLS.banner, x, 38);
  plan.put("border", WALLS.sconce, 76, 32);
  plan.put("border", WALLS.pinBoard, 268, 41);
  plan.stand(WALLS.dresser, 1, 4);
  plan.stand(WALLS.clock, 3, 4);
  plan.stand(WALLS.fireplace, 9, 4);
  plan.during("winter", () => plan.put("overhead", WALLS.mittens, 168, 52));
  plan.stand(WALLS.books, 18, 4);
}

function furnish(plan: Plan): void {
  const { longPew, settee, armchair, stool, westTable, eastTable, teaCounter, coatStand, lamp } = FURNITURE;
  backWall(plan);
  plan.put("floor", rug("hall rug", 116, 80, RED, BLUE), 168, 192);
  plan.put("floor", rug("hearth rug", 52, 18, TEAL, TEAL), 168, 100);
  plan.stand(teaCounter, 1, 6);
  plan.stand(WALLS.piano, 14, 4);
  plan.seat(stool, 14, 5, "up");
  plan.seat(settee, 6, 4);
  plan.seat(armchair, 12, 4);
  plan.seat(armchair, 8, 4);
  plan.seat(settee, 18, 6);
  plan.stand(lamp, 17, 6);
  for (const [table, column] of [
    [westTable, 2],
    [eastTable, 16],
  ] as const) {
    plan.seat(longPew, column, 9);
    plan.stand(table, column, 10);
    for (const x of [column, column + 2]) plan.seat(stool, x, 11, "up");
  }
  plan.stand(coatStand, 8, 13);
  for (const [x, y] of spots("1,13 19,13")) plan.stand(PROPS.planter, x, y);
  for (const x of [6, 14]) plan.stand(lamp, x, 13);
  const lanterns = lanternLine("hall lanterns", 132, 5);
  plan.during("picnic", () => [82, 254].forEach((x) => plan.put("overhead", lanterns, x, 32)));
  plan.lights.push({ x: 168, y: 150, radius: 84 });

  plan.posts({
    hall_host: [12, 13],
    hall_tea: [2, 5],
    hall_rug: [8, 9],
    hall_piano: [14, 5],
    hall_nook: [13, 8],
    hall_table: [17, 9],
    hall_fireside: [8, 4],
  });
  plan.signs({ swap_board: [16, 3], tea_menu: [4, 6], bookcase: [18, 4], mantel: [10, 4] });
}

export function hall(): Drawn {
  return room("hall", 21, 15, { floor: planks(FLOORBOARD), paper: striped(CREAM, 3, GOLD[3]), panels: TEAL }, furnish);
}
