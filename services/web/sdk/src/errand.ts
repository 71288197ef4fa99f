import { HUNG_MS, retryDelay } from "./back-off.js";
import { type Aborter, globals, type Platform, type Signal } from "./platform.js";

/** Runs one request at a time when it is due, and tries again after a failure. It is driven by `tick`. */
export class Errand {
  #dueAt = Infinity;
  #running: { since: number; aborter: Aborter } | undefined;
  #giveUpAt = Infinity;
  #failures = 0;

  constructor(
    private readonly run: (signal: Signal) => Promise<void>,
    private readonly platform: Platform,
  ) {}

  due(at: number): void {
    this.#dueAt = at;
  }

  /** Infinity unless it waits after a failure. */
  get retryAt(): number {
    return this.#failures > 0 && !this.#running ? this.#dueAt : Infinity;
  }

  /** Brings forward a retry, and starts a request that hangs again. */
  wake(): void {
    if (this.#running) this.#giveUpAt = this.#running.since + HUNG_MS;
    if (this.retryAt < Infinity) this.#dueAt = -Infinity;
    this.#failures = 0;
  }

  tick(now: number): void {
    if (now >= this.#giveUpAt) this.#running?.aborter.abort();
    if (!this.#running && now >= this.#dueAt) void this.#try(now);
  }

  async #try(now: number): Promise<void> {
    const aborter = new globals.AbortController();
    this.#running = { since: now, aborter };
    this.#dueAt = this.#giveUpAt = Infinity;
    try {
      await this.run(aborter.signal);
      this.#failures = 0;
    } catch {
      const wait = aborter.signal.aborted ? 0 : retryDelay(this.#failures++, this.platform.random());
      this.#dueAt = Math.min(this.#dueAt, now + wait);
    }
    this.#running = undefined;
  }
}
