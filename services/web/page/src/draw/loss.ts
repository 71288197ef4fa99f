// Notices that canvases have lost their pixels, as they do when the GPU process restarts.

import { newPen } from "./canvas";

const LOOK_EVERY_MS = 1000;
/** A page that was not drawn for this long has slept, and any one of its canvases may have been emptied. */
const SLEEP_MS = 10_000;
const SIZE = 4;

export class LossWatch {
  /** Safari has no event for a loss, so this is painted once and then looked at. */
  private witness = paintedWitness();
  private lost = false;
  private lookedAt: number | undefined;

  constructor(canvas: HTMLCanvasElement) {
    canvas.addEventListener("contextrestored", () => (this.lost = true));
  }

  /** For each frame. True once for each loss. */
  noticed(now: number): boolean {
    const since = now - (this.lookedAt ??= now);
    if (since >= LOOK_EVERY_MS) {
      this.lookedAt = now;
      // A read may wait for the GPU, so it is no part of a frame.
      setTimeout(() => this.look());
    }
    if (!this.lost && since < SLEEP_MS) return false;
    this.lost = false;
    this.witness = paintedWitness();
    return true;
  }

  private look(): void {
    // Far from both white and nothing, so that a privacy browser's noise is not taken for a loss.
    if (this.witness.getImageData(0, 0, SIZE, SIZE).data.every((value, at) => at % 4 === 3 || value < 64))
      this.lost = true;
  }
}

function paintedWitness(): CanvasRenderingContext2D {
  const pen = newPen(SIZE, SIZE);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, SIZE, SIZE);
  return pen;
}
