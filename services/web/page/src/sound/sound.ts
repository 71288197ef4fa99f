import type { Figure, Line, Plaza, Status, Who } from "../../../sdk/src/index.js";
import type { Renderer } from "../draw/scene";
import { RAIN } from "../draw/weather";
import { type Cue, Earshot } from "./earshot";
import { Output } from "./output";
import { Footfalls, groundOf, levelsAt, runningFountains } from "./surroundings";
import { tuneOf } from "./voices";

/** In any other, a curtain or the host's screen is over the town. */
const IN_TOWN: readonly Status[] = ["live", "quiet", "reconnecting"];

/** What has just been drawn. */
interface Frame {
  /** You come first. */
  figures: readonly Figure[];
  art: Pick<Renderer, "toScreen">;
  /** The town's size on the screen, in CSS pixels. */
  view: { width: number; height: number };
  panelOpen: boolean;
}

/** What the page needs of sound: a switch, a pause, each frame, and the talk panel's lines. */
export class Sound {
  readonly #output = new Output();
  readonly #footfalls = new Footfalls();
  #on = true;
  #paused = false;
  #frame: Frame | undefined;

  constructor(private readonly plaza: Plaza) {
    const earshot = new Earshot((who) => this.#tilesTo(who));
    const hear = (cue: (now: number) => Cue | undefined): void => {
      const { synth } = this.#output;
      const heard = synth && cue(performance.now());
      if (!heard) return;
      if ("chime" in heard) synth.chime(heard.chime);
      else synth.hum(heard.tune, heard.level);
    };
    plaza.on("said", (said) => hear((now) => earshot.said(said, !!this.#frame?.panelOpen, now)));
    plaza.on("shown", (shown) => hear((now) => earshot.shown(shown, now)));
    plaza.on("status", () => this.#settle());
    this.#settle();
  }

  /** The player's switch. Set it within their tap or key press, as Safari requires. */
  get on(): boolean {
    return this.#on;
  }

  set on(on: boolean) {
    this.#on = on;
    this.#settle();
  }

  /** While the host's own screen is up. */
  set paused(paused: boolean) {
    this.#paused = paused;
    this.#settle();
  }

  update(frame: Frame): void {
    this.#frame = frame;
    const [you] = frame.figures;
    const { synth } = this.#output;
    const footfall = you && this.#footfalls.advance(you);
    if (!you || !synth) return;
    const { map, occasions } = this.plaza;
    if (footfall) synth.step(groundOf(map, occasions));
    synth.surround(levelsAt(you, runningFountains(map, occasions), occasions.includes(RAIN), map.name !== null));
  }

  /** For `plaza.talk`, whose lines fire no event. */
  talk(id: string, [line]: readonly Line[]): void {
    if (line) this.#output.synth?.talk(tuneOf(id, line.id));
  }

  #settle(): void {
    this.#output.want(this.#on && !this.#paused && IN_TOWN.includes(this.plaza.status));
  }

  #tilesTo({ id }: Who): number {
    const head = this.#frame?.art.toScreen(id);
    if (!this.#frame || !head) return Infinity;
    const { figures, view } = this.#frame;
    const other = figures.find((figure) => figure.id === id);
    const inView = head.x >= 0 && head.x <= view.width && head.y >= 0 && head.y <= view.height;
    return other && inView ? Math.hypot(other.x - figures[0].x, other.y - figures[0].y) : Infinity;
  }
}
