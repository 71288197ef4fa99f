// Chooses the tile for each cell of the ground's layers.

import { chance, pick, times } from "../kit/picture";
import { DETAILS, DRIFT, GRASSES, LANE, MEADOW, PAVED, POND, type GroundTile, type Terrain } from "./ground";
import { DETAIL_SPOTS, GROUND, HEIGHT, WIDTH } from "./layout";
import { spots, type Occasion, type Plan } from "./plan";
import { frozen } from "./snow";
import { TILE } from "./thing";

export interface TileLayer {
  name: string;
  /** By row, then column. */
  cells: (GroundTile | undefined)[][];
  occasion?: Occasion;
}

function layer(name: string, choose: (x: number, y: number) => GroundTile | undefined): TileLayer {
  return { name, cells: times(HEIGHT, (y) => times(WIDTH, (x) => choose(x, y))) };
}

/** A terrain reaches a corner where the four tiles are its own, or its own and those that it runs `under`. */
function terrainLayer(terrain: Terrain, own: string, under = ""): TileLayer {
  const reaches = (x: number, y: number): boolean => {
    const four = times(4, (i) => GROUND[Math.min(HEIGHT - 1, y - (i >> 1))]?.[x - (i & 1)] ?? ".");
    return four.includes(own) && four.every((kind) => (own + under).includes(kind));
  };
  return cornerLayer(terrain, reaches);
}

function cornerLayer(terrain: Terrain, reaches: (x: number, y: number) => boolean): TileLayer {
  return layer(terrain.name, (x, y) => {
    const corners = times(4, (i) => (reaches(x + (i & 1), y + (i >> 1)) ? 1 << i : 0)).reduce((a, b) => a | b);
    return pick(terrain.tiles[corners], x, y);
  });
}

const FROZEN = new Map<GroundTile, GroundTile>();

function inWinter({ name, cells }: TileLayer): TileLayer {
  const freeze = (tile: GroundTile): GroundTile => {
    const made = FROZEN.get(tile) ?? [tile[0].map(frozen)];
    FROZEN.set(tile, made);
    return made;
  };
  return {
    name: `${name} in winter`,
    occasion: "winter",
    cells: cells.map((row) => row.map((tile) => tile && freeze(tile))),
  };
}

/** The square is swept round the fountain, and along the ways to the hall, the shop and the gate. */
function unswept(x: number, y: number): boolean {
  const paved = times(4, (i) => GROUND[y - (i >> 1)]?.[x - (i & 1)]).includes("#");
  const swept = Math.abs(x - 19.5) < 3 || (y > 9 && y < 13) || Math.hypot((x - 19.5) / 5, (y - 18.5) / 3.8) < 1;
  return paved && !swept;
}

const WILD = [
  DETAILS.daisies,
  DETAILS.daisies,
  DETAILS.poppies,
  DETAILS.pinks,
  DETAILS.bluebells,
  DETAILS.buttercups,
  DETAILS.tuft,
  DETAILS.tuft,
  DETAILS.tuft,
  DETAILS.clover,
  DETAILS.clover,
  DETAILS.pebbles,
];
const WORN = [DETAILS.cobbles, DETAILS.cobble, DETAILS.cobble, DETAILS.ruts];

/** The flowers sway. They go over the shadows, so that the page need never repaint those with them. */
export function floorLayers(plan: Plan): { floor: TileLayer[]; flowers: TileLayer } {
  const details = layer("details", (x, y) => {
    if (y < 7 || GROUND[y][x] === "#" || GROUND[y][x] === "~" || chance(x, y, 1) > 0.42) return undefined;
    return pick(GROUND[y][x] === ":" ? WORN : WILD, x, y, 2);
  });
  for (const [detail, list] of DETAIL_SPOTS) for (const [x, y] of spots(list)) details.cells[y][x] = DETAILS[detail];
  const covered = (x: number, y: number): boolean =>
    [...plan.shelves.floor, ...plan.shelves.border].some(
      ({
        thing: {
          frames: [{ width, height }],
        },
        x: left,
        y: bottom,
      }) =>
        (x + 1) * TILE > left + 3 &&
        x * TILE < left + width - 3 &&
        (y + 1) * TILE > bottom - height + 3 &&
        y * TILE < bottom - 3,
    );
  const sways = (x: number, y: number): boolean => (details.cells[y][x]?.length ?? 0) > 1;
  const grass = layer("grass", (x, y) => pick(GRASSES, x, y));
  const laid = [terrainLayer(LANE, ":", "#"), terrainLayer(PAVED, "#"), terrainLayer(POND, "~")];
  const green = (shown: TileLayer): TileLayer => ({ ...shown, occasion: "!winter" });
  const still = layer("details", (x, y) => (sways(x, y) ? undefined : details.cells[y][x]));
  return {
    floor: [
      ...[grass, terrainLayer(MEADOW, ",", ":#~"), ...laid, still].map(green),
      ...[grass, ...laid].map(inWinter),
      { ...cornerLayer(DRIFT, unswept), occasion: "winter" },
    ],
    flowers: green(layer("flowers", (x, y) => (sways(x, y) && !covered(x, y) ? details.cells[y][x] : undefined))),
  };
}
