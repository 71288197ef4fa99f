// The icons and portraits that are handed to the DOM. They are painted again in place, so no panel need know.

import { penOf, type Pen } from "./canvas";

export class Handouts {
  private given: WeakRef<HTMLCanvasElement>[] = [];
  private readonly painters = new WeakMap<HTMLCanvasElement, () => void>();

  make({ width, height }: { width: number; height: number }, paint: (pen: Pen) => void): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    const repaint = (): void => {
      // A change of size gives it new pixels, where the old ones may be beyond use.
      canvas.width = 0;
      paint(penOf(Object.assign(canvas, { width, height })));
    };
    canvas.style.imageRendering = "pixelated";
    canvas.addEventListener("contextrestored", repaint);
    this.painters.set(canvas, repaint);
    this.given = [...this.given.filter((each) => each.deref()), new WeakRef(canvas)];
    repaint();
    return canvas;
  }

  repaint(): void {
    for (const each of this.given) {
      const canvas = each.deref();
      if (canvas) this.painters.get(canvas)?.();
    }
  }
}
