import type { Box } from "./box";
import { newPen, release, type Pen } from "./canvas";
import { Recent } from "./recent";

const SIZE_STEP = 64;
const SIZES_KEPT = 12;

/** Paints part of a frame apart and lays it on. That costs by the canvas's size, so each is barely large enough. */
export class Scratch {
  private readonly pens = new Recent<CanvasRenderingContext2D>(SIZES_KEPT, (pen) => release(pen.canvas));

  release(): void {
    this.pens.clear();
  }

  /** Both pens take map pixels, and `detail` is the scratch canvas's pixels to each. */
  paint(onto: Pen, { x, y, width, height }: Box, detail: number, paint: (pen: Pen) => void): void {
    const [across, down] = [width, height].map((length) => Math.ceil(length / SIZE_STEP) * SIZE_STEP * detail);
    const pen = this.pens.get(`${across},${down}`, () => newPen(across, down));
    pen.resetTransform();
    pen.clearRect(0, 0, across, down);
    pen.setTransform(detail, 0, 0, detail, -x * detail, -y * detail);
    pen.globalAlpha = 1;
    paint(pen);
    onto.drawImage(pen.canvas, 0, 0, width * detail, height * detail, x, y, width, height);
  }
}
