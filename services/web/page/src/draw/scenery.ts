// Finds the pictures of one plane that fall in a part of the map. The cost follows the part, not the map.

import type { Drawing, Layer, Plane, Stamp, TileArt } from "../../../sdk/src/protocol";
import { around, overlaps, type Box } from "./box";

export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

/** A tile in its place. The box is all that it may cover, in map pixels. */
export interface Piece extends Box {
  art: TileArt;
  opacity: number;
  tint?: string;
  /** Takes the unit square to the map. Null where the picture simply fills the box. */
  matrix: Matrix | null;
  /** The part of the box that any frame paints, where that is known. */
  ink?: Box;
}

const FLIP_X = 0x8000_0000;
const FLIP_Y = 0x4000_0000;
const FLIP_DIAGONAL = 0x2000_0000;
const NUMBER = 0x1fff_ffff;

export class Scenery {
  /** How far a cell's picture can reach outside it. */
  private readonly overhang: number;
  private readonly stamps: Map<Layer, Piece[]>;

  constructor(
    private readonly drawing: Drawing,
    private readonly columns: number,
  ) {
    const reach = (art: TileArt): number =>
      Math.max(...sizeInCell(art)) - drawing.tile_size + Math.max(...art.offset.map(Math.abs));
    this.overhang = drawing.tiles.reduce((most, art) => (art.frames.length ? Math.max(most, reach(art)) : most), 0);
    this.stamps = new Map(
      drawing.layers.map((layer) => [layer, layer.stamps.flatMap((s) => this.stamp(layer, s) ?? [])]),
    );
  }

  /** In the map's own order, back to front. */
  within(plane: Plane, area: Box): Piece[] {
    const pieces: Piece[] = [];
    const size = this.drawing.tile_size;
    const order = this.drawing.cell_order;
    const [leftwards, upwards] = [order?.startsWith("left"), order?.endsWith("up")];
    for (const layer of this.drawing.layers) {
      if (layer.plane !== plane) continue;
      const span = (from: number, length: number, count: number): [number, number] => [
        Math.max(0, Math.floor((from - this.overhang - 1) / size)),
        Math.min(count, Math.ceil((from + length + this.overhang + 1) / size)),
      ];
      const [left, right] = span(area.x - layer.offset[0], area.width, this.columns);
      const [top, bottom] = span(area.y - layer.offset[1], area.height, layer.cells.length / this.columns);
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const piece = this.cell(layer, leftwards ? left + right - 1 - x : x, upwards ? top + bottom - 1 - y : y);
          if (piece && overlaps(piece, area)) pieces.push(piece);
        }
      }
      for (const piece of this.stamps.get(layer) ?? []) if (overlaps(piece, area)) pieces.push(piece);
    }
    return pieces;
  }

  private art(tile: number): TileArt | undefined {
    const art = tile & NUMBER ? this.drawing.tiles[(tile & NUMBER) - 1] : undefined;
    return art?.frames.length ? art : undefined;
  }

  private cell(layer: Layer, column: number, row: number): Piece | null {
    const tile = layer.cells[row * this.columns + column];
    const art = this.art(tile);
    if (!art) return null;
    const size = this.drawing.tile_size;
    const [w, h] = sizeInCell(art);
    const [width, height] = tile & FLIP_DIAGONAL ? [h, w] : [w, h];
    const x = column * size + art.offset[0] + (art.centred ? (size - width) / 2 : 0);
    const y = (row + 1) * size + art.offset[1] - (art.centred ? (size - height) / 2 : 0);
    return place(layer, art, { tile, x, y, width, height, rotation: 0 });
  }

  private stamp(layer: Layer, stamp: Stamp): Piece | null {
    const art = this.art(stamp.tile);
    return art ? place(layer, art, stamp) : null;
  }
}

function sizeInCell({ size, frames: [[patch]] }: TileArt): [number, number] {
  return size ?? [patch[3], patch[4]];
}

function place(layer: Layer, art: TileArt, stamp: Stamp): Piece {
  const { tile, width, height, rotation } = stamp;
  const x = Math.round(stamp.x + layer.offset[0]);
  const y = Math.round(stamp.y + layer.offset[1]);
  const look = { art, opacity: layer.opacity * (stamp.opacity ?? 1), tint: layer.tint };
  if (tile <= NUMBER && rotation === 0) return { x, y: y - height, width, height, ...look, matrix: null };

  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  const corner = (u: number, v: number): Box => {
    if (tile & FLIP_DIAGONAL) [u, v] = [v, u];
    const dx = (tile & FLIP_X ? 1 - u : u) * width;
    const dy = (tile & FLIP_Y ? -v : v - 1) * height;
    return { x: x + dx * cos - dy * sin, y: y + dx * sin + dy * cos, width: 0, height: 0 };
  };
  const [o, u, v] = [corner(0, 0), corner(1, 0), corner(0, 1)];
  const matrix: Matrix = [u.x - o.x, u.y - o.y, v.x - o.x, v.y - o.y, o.x, o.y];
  return { ...around([o, u, v, corner(1, 1)]), ...look, matrix };
}

export function frameAt(art: TileArt, time: number): number {
  if (art.frames.length === 1) return 0;
  let total = 0;
  for (const frame of art.frames) total += frame[1];
  let left = ((time % total) + total) % total;
  for (let n = 0; n < art.frames.length; n++) if ((left -= art.frames[n][1]) < 0) return n;
  return 0;
}

/** An animation of up to this many frames can be kept ready in each of them. */
const MOST_READY_FRAMES = 4;

export interface Parted {
  /** Still, or in step with `beat`: these look the same whenever it shows the same frame. */
  ready: Piece[];
  beat: TileArt | undefined;
  /** Other animations, and whatever lies over them. */
  live: Piece[];
}

/** Parts what can be painted ahead from what must be painted each frame. */
export function readyAndLive(pieces: readonly Piece[]): Parted {
  const beat = pieces.find(({ art }) => art.frames.length > 1 && art.frames.length <= MOST_READY_FRAMES)?.art;
  const inStep = ({ frames }: TileArt): boolean =>
    frames.length === 1 ||
    (beat !== undefined &&
      beat.frames.length % frames.length === 0 &&
      beat.frames.every(([, ms], i) => ms === frames[i % frames.length][1]));
  const parted: Parted = { ready: [], beat, live: [] };
  for (const piece of pieces) {
    (inStep(piece.art) && !parted.live.some((under) => overlaps(under, piece)) ? parted.ready : parted.live).push(
      piece,
    );
  }
  return parted;
}
