// What the page tells the renderer, and what it may ask of it. `loadRenderer` is in renderer.ts.

import type { DayPart, Drawing, Facing, Tile, TownView } from "../../../sdk/src/protocol";

export interface Point {
  x: number;
  y: number;
}

/** An emote or a card, shown over a figure for `GESTURE_MS` from `since` (on the clock of `Scene.time`). */
export interface Gesture {
  name: string;
  since: number;
}

export { GESTURE_MS } from "../../../sdk/src/index.js";

/** `x` and `y` are in tiles; whole numbers mean standing on that tile. They are rounded to whole map pixels. */
export interface SceneFigure extends Point {
  /** The same from frame to frame, and unique in a scene: the walk cycle is kept by it. */
  key: string;
  /** Layers joined by `+`, as on the wire. One that the town cannot draw becomes the town's default. */
  figure: string;
  facing: Facing;
  moving: boolean;
  running: boolean;
  /** On a bench. It has no effect while `moving`. */
  sitting?: boolean | undefined;
  dozing?: boolean | undefined;
  emote?: Gesture | undefined;
  card?: Gesture | undefined;
  /** An echo: washed out, see-through, without a shadow, and never found by `figureAt`. */
  pale?: boolean | undefined;
  /** The player's own: marked, in front of anyone on its tile, and outlined behind scenery. */
  you?: boolean | undefined;
  /** From 0 to 1, for fading in and out. */
  alpha?: number | undefined;
}

/** The plaza or an interior. Its `drawing` must stay the same object from frame to frame. */
export interface DrawnMap {
  rows: readonly string[];
  drawing: Drawing;
}

export interface Scene {
  /** Milliseconds on any steady clock. */
  time: number;
  dayPart: DayPart;
  /** The map to draw in place of the plaza. */
  interior?: DrawnMap | undefined;
  /** The names of those in force. They choose layers and lights, and outdoors what falls from the sky. */
  occasions?: readonly string[] | undefined;
  /** In tiles, as a figure's place. The camera starts there, eases after it, and cuts to it when it is far off. */
  follow: Point;
  /** Stills the scenery and the fidgets, and fixes the camera to `follow`. */
  reducedMotion: boolean;
  /** The tile that was tapped, for as long as it should be marked. */
  marker?: (Point & { since: number }) | undefined;
  /** Only those on the map that is drawn. */
  figures: readonly SceneFigure[];
}

/** Screen places are CSS pixels from the canvas's top left corner, as of the last `draw`. */
export interface Renderer {
  draw(scene: Scene): void;
  /** Fetches an interior's pictures ahead of its first scene, and resolves to whether all of them are in. */
  prepare(interior: DrawnMap): Promise<boolean>;
  /**
   * Fills a box of this CSS size. The renderer sets the canvas's own size and style, up to one map pixel larger
   * than the box, so put the canvas at the top left of an element with `overflow: hidden`.
   */
  resize(width: number, height: number, devicePixelRatio: number): void;
  /** CSS pixels to a tile. */
  readonly tilePixels: number;
  /**
   * The point just over a figure's head, or over its icon or your arrow while one shows.
   * Null if the figure was not in the last scene. It may lie off the screen.
   */
  toScreen(key: string): Point | null;
  /** The point between a figure's feet, likewise. */
  feetToScreen(key: string): Point | null;
  /** The middle of a tile. */
  tileToScreen(x: number, y: number): Point;
  /** The tile under a point. It may lie outside the map. */
  toTile(x: number, y: number): Tile;
  /** The key of the figure under a point, the nearest if several are. */
  figureAt(x: number, y: number, except?: string): string | null;
  /**
   * A new canvas with the figure standing, at the art's own resolution (24 by 32 in the built-in town).
   * Size it with CSS; it already has `image-rendering: pixelated`, and it repaints itself when art arrives or
   * its pixels are lost.
   */
  portrait(figure: string, facing?: Facing): HTMLCanvasElement;
  /** Likewise for a frame such as `emote_wave` or `card_holo` (16 by 16), or a plain badge if there is none. */
  icon(name: string): HTMLCanvasElement;
}

/** An image that fails to load is left out until a later try brings it; the promise does not reject for it. */
export type LoadRenderer = (
  canvas: HTMLCanvasElement,
  town: TownView,
  artUrl: (path: string) => string,
) => Promise<Renderer>;
