// Draws any town. The canvas has one pixel for each of the map's, and the browser enlarges it.

import type { Drawing, Facing, Tile, TownView } from "../../../sdk/src/protocol";
import { plainOverlap, type Box } from "./box";
import { Camera, framing, viewFor, type Subject, type View } from "./camera";
import { isLost, penOf, putPixels, type Pen } from "./canvas";
import { paintFigure, type Placed } from "./crowd";
import { hoursOf, Sky } from "./daylight";
import { shapesOf, type Composite, type Figures } from "./figure";
import { Gallery } from "./gallery";
import { Handouts } from "./handouts";
import { Kit } from "./kit";
import { LossWatch } from "./loss";
import { paintPiece } from "./piece";
import { backToFront } from "./planes";
import { standing } from "./pose";
import type { DrawnMap, LoadRenderer, Point, Renderer, Scene } from "./scene";
import { Setting } from "./setting";
import { SIDE_OF } from "./sprites";
import { RAIN } from "./weather";

const BACKGROUND = "#1f2433";
const CUT_BEYOND_TILES = 6;
/** The view may pass a room's bottom edge by this much, or the page's controls would cover the way out. */
const BELOW_ROOM_TILES = 2;

export const loadRenderer: LoadRenderer = async (canvas, town, artUrl) => {
  const gallery = new Gallery(artUrl);
  await gallery.load(town.drawing, performance.now());
  return new TownRenderer(canvas, town, gallery);
};

class TownRenderer implements Renderer {
  private readonly pen: Pen;
  private readonly tile: number;
  private readonly subject: Subject;
  private readonly shapes: Figures;
  private readonly camera: Camera;
  private readonly sky = new Sky();
  private readonly loss: LossWatch;
  private readonly handouts = new Handouts();
  private kit: Kit;
  private setting: Setting | undefined;
  private shown: Drawing | undefined;
  private view: View = { scale: 1, detail: 1, width: 1, height: 1 };
  /** CSS pixels to a map pixel. */
  private zoom = 1;
  private corner: Point = { x: 0, y: 0 };
  private readonly drawn = new Map<string, { placed: Placed; top: number }>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly town: TownView,
    private readonly gallery: Gallery,
  ) {
    this.pen = penOf(canvas, { alpha: false });
    this.tile = town.drawing.tile_size;
    this.shapes = shapesOf(town);
    // The plaza sets the scale for every map, so that nobody changes size at a door.
    this.subject = { ...this.sizeOf(town), tileSize: this.tile, fineness: this.shapes.resolution() / this.tile };
    this.camera = new Camera(CUT_BEYOND_TILES * this.tile);
    this.loss = new LossWatch(canvas);
    this.kit = new Kit(town, gallery.images(town.drawing));
    // At the left even where the page reads from the right, since screen places are measured from there.
    Object.assign(canvas.style, { position: "absolute", left: "0", top: "0", imageRendering: "pixelated" });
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
    this.camera.cut();
  }

  prepare({ drawing }: DrawnMap): Promise<boolean> {
    return this.gallery.load(drawing, performance.now());
  }

  draw(scene: Scene): void {
    const { pen } = this;
    if (isLost(pen)) return;
    const { interior, occasions = [], reducedMotion } = scene;
    const map = interior ?? this.town;
    this.keepPictures(map, scene.time);
    const { crowd, signs, weather, you: marks } = this.currentKit();
    if (map.drawing !== this.shown) {
      this.shown = map.drawing;
      this.camera.cut();
      this.sky.cut();
    }
    const view = this.aim(scene, map);
    const { detail } = this.view;
    const time = reducedMotion ? 0 : scene.time;
    const everyone = crowd.place(scene, detail);
    const you = everyone.find((placed) => placed.figure.you);
    const seen = everyone.filter((placed) => plainOverlap(placed.box, view));

    pen.setTransform(detail, 0, 0, detail, -view.x * detail, -view.y * detail);
    pen.imageSmoothingEnabled = false;
    pen.fillStyle = map.drawing.background ?? BACKGROUND;
    pen.fillRect(view.x, view.y, view.width, view.height);
    const setting = this.settingFor(map, occasions);

    setting.ground.paint(pen, view, time);
    for (const placed of seen) crowd.paintShadow(pen, placed);
    if (you) marks.paintRing(pen, you);
    backToFront(
      setting.standing.inView(view),
      seen,
      (piece) => paintPiece(pen, setting.images, piece, time),
      (placed) => paintFigure(pen, placed),
    );
    setting.above.paint(pen, view, time);
    if (!interior) weather.paint(pen, view, occasions, time, reducedMotion);

    const { lighting, glow } = setting;
    const daylight = this.sky.at(scene.dayPart, scene.time, hoursOf(!!interior, occasions.includes(RAIN)));
    lighting.tint(pen, view, daylight, everyone);
    if (daylight.glow > 0) lighting.addGlow(pen, view, glow.inView(view), seen, time, daylight.glow);
    if (you) marks.paintOutline(pen, you, setting, view, time);
    signs.paintMarker(pen, scene);
    this.drawn.clear();
    for (const placed of everyone) {
      if (placed !== you) this.drawn.set(placed.figure.key, { placed, top: signs.paintOver(pen, placed, scene) });
    }
    // Last, so that nobody's sign hides yours.
    if (you) {
      const top = marks.paintArrow(pen, you, signs.paintOver(pen, you, scene));
      this.drawn.set(you.figure.key, { placed: you, top });
    }
  }

  /** Asks again for pictures that failed or lost their pixels. Their arrival renews all that is made from them. */
  private keepPictures(map: DrawnMap, now: number): void {
    if (this.loss.noticed(now)) {
      this.gallery.forgetPixels();
      const { width } = this.canvas;
      this.canvas.width = 0;
      this.canvas.width = width;
    }
    this.gallery.want(this.town.drawing, now);
    if (map !== this.town) this.gallery.want(map.drawing, now);
  }

  private currentKit(): Kit {
    const images = this.gallery.images(this.town.drawing);
    if (images !== this.kit.images) {
      this.kit.crowd.release();
      this.kit = new Kit(this.town, images);
      this.handouts.repaint();
    }
    return this.kit;
  }

  private settingFor(map: DrawnMap, occasions: readonly string[]): Setting {
    const images = this.gallery.images(map.drawing);
    if (this.setting?.isFor(map, occasions, images, this.kit.images)) return this.setting;
    this.setting?.release();
    return (this.setting = new Setting(map, [...occasions], images, this.kit.images));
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
    return { x: this.corner.x, y: this.corner.y, width, height };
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
    const resolution = this.shapes.resolution(this.shapes.layers(figure).map((layer) => layer.sprite)) || this.tile;
    const stood = (figures: Figures): Composite =>
      figures.compose(figures.cels(figures.layers(figure), standing(SIDE_OF[facing])), resolution, false);
    const { x, y, width, height } = stood(this.shapes);
    return this.handouts.make({ width, height }, (pen) => {
      const picture = stood(this.kit.figures);
      putPixels(pen, picture, picture.x - x, picture.y - y);
    });
  }

  icon(name: string): HTMLCanvasElement {
    return this.handouts.make(this.kit.signs.iconBox(name), (pen) => this.kit.signs.paintIcon(pen, name));
  }
}
