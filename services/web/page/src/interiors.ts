import type { Area, Drawing, TownView } from "../../sdk/src/index.js";
import { Download } from "./draw/download";
import type { DrawnMap, Renderer } from "./draw/scene";

/** The drawings of one version of the town's interiors. Each is fetched when it is first needed. */
export class Interiors {
  readonly #ready = new Map<string, DrawnMap>();
  readonly #downloads = new Map<string, Download>();
  readonly #bare: Drawing;

  constructor(
    private readonly town: TownView,
    private readonly art: Pick<Renderer, "prepare">,
    private readonly fetchDrawing: (name: string, signal: AbortSignal) => Promise<Drawing>,
  ) {
    const nothing = { images: [], tiles: [], layers: [], lights: [], occasion_layers: [], occasion_lights: [] };
    this.#bare = { ...town.drawing, ...nothing, background: null };
  }

  /** The plaza, which is null, is always there. */
  has(name: string | null): boolean {
    return name === null || this.#ready.has(name);
  }

  /** Undefined for the plaza. Until its drawing is in, an interior is bare, with only its figures to see. */
  drawn({ name, rows }: Area): DrawnMap | undefined {
    if (name === null) return undefined;
    return this.#ready.get(name) ?? { rows: rows.length > 0 ? rows : this.town.rows, drawing: this.#bare };
  }

  /** For each frame in which it may soon be needed. After a failure it waits before it asks again. */
  want(name: string | null, now: number): void {
    if (name !== null) this.#download(name).want(now);
  }

  /** Resolves to whether it can be drawn. After a failure it asks again at once. */
  load(name: string | null, now: number): Promise<boolean> {
    return name === null ? Promise.resolve(true) : this.#download(name).load(now);
  }

  #download(name: string): Download {
    const download = this.#downloads.get(name) ?? new Download((signal) => this.#fetch(name, signal));
    this.#downloads.set(name, download);
    return download;
  }

  async #fetch(name: string, signal: AbortSignal): Promise<void> {
    const rows = this.town.maps?.find((map) => map.name === name)?.rows;
    if (!rows) throw new RangeError(`This version of the town has no map "${name}".`);
    const interior = { rows, drawing: await this.fetchDrawing(name, signal) };
    if (!(await this.art.prepare(interior))) throw new Error(`A picture of "${name}" did not load.`);
    this.#ready.set(name, interior);
  }
}
