// Draws any town. The canvas has one pixel for each of the map's, and the browser enlarges it.

import type { Drawing, Facing, Tile, TownView } from "../../../sdk/src/protocol";
import { overlaps, type Box } from "./box";
import { Camera, framing, viewFor, type Subject, type View } from "./camera";
import { loadImage, paintPiece, penOf, toCanvas, toPixels, type Images, type Pen } from "./canvas";
import { Crowd, paintFigure, type Placed } from "./crowd";
import { hoursOf, Sky } from "./daylight";
import { Figures } from "./figure";
import { backToFront } from "./planes";
import { standing } from "./pose";
import type { DrawnMap, LoadRenderer, Point, Renderer, Scene } from "./scene";
import { Setting } from "./setting";
import { Signs } from "./signs";
import { SIDE_OF } from "./sprites";
import { RAIN, Weather } from "./weather";

const BACKGROUND = "#1f2433";
const CUT_BEYOND_TILES = 6;
/** The view may pass a room's bottom edge by this much, or the page's controls would cover the way out. */
const BELOW_ROOM_TILES = 2;

export const loadRenderer: LoadRenderer = async (canvas, town, artUrl) => {
  const fetched = new Map<string, Promise<ImageBitmap | undefined>>();
  const fetchOnce = (path: string): Promise<ImageBitmap | undefined> => {
    const image = fetched.get(path) ?? loadImage(artUrl(path));
    fetched.set(path, image);
    return image;
  };
  const load = (drawing: Drawing): Promise<Images> => Promise.all(drawing.images.map(fetchOnce));
  return new TownRenderer(canvas, town, await load(town.drawing), load);
};

class TownRenderer implements Renderer {
  private readonly pen: Pen;
  private readonly tile: number;
  private readonly subject: Subject;
  private readonly figures: Figures;
  private readonly crowd: Crowd;
  private readonly signs: Signs;
  private readonly weather: Weather;
  private readonly camera: Camera;
  private readonly sky = new Sky();
  /** Each map's pictures, from when they are first asked for. */
  private readonly loads = new WeakMap<Drawing, { done: Promise<void>; images?: Images }>();
  private setting: Setting | undefined;
  private shown: Drawing | undefined;
  private view: View = { scale: 1, detail: 1, width: 1, height: 1 };
  /** CSS pixels to a map pixel. */
  private zoom = 1;
  private corner: Point = { x: 0, y: 0 };
  private drawn = new Map<string, { placed: Placed; top: number }>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly town: TownView,
    private readonly images: Images,
    private readonly load: (drawing: Drawing) => Promise<Images>,
  ) {
    const { drawing } = town;
    const sheets = new Set(Object.values(drawing.frames).map((patch) => patch?.[0]));
    this.pen = penOf(canvas, { alpha: false });
    this.tile = drawing.tile_size;
    this.figures = new Figures(
      town,
      images.map((image, i) => (image && sheets.has(i) ? toPixels(image) : undefined)),
    );
    // The plaza sets the scale for every map, so that nobody changes size at a door.
    this.subject = { ...this.sizeOf(town), tileSize: this.tile, fineness: this.figures.resolution() / this.tile };
    this.crowd = new Crowd(this.figures, drawing);
    this.signs = new Signs(drawing, images);
    this.weather = new Weather(drawing, images);
    this.camera = new Camera(CUT_BEYOND_TILES * this.tile);
    this.loads.set(drawing, { done: Promise.resolve(), images });
    const box = canvas.parentElement ?? canvas;
    this.resize(box.clientWidth, box.clientHeight, window.devicePixelRatio);
  }

  get tilePixels(): number {
    return this.tile * this.zoom;
  }

  resize(width: number, height: number, ratio: number): void {
    const view = (this.view = viewFor(width, height, ratio, this.subject));
    this.zoom = view.scale / ratio;
    // Setting a canvas's size blanks it, even to the size that it has.
    const size = { width: view.width * view.detail, height: view.height * view.detail };
    if (this.canvas.width !== size.width || this.canvas.height !== size.height) Object.assign(this.canvas, size);
    this.canvas.style.width = `${view.width * this.zoom}px`;
    this.canvas.style.height = `${view.height * this.zoom}px`;
    this.canvas.style.imageRendering = "pixelated";
    this.camera.cut();
  }

  prepare({ drawing }: DrawnMap): Promise<void> {
    const known = this.loads.get(drawing);
    if (known) return known.done;
    const done: Promise<void> = this.load(drawing).then((images) => void this.loads.set(drawing, { done, images }));
    this.loads.set(drawing, { done });
    return done;
  }

  draw(scene: Scene): void {
    const { pen } = this;
    const { interior, occasions = [], reducedMotion } = scene;
    const map = interior ?? this.town;
    if (map.drawing !== this.shown) {
      this.shown = map.drawing;
      this.camera.cut();
      this.sky.cut();
    }
    const view = this.aim(scene, map);
    const { detail } = this.view;
    const time = reducedMotion ? 0 : scene.time;
    const everyone = this.crowd.place(scene, detail);
    const seen = everyone.filter((placed) => overlaps(placed.box, view));

    pen.setTransform(detail, 0, 0, detail, -view.x * detail, -view.y * detail);
    pen.imageSmoothingEnabled = false;
    pen.fillStyle = map.drawing.background ?? BACKGROUND;
    pen.fillRect(view.x, view.y, view.width, view.height);
    const setting = this.settingFor(map, occasions);
    if (!setting) return this.drawn.clear();

    setting.ground.paint(pen, view, time);
    for (const placed of seen) this.crowd.paintShadow(pen, placed);
    backToFront(
      setting.standing.inView(view),
      seen,
      (piece) => paintPiece(pen, setting.images, piece, time),
      (placed) => paintFigure(pen, placed),
    );
    setting.above.paint(pen, view, time);
    if (!interior) this.weather.paint(pen, view, occasions, time, reducedMotion);

    const { lighting, glow } = setting;
    const daylight = this.sky.at(scene.dayPart, scene.time, hoursOf(!!interior, occasions.includes(RAIN)));
    lighting.tint(pen, view, daylight, everyone);
    if (daylight.glow > 0) lighting.addGlow(pen, view, glow.inView(view), seen, time, daylight.glow);
    this.signs.paintMarker(pen, scene);
    this.drawn = new Map(
      everyone.map((placed) => [placed.figure.key, { placed, top: this.signs.paintOver(pen, placed, scene) }]),
    );
  }

  /** Undefined until the map's pictures are in. */
  private settingFor(map: DrawnMap, occasions: readonly string[]): Setting | undefined {
    if (this.setting?.isFor(map, occasions)) return this.setting;
    void this.prepare(map);
    const images = this.loads.get(map.drawing)?.images;
    return (this.setting = images && new Setting(map, [...occasions], images, this.images));
  }

  private sizeOf({ rows }: DrawnMap): { width: number; height: number } {
    return { width: rows[0].length * this.tile, height: rows.length * this.tile };
  }

  private aim({ follow, time, reducedMotion, interior }: Scene, map: DrawnMap): Box {
    const { tile } = this;
    const { width, height } = this.view;
    const whole = this.sizeOf(map);
    if (reducedMotion) this.camera.cut();
    const target = {
      x: framing(Math.round(follow.x * tile) + (tile >> 1), width, whole.width),
      y: framing(Math.round(follow.y * tile), height, whole.height + (interior ? BELOW_ROOM_TILES * tile : 0)),
    };
    this.corner = this.camera.follow(target, time);
    return { ...this.corner, width, height };
  }

  private screen(x: number, y: number): Point {
    return { x: (x - this.corner.x) * this.zoom, y: (y - this.corner.y) * this.zoom };
  }

  private map(x: number, y: number): Point {
    return { x: x / this.zoom + this.corner.x, y: y / this.zoom + this.corner.y };
  }

  toScreen(key: string): Point | null {
    const drawn = this.drawn.get(key);
    return drawn ? this.screen(drawn.placed.x, drawn.top) : null;
  }

  feetToScreen(key: string): Point | null {
    const drawn = this.drawn.get(key);
    return drawn ? this.screen(drawn.placed.x, drawn.placed.y) : null;
  }

  tileToScreen(x: number, y: number): Point {
    return this.screen((x + 0.5) * this.tile, (y + 0.5) * this.tile);
  }

  toTile(x: number, y: number): Tile {
    const point = this.map(x, y);
    return [Math.floor(point.x / this.tile), Math.floor(point.y / this.tile)];
  }

  figureAt(x: number, y: number, except?: string): string | null {
    const point = this.map(x, y);
    let nearest: { key: string; distance: number } | undefined;
    for (const [key, { placed }] of this.drawn) {
      if (key === except || placed.figure.pale || placed.alpha === 0) continue;
      if (Math.abs(point.x - placed.x) > this.tile / 2 || point.y < placed.top || point.y > placed.bottom) continue;
      const distance = Math.hypot(point.x - placed.x, point.y - (placed.top + placed.y) / 2);
      if (!nearest || distance <= nearest.distance) nearest = { key, distance };
    }
    return nearest?.key ?? null;
  }

  portrait(figure: string, facing: Facing = "down"): HTMLCanvasElement {
    const layers = this.figures.layers(figure);
    const resolution = this.figures.resolution(layers.map((layer) => layer.sprite)) || this.tile;
    return crisp(
      toCanvas(this.figures.compose(this.figures.cels(layers, standing(SIDE_OF[facing])), resolution, false)),
    );
  }

  icon(name: string): HTMLCanvasElement {
    return crisp(this.signs.icon(name));
  }
}

function crisp(canvas: HTMLCanvasElement): HTMLCanvasElement {
  canvas.style.imageRendering = "pixelated";
  return canvas;
}
