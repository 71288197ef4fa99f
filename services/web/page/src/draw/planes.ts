// The map's planes, kept ready in square chunks around the view.

import type { Plane } from "../../../sdk/src/protocol";
import { overlaps, type Box } from "./box";
import { newPen, paintPiece, type Images, type Pen } from "./canvas";
import type { Inks } from "./ink";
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

/** A pen for one chunk, which takes map pixels. */
export function chunkPen(area: Box): Pen {
  const pen = newPen(area.width, area.height);
  pen.translate(-area.x, -area.y);
  return pen;
}

/** Makes each chunk when it is first seen, and keeps about four screens of them. */
export class Chunks<T> {
  private readonly made = new Recent<T>(0);

  constructor(private readonly make: (area: Box) => T) {}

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
  private readonly chunks: Chunks<Parted & { pictures: HTMLCanvasElement[] }>;

  constructor(
    scenery: Scenery,
    plane: Plane,
    private readonly images: Images,
  ) {
    this.chunks = new Chunks((area) => ({
      ...readyAndLive(scenery.within(plane, area)),
      pictures: [] as HTMLCanvasElement[],
    }));
  }

  paint(pen: Pen, view: Box, time: number): void {
    let paintedAhead = false;
    this.chunks.each(view, ({ ready, beat, live, pictures }, area) => {
      if (ready.length > 0) {
        const frame = beat ? frameAt(beat, time) : 0;
        // Every chunk meets a new frame at once, so they take turns and show an old one meanwhile.
        let picture = pictures[frame] ?? (paintedAhead ? pictures.find(Boolean) : undefined);
        if (!picture) {
          const ahead = chunkPen(area);
          for (const piece of ready) paintPiece(ahead, this.images, piece, time);
          picture = pictures[frame] = ahead.canvas;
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
  private near: { key: string; pieces: Piece[] } = { key: "", pieces: [] };

  constructor(
    private readonly scenery: Scenery,
    private readonly plane: Plane,
    private readonly inks: Inks,
  ) {}

  inView(view: Box): Piece[] {
    const area = chunksOver(view);
    const key = `${area.x},${area.y},${area.width},${area.height}`;
    if (key !== this.near.key) {
      const pieces = this.scenery.within(this.plane, area).sort((a, b) => a.y + a.height - (b.y + b.height));
      this.near = { key, pieces: pieces.map((piece) => this.inks.trim(piece)) };
    }
    return this.near.pieces.filter((piece) => overlaps(piece.ink ?? piece, view));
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
