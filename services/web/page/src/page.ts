import type { Plaza, ProfileStorage } from "../../sdk/src/index.js";
import type { Renderer } from "./draw/scene";
import type { Interiors } from "./interiors.js";
import type { PageOptions } from "./options.js";
import type { PassersBy } from "./passers-by.js";
import type { Sound } from "./sound/sound.js";
import type { Sheet } from "./ui/sheet.js";
import type { Words } from "./words/words.js";

/** What the page's parts share. */
export interface Page {
  readonly plaza: Plaza;
  /** Replaced when the server has another town, as `interiors` is. */
  art: Renderer;
  interiors: Interiors;
  readonly options: PageOptions;
  /** The host's, or the device's. Any call may throw. */
  readonly storage: ProfileStorage;
  readonly sheet: Sheet;
  readonly passersBy: PassersBy;
  readonly sound: Sound;
  /** A link that brings a friend to this room, if one is offered. */
  invitation(): string | undefined;
  /** What a restricted mode leaves out, and why. */
  whatIsOff(): "quiet" | "noChat" | "noChatUnsure" | undefined;
  /** Turns it on or off, and remembers that. */
  setSound(on: boolean): void;
  /** Changes your figure and remembers it. */
  wear(figure: string): void;
}

/** What the action button would do. */
export interface Offer {
  label: Words;
  /** Left out while it can't be done. */
  act?(): void;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const touchScreen = matchMedia("(pointer: coarse)");
