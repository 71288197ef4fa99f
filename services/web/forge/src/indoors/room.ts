// An empty room: its floor and walls, cut into tiles, and the door that leads out.

import { CLEAR, CREAM, GOLD, PAVING, PINE, stepped, WOOD, type Colour, type Ramp } from "../kit/palette";
import { chance, Picture, times, typed } from "../kit/picture";
import type { GroundTile } from "../town/ground";
import type { Surface } from "../town/masonry";
import { Plan } from "../town/plan";
import { TILE, type Thing } from "../town/thing";
import type { Drawn } from "../town/tmx";

/** The rows that the back wall takes. */
const WALL_ROWS = 4;
const FLOOR_TOP = WALL_ROWS * TILE;
/** How thick the walls are, seen from above. */
const THICK = 7;
const SURROUND = "#231a2e";

export interface RoomStyle {
  /** These repeat every few tiles, so that the tileset stays small. */
  floor: Surface;
  paper: Surface;
  panels: Ramp;
}

export const planks =
  (ramp: Ramp): Surface =>
  (x, y) => {
    const course = (y >> 3) % 4;
    const along = (x + [0, 28, 12, 38][course]) % 48;
    if (y % 8 === 7 || along === 0) return ramp[along < 2 ? 1 : 2];
    if ((along === 2 || along === 46) && y % 8 === 3) return ramp[2];
    const grain = chance((along + y * 3) >> 3, y % 32) < 0.12;
    return ramp[(course === 1) === (grain || y % 8 === 0) ? 3 : 4];
  };

export const striped =
  (ramp: Ramp, light: number, motif: Colour): Surface =>
  (x, y) => {
    if (Math.abs((x % 16) - 4) + Math.abs(((y + 4) % 12) - 6) < 2) return motif;
    return ramp[x % 16 === 10 || x % 16 === 14 ? light - 1 : light];
  };

function backWall(x: number, y: number, { paper, panels }: RoomStyle): Colour {
  if (y < THICK + 3) return [CREAM[1], CREAM[3], CREAM[1]][y - THICK];
  if (y < 44) return stepped(paper(x, y), y < THICK + 5 ? -1 : 0);
  if (y < 47) return panels[[4, 3, 1][y - 44]];
  if (y > 59) return panels[[3, 2, 1, 0][y - 60]];
  const [u, v] = [x % 16, y - 49];
  if (u < 2 || u > 13 || v < 0 || v > 8) return panels[2];
  return panels[u === 2 || v === 0 ? 1 : u === 13 || v === 8 ? 3 : 2];
}

function shell(columns: number, rows: number, door: number, style: RoomStyle): Picture {
  const [width, height] = [columns * TILE, rows * TILE];
  return new Picture(width, height).fill((x, y) => {
    const fromDoor = Math.abs(x + 0.5 - (door + 0.5) * TILE);
    const out = Math.max(TILE - 1 - x, x - (width - TILE), THICK - 1 - y, y - (height - TILE));
    if (y >= height - TILE && fromDoor < 12) {
      if (fromDoor > 9) return y === height - 1 ? WOOD[0] : fromDoor > 11 ? WOOD[0] : GOLD[y % 16 === 0 ? 3 : 1];
      return PAVING[[1, 4, 3, 3, 3, 3, 2, 0][y % 8]];
    }
    if (out >= THICK) return CLEAR;
    if (out >= 0) return WOOD[[0, 3, 2, 2, 1, 1, 0][out]];
    if (y < FLOOR_TOP) return stepped(backWall(x, y, style), x < TILE + 2 ? -1 : 0);
    return stepped(style.floor(x, y), y < FLOOR_TOP + 3 || x < TILE + 3 ? -1 : 0);
  });
}

const ARROW = typed("...LLLL... ...LLLL... ...LLLL... LLLLLLLLLL .LLLLLLLL. ..LLLLLL.. ...LLLL... ....LL....");

/** A mat whose arrow is on the door's own tile, since that is what a child will tap. It shines after dark. */
const WAY_OUT: Thing = {
  name: "way out",
  frames: [
    new Picture(18, 28)
      .fill((x, y) => [PINE[0], PINE[3], PINE[2]][Math.min(x, y, 17 - x, 27 - y, 2)])
      .put(ARROW, 4, 15),
  ],
  lights: [{ x: 9, y: 16, radius: 28, colour: "#fff4e0" }],
};

/** Equal tiles are one tile, in every room. */
const CUT = new Map<string, GroundTile>();

function cut(whole: Picture, column: number, row: number): GroundTile {
  const picture = new Picture(TILE, TILE).put(whole, -column * TILE, -row * TILE);
  const tile = CUT.get(picture.fingerprint()) ?? [picture];
  CUT.set(picture.fingerprint(), tile);
  return tile;
}

/** Its door is in the middle of the front wall, and has the name of the one in the square. */
export function room(
  name: string,
  columns: number,
  rows: number,
  style: RoomStyle,
  furnish: (plan: Plan) => void,
): Drawn {
  const door = columns >> 1;
  const plan = new Plan(columns, rows);
  plan.block(0, 0, columns, rows);
  for (const row of plan.blocked.slice(WALL_ROWS, -1)) row.fill(false, 1, -1);
  plan.blocked[rows - 1][door] = false;
  plan.places.push({ kind: "door", name, x: door, y: rows - 1 });
  plan.put("floor", WAY_OUT, (door + 0.5) * TILE, rows * TILE);
  furnish(plan);
  plan.closeOffUnreachable(door, rows - 1);
  const whole = shell(columns, rows, door, style);
  const cells = times(rows, (y) => times(columns, (x) => cut(whole, x, y)));
  return { plan, background: SURROUND, floor: [{ name: "room", cells }] };
}
