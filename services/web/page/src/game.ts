import type { Figure } from "../../sdk/src/index.js";
import type { Renderer, Scene, SceneFigure } from "./draw/scene";
import { Encounters } from "./encounters.js";
import { listenToKeys } from "./keys.js";
import { type Page, reducedMotion } from "./page.js";
import { Pointer } from "./pointer.js";
import { Dock } from "./ui/dock.js";
import { byId } from "./ui/dom.js";
import { Header } from "./ui/header.js";
import { announceSpeech, showOperator } from "./ui/notices.js";
import { showStatus } from "./ui/status.js";
import { Tags } from "./ui/tags.js";

/** Puts the parts together, and draws each frame. */
export class Game {
  /** Told of each frame and how long it took, for tests and the benchmark. */
  onFrame: ((scene: Scene, workMs: number) => void) | undefined;
  readonly #encounters: Encounters;
  readonly #pointer: Pointer;
  readonly #tags: Tags;
  readonly #dock: Dock;
  readonly #header: Header;
  #marker: Scene["marker"];
  #fitted = "";
  #paused = false;
  #size = { width: 0, height: 0 };

  constructor(readonly page: Page) {
    const encounters = (this.#encounters = new Encounters(page));
    this.#pointer = new Pointer(page, encounters);
    this.#tags = new Tags(page, (id) => encounters.meet(id));
    this.#dock = new Dock(page);
    this.#header = new Header(page);
    listenToKeys(page, encounters, this.#dock);
    announceSpeech(page.plaza);
    showStatus(page);
    showOperator(page.plaza);

    const world = byId("world");
    new ResizeObserver(() => {
      this.#size = { width: world.clientWidth, height: world.clientHeight };
    }).observe(world);
    const loop = (): void => {
      requestAnimationFrame(loop);
      if (!this.#paused) this.#draw();
    };
    requestAnimationFrame(loop);
  }

  /** Stops walking, drawing and taking input. The connection goes on. */
  pause(): void {
    this.#encounters.cancel();
    this.page.plaza.stop();
    this.#paused = document.body.inert = true;
  }

  resume(): void {
    this.#paused = document.body.inert = false;
  }

  redecorate(art: Renderer): void {
    this.page.art = art;
    this.page.sheet.close();
    this.#fitted = "";
    this.#dock.rebuild();
    this.#header.rebuild();
  }

  #draw(): void {
    const time = performance.now();
    const { plaza, art, sheet } = this.page;
    const figures = plaza.figures();
    const { width, height } = this.#size;
    const fit = `${width} ${height} ${devicePixelRatio}`;
    if (width === 0 || height === 0) return;
    if (fit !== this.#fitted) art.resize(width, height, devicePixelRatio);
    this.#fitted = fit;

    this.#encounters.update(figures);
    this.page.passersBy.update(figures, time);
    this.#pointer.update(time);
    const goal = plaza.goal;
    if (!goal) this.#marker = undefined;
    else if (this.#marker?.x !== goal[0] || this.#marker.y !== goal[1]) {
      this.#marker = { x: goal[0], y: goal[1], since: time };
    }

    const { x, y } = figures[0] ?? plaza.you;
    // The camera keeps you in the part that a panel leaves in view.
    const lift = reducedMotion.matches ? 0 : Math.min(sheet.covers, height / 2) / 2 / art.tilePixels;
    const scene: Scene = {
      time,
      dayPart: plaza.dayPart,
      follow: { x, y: y + lift },
      reducedMotion: reducedMotion.matches,
      marker: this.#marker,
      figures: figures.map((figure) => this.#staged(figure)),
    };
    art.draw(scene);
    this.#tags.update(figures, this.#size, this.#pointer.hovered);
    this.#dock.update();
    this.#header.update();
    this.onFrame?.(scene, performance.now() - time);
  }

  #staged(figure: Figure): SceneFigure {
    const { id, x, y, moving, running, dozing, emote, card, opacity } = figure;
    const facing = this.#encounters.facing(figure);
    const pale = figure.kind === "echo";
    return { key: id, figure: figure.figure, x, y, facing, moving, running, dozing, emote, card, pale, alpha: opacity };
  }
}
