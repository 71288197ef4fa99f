import type { Plaza } from "../../sdk/src/index.js";
import type { Renderer } from "./draw/scene";
import type { Interiors } from "./interiors.js";
import type { PageOptions } from "./options.js";
import type { PassersBy } from "./passers-by.js";
import type { Sheet } from "./ui/sheet.js";

/** What the page's parts share. */
export interface Page {
  readonly plaza: Plaza;
  /** Replaced when the server has another town, as `interiors` is. */
  art: Renderer;
  interiors: Interiors;
  readonly options: PageOptions;
  readonly sheet: Sheet;
  readonly passersBy: PassersBy;
  /** A link that brings a friend to this room, if one is offered. */
  invitation(): string | undefined;
  /** Changes your figure and remembers it. */
  wear(figure: string): void;
}

/** What the action button would do. */
export interface Offer {
  label: string;
  act(): void;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const touchScreen = matchMedia("(pointer: coarse)");
