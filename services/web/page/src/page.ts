import type { Plaza } from "../../sdk/src/index.js";
import type { Renderer } from "./draw/scene";
import type { Sheet } from "./ui/sheet.js";

/** What the page's parts share. */
export interface Page {
  readonly plaza: Plaza;
  /** Replaced when the server has another town. */
  art: Renderer;
  readonly sheet: Sheet;
  /** Changes your figure and remembers it. */
  wear(figure: string): void;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const touchScreen = matchMedia("(pointer: coarse)");
