// The map's planes, kept ready in square chunks around the view.

import type { Plane } from "../../../sdk/src/protocol";
import { holds, overlaps, plainOverlap, type Box } from "./box";
import { paintOnce, release, type Images, type Pen, type Picture } from "./canvas";
import type { Inked, Inks } from "./ink";
import { paintPiece } from "./piece";
import { Recent } from "./recent";
import { frameAt, readyAndLive, type Parted, type Piece, type Scenery } from "./scenery";

/** In map pixels. Small enough that painting a new row of them does not cost a frame. */
const CHUNK = 128;

function chunksOver(view: Box): Box {
  const x = Math.floor(view.x / CHUNK) * CHUNK;
  const y = Math.floor(view.y / CHUNK) * CHUNK;
  const reach = (length: number): number => Math.ceil(length / CHUNK) * CHUNK;
  return { x, y, width: reach(view.x + view.width - x), height: reach(view.y + view.height - y) };
}

/** The view and a margin, so that what is prepared for it outlasts a few steps to and fro. */
export function surroundings({ x, y, width, height }: Box): Box {
  return { x: x - CHUNK / 2, y: y - CHUNK / 2, width: width + CHUNK, height: height + CHUNK };
}

/** Makes each chunk when it is first seen, and keeps about four screens of them. */
export class Chunks<T> {
  private readonly made: Recent<T>;

  constructor(
    private readonly make: (area: Box) => T,
    forgotten: (chunk: T) => void,
  ) {
    this.made = new Recent(0, forgotten);
  }

  clear(): void {
    this.made.clear();
  }

  each(view: Box, visit: (chunk: T, area: Box) => void): void {
    const all = chunksOver(view);
    this.made.limit = 4 * (view.width / CHUNK + 2) * (view.height / CHUNK + 2);
    for (let y = all.y; y < all.y + all.height; y += CHUNK) {
      for (let x = all.x; x < all.x + all.width; x += CHUNK) {
        const area = { x, y, width: CHUNK, height: CHUNK };
        visit(
          this.made.get(`${x},${y}`, () => this.make(area)),
          area,
        );
      }
    }
  }
}

/** A plane that no figure comes between, so that most of it can be painted ahead. */
export class FlatPlane {
  /** A chunk has a picture for each frame of its beat. */
  private readonly chunks: Chunks<Parted & { pictures: Picture[] }>;

  constructor(
    scenery: Scenery,
    plane: Plane,
    private readonly images: Images,
  ) {
    this.chunks = new Chunks(
      (area) => ({ ...readyAndLive(scenery.within(plane, area)), pictures: [] as Picture[] }),
      ({ pictures }) => pictures.forEach(release),
    );
  }

  release(): void {
    this.chunks.clear();
  }

  paint(pen: Pen, view: Box, time: number): void {
    let paintedAhead = false;
    this.chunks.each(view, ({ ready, beat, live, pictures }, area) => {
      if (ready.length > 0) {
        const frame = beat ? frameAt(beat, time) : 0;
        // Every chunk meets a new frame at once, so they take turns and show an old one meanwhile.
        let picture = pictures[frame] ?? (paintedAhead ? pictures.find(Boolean) : undefined);
        if (!picture) {
          picture = pictures[frame] = paintOnce(area, (ahead) => {
            for (const piece of ready) paintPiece(ahead, this.images, piece, time);
          });
          paintedAhead = true;
        }
        pen.drawImage(picture, area.x, area.y);
      }
      if (live.length === 0) return;
      // A piece that spans two chunks is in both, and must not be painted twice.
      pen.save();
      pen.beginPath();
      pen.rect(area.x, area.y, area.width, area.height);
      pen.clip();
      for (const piece of live) if (overlaps(piece, view)) paintPiece(pen, this.images, piece, time);
      pen.restore();
    });
  }
}

/** A plane whose pieces take turns with the figures, by their bottom edges. */
export class SortedPlane {
  private near: { area: Box; pieces: Inked[] } | undefined;

  constructor(
    private readonly scenery: Scenery,
    private readonly plane: Plane,
    private readonly inks: Inks,
  ) {}

  inView(view: Box): Inked[] {
    if (!this.near || !holds(this.near.area, view)) {
      const area = surroundings(view);
      const pieces = this.scenery.within(this.plane, area).sort((a, b) => a.y + a.height - (b.y + b.height));
      this.near = { area, pieces: pieces.map((piece) => this.inks.trim(piece)) };
    }
    return this.near.pieces.filter((piece) => plainOverlap(piece.bounds, view));
  }
}

/** Visits two sorted lists back to front. On a tie the figure is in front, as in a doorway. */
export function backToFront<F extends { bottom: number }>(
  pieces: readonly Piece[],
  figures: readonly F[],
  onPiece: (piece: Piece) => void,
  onFigure: (figure: F) => void,
): void {
  let next = 0;
  for (const piece of pieces) {
    while (next < figures.length && figures[next].bottom < piece.y + piece.height) onFigure(figures[next++]);
    onPiece(piece);
  }
  while (next < figures.length) onFigure(figures[next++]);
}
