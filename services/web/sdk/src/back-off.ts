/** A connection that is lost sooner than this was brief. */
const STEADY_MS = 5_000;
/** A poor network cuts a connection or two short. More in a row is a server that welcomes and drops. */
const BRIEF_FORGIVEN = 2;
/** A wake gives up a try that is under way once it is this old, so that a burst of wakes is no burst of tries. */
export const HUNG_MS = 1_000;

/** `attempts` is how many retries have failed in a row. */
export function retryDelay(attempts: number, random: number): number {
  return attempts === 0 ? 100 + 800 * random : Math.min(30, 2 ** attempts) * 1000 * (0.5 + random / 2);
}

/** How long to wait before the next connection. Failed tries and brief connections are counted apart. */
export class BackOff {
  #failures = 0;
  #brief = 0;

  /** A try has ended with no welcome. The time that it took counts toward the wait. */
  failed(tookMs: number, random: number): number {
    return Math.max(0, retryDelay(this.#failures++, random) - tookMs);
  }

  /** A connection that was welcomed has ended. */
  dropped(lastedMs: number, random: number): number {
    this.#brief = lastedMs < STEADY_MS ? this.#brief + 1 : 0;
    this.#failures = 1;
    return retryDelay(Math.max(0, this.#brief - BRIEF_FORGIVEN), random);
  }

  /** Failures on the old network say nothing of the new one. */
  woken(): void {
    this.#failures = 0;
  }
}
