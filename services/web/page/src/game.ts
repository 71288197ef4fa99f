import type { Figure, Way } from "../../sdk/src/index.js";
import type { Decor } from "./decor.js";
import { Doors } from "./doors.js";
import type { Scene, SceneFigure } from "./draw/scene";
import { Encounters } from "./encounters.js";
import { listenToKeys } from "./keys.js";
import { type Page, reducedMotion } from "./page.js";
import { Pointer } from "./pointer.js";
import { Dock } from "./ui/dock.js";
import { byId } from "./ui/dom.js";
import { Header } from "./ui/header.js";
import { hearSpeech } from "./ui/hearing.js";
import { Missed } from "./ui/missed.js";
import { showOperator } from "./ui/notices.js";
import { showDisplacement, showStatus } from "./ui/status.js";
import { Tags } from "./ui/tags.js";
import { Tips } from "./ui/tips.js";
import { onLanguage } from "./words/words.js";

function staged(figure: Figure): SceneFigure {
  const { id, x, y, facing, moving, running, sitting, dozing, emote, card, opacity } = figure;
  const look = { figure: figure.figure, you: figure.kind === "you", pale: figure.kind === "echo", alpha: opacity };
  return { key: id, x, y, facing, moving, running, sitting, dozing, emote, card, ...look };
}

/** Puts the parts together, and draws each frame. */
export class Game {
  /** Told of each frame and how long it took, for tests and the benchmark. */
  onFrame: ((scene: Scene, workMs: number) => void) | undefined;
  readonly doors: Doors;
  readonly #encounters: Encounters;
  readonly #pointer: Pointer;
  readonly #tags: Tags;
  readonly #dock: Dock;
  readonly #header: Header;
  readonly #missed: Missed;
  readonly #tips: Tips;
  #marker: Scene["marker"];
  #fitted = "";
  #paused = false;
  #size = { width: 0, height: 0 };

  constructor(readonly page: Page) {
    const doors = (this.doors = new Doors(page));
    const encounters = (this.#encounters = new Encounters(page, doors));
    this.#tags = new Tags(page, (id) => encounters.meet(id));
    this.#pointer = new Pointer(page, encounters, doors, this.#tags);
    this.#dock = new Dock(page);
    this.#header = new Header(page);
    this.#missed = new Missed(page);
    this.#tips = new Tips(page);
    listenToKeys(page, encounters, doors, this.#dock);
    hearSpeech(page, this.#missed);
    showDisplacement(page.plaza);
    showStatus(page);
    showOperator(page.plaza);
    onLanguage(() => this.#rebuild());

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
    this.#paused = this.page.sound.paused = document.body.toggleAttribute("inert", true);
  }

  resume(): void {
    this.#paused = this.page.sound.paused = document.body.toggleAttribute("inert", false);
  }

  /** A host's walk, in place of whatever the player was about. */
  walkTo(x: number, y: number, way: Way): Promise<boolean> {
    this.#encounters.cancel();
    return this.page.plaza.walkTo(x, y, way);
  }

  redecorate({ art, interiors }: Decor): void {
    Object.assign(this.page, { art, interiors });
    this.#fitted = "";
    this.#rebuild();
  }

  #rebuild(): void {
    this.page.sheet.close();
    this.#dock.rebuild();
    this.#header.rebuild();
  }

  #draw(): void {
    const time = performance.now();
    const { plaza, art, interiors, sheet } = this.page;
    const figures = plaza.figures();
    const { width, height } = this.#size;
    const fit = `${width} ${height} ${devicePixelRatio}`;
    if (width === 0 || height === 0) return;
    if (fit !== this.#fitted) art.resize(width, height, devicePixelRatio);
    this.#fitted = fit;

    this.#encounters.update(figures, time);
    this.#pointer.update(time);
    const goal = plaza.goal;
    if (!goal) this.#marker = undefined;
    else if (this.#marker?.x !== goal[0] || this.#marker.y !== goal[1]) {
      this.#marker = { x: goal[0], y: goal[1], since: time };
    }

    const you = figures[0] ?? plaza.you;
    this.doors.update(you, time);
    // The camera keeps you in the part that a panel leaves in view.
    const lift = reducedMotion.matches ? 0 : Math.min(sheet.covers, height / 2) / 2 / art.tilePixels;
    const scene: Scene = {
      time,
      dayPart: plaza.dayPart,
      interior: interiors.drawn(plaza.map),
      occasions: plaza.occasions,
      follow: { x: you.x, y: you.y + lift },
      reducedMotion: reducedMotion.matches,
      marker: this.#marker,
      figures: figures.map(staged),
    };
    art.draw(scene);
    this.page.sound.update({ figures, art, view: this.#size, panelOpen: sheet.name !== undefined });
    this.#tags.update(figures, this.#size, this.#pointer.hovered);
    this.#encounters.action.place(you, this.#size);
    this.#missed.update(time);
    this.#tips.update(figures, time);
    this.#header.update();
    this.onFrame?.(scene, performance.now() - time);
  }
}
