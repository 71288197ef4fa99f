// Draws any town. The canvas has one pixel for each of the map's, and the browser enlarges it.

import type { Facing, Tile, TownView } from "../../../sdk/src/protocol";
import { overlaps, type Box } from "./box";
import { Camera, framing, viewFor, type Subject, type View } from "./camera";
import { loadImage, paintPiece, penOf, toCanvas, toPixels, type Images, type Pen } from "./canvas";
import { Crowd, paintFigure, type Placed } from "./crowd";
import { Sky } from "./daylight";
import { Figures } from "./figure";
import { Inks } from "./ink";
import { Lighting } from "./lighting";
import { backToFront, FlatPlane, SortedPlane } from "./planes";
import { standing } from "./pose";
import type { LoadRenderer, Point, Renderer, Scene } from "./scene";
import { Scenery } from "./scenery";
import { Signs } from "./signs";
import { SIDE_OF } from "./sprites";

const BACKGROUND = "#1f2433";
const CUT_BEYOND_TILES = 6;

export const loadRenderer: LoadRenderer = async (canvas, town, artUrl) => {
  const images = await Promise.all(town.drawing.images.map((path) => loadImage(artUrl(path))));
  return new TownRenderer(canvas, town, images);
};

class TownRenderer implements Renderer {
  private readonly pen: Pen;
  private readonly tile: number;
  private readonly subject: Subject;
  private readonly figures: Figures;
  private readonly crowd: Crowd;
  private readonly signs: Signs;
  private readonly lighting: Lighting;
  private readonly camera: Camera;
  private readonly sky = new Sky();
  private readonly planes: { ground: FlatPlane; standing: SortedPlane; above: FlatPlane; glow: SortedPlane };
  private view: View = { scale: 1, detail: 1, width: 1, height: 1 };
  /** CSS pixels to a map pixel. */
  private zoom = 1;
  private corner: Point = { x: 0, y: 0 };
  private drawn = new Map<string, { placed: Placed; top: number }>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly town: TownView,
    private readonly images: Images,
  ) {
    const { drawing } = town;
    const sheets = new Set(Object.values(drawing.frames).map((patch) => patch?.[0]));
    const scenery = new Scenery(drawing, town.rows[0].length);
    this.pen = penOf(canvas, { alpha: false });
    this.tile = drawing.tile_size;
    this.figures = new Figures(
      town,
      images.map((image, i) => (image && sheets.has(i) ? toPixels(image) : undefined)),
    );
    this.subject = {
      width: town.rows[0].length * this.tile,
      height: town.rows.length * this.tile,
      tileSize: this.tile,
      fineness: this.figures.resolution() / this.tile,
    };
    this.crowd = new Crowd(this.figures, drawing);
    this.signs = new Signs(drawing, images);
    this.lighting = new Lighting(drawing.lights, images);
    this.camera = new Camera(CUT_BEYOND_TILES * this.tile);
    const inks = new Inks(images);
    this.planes = {
      ground: new FlatPlane(scenery, "ground", images),
      standing: new SortedPlane(scenery, "standing", inks),
      above: new FlatPlane(scenery, "above", images),
      glow: new SortedPlane(scenery, "glow", inks),
    };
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

  draw(scene: Scene): void {
    const { pen, planes, images } = this;
    const view = this.aim(scene);
    const { detail } = this.view;
    const time = scene.reducedMotion ? 0 : scene.time;
    const everyone = this.crowd.place(scene, detail);
    const seen = everyone.filter((placed) => overlaps(placed.box, view));

    pen.setTransform(detail, 0, 0, detail, -view.x * detail, -view.y * detail);
    pen.imageSmoothingEnabled = false;
    pen.fillStyle = this.town.drawing.background ?? BACKGROUND;
    pen.fillRect(view.x, view.y, view.width, view.height);
    planes.ground.paint(pen, view, time);
    for (const placed of seen) this.crowd.paintShadow(pen, placed);
    backToFront(
      planes.standing.inView(view),
      seen,
      (piece) => paintPiece(pen, images, piece, time),
      (placed) => paintFigure(pen, placed),
    );
    planes.above.paint(pen, view, time);

    const daylight = this.sky.at(scene.dayPart, scene.time);
    this.lighting.tint(pen, view, daylight, everyone);
    if (daylight.glow > 0) this.lighting.addGlow(pen, view, planes.glow.inView(view), seen, time, daylight.glow);
    this.signs.paintMarker(pen, scene);
    this.drawn = new Map(
      everyone.map((placed) => [placed.figure.key, { placed, top: this.signs.paintOver(pen, placed, scene) }]),
    );
  }

  private aim({ follow, time, reducedMotion }: Scene): Box {
    const { tile, subject } = this;
    const { width, height } = this.view;
    if (reducedMotion) this.camera.cut();
    const target = {
      x: framing(Math.round(follow.x * tile) + (tile >> 1), width, subject.width),
      y: framing(Math.round(follow.y * tile), height, subject.height),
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
