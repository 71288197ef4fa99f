import { Errand } from "./errand.js";
import { address, fetchTown, getJson } from "./http.js";
import type { Platform, Signal } from "./platform.js";
import type { Quiet, TownView } from "./protocol.js";
import type { Options } from "./types.js";

/** How long before its events run out the quiet plaza asks again. */
const QUIET_MARGIN_MS = 60_000;
const QUIET_GAP_MS_MIN = 10_000;
/** With no socket to be told on, the quiet plaza finds retired lines by asking for the town again. */
const QUIET_LINES_EVERY_MS = 45_000;

export interface DownloadEvents {
  zone(): string | undefined;
  /** Whether the mode is the quiet plaza's. */
  isQuiet(): boolean;
  /** Undefined if it could not be had. */
  quiet(quiet: Quiet | undefined): void;
  town(town: TownView): void;
}

/** What comes by plain requests: the quiet plaza, and the town when its version changes. It is driven by `tick`. */
export class Downloads {
  readonly #quiet: Errand;
  readonly #town: Errand;
  #version = "";

  constructor(
    private readonly server: string,
    private readonly options: Options,
    private readonly platform: Platform,
    private readonly events: DownloadEvents,
  ) {
    this.#quiet = new Errand((signal) => this.#fetchQuiet(signal), platform);
    this.#town = new Errand((signal) => this.#fetchTown(signal), platform);
  }

  startQuiet(now: number): void {
    this.#quiet.due(-Infinity);
    this.#town.due(now + QUIET_LINES_EVERY_MS);
    this.#quiet.tick(now);
  }

  stopQuiet(): void {
    this.#quiet.due(Infinity);
  }

  wantTown(version: string, have: TownView, now: number): void {
    this.#version = version;
    if (version !== have.version) this.#town.due(now);
    else if (!this.events.isQuiet()) this.#town.due(Infinity);
  }

  /** When the quiet plaza is next asked for, after a failure. */
  get retryAt(): number {
    return this.#quiet.retryAt;
  }

  wake(): void {
    this.#quiet.wake();
    this.#town.wake();
  }

  tick(now: number): void {
    this.#quiet.tick(now);
    this.#town.tick(now);
  }

  async #fetchQuiet(signal: Signal): Promise<void> {
    if (!this.events.isQuiet()) return;
    const query = { zone: this.events.zone(), can: this.options.maps ? "maps" : undefined };
    const url = address(this.server, "quiet", query);
    const quiet = await getJson<Quiet>(url, { platform: this.platform, signal }).catch((error: unknown) => {
      if (this.events.isQuiet() && !signal.aborted) this.events.quiet(undefined);
      throw error;
    });
    if (!this.events.isQuiet()) return;
    this.#quiet.due(this.platform.now() + Math.max(QUIET_GAP_MS_MIN, quiet.until - quiet.clock - QUIET_MARGIN_MS));
    this.events.quiet(quiet);
  }

  async #fetchTown(signal: Signal): Promise<void> {
    const town = await fetchTown(this.server, { lang: this.options.lang, platform: this.platform, signal });
    // During an upgrade the request may reach a server that has the other town.
    if (town.version !== this.#version) throw new Error("not this room's town");
    if (this.events.isQuiet()) this.#town.due(this.platform.now() + QUIET_LINES_EVERY_MS);
    this.events.town(town);
  }
}
