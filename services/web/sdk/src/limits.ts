// The client's side of the server's limits, so that an honest client is never refused.

/** Longer than any silence that the connection puts up with. */
export const ANSWER_WITHIN_MS = 6_000;

/**
 * A gap between two messages that the server answers. It counts from the answer, since two messages sent a gap apart
 * may arrive closer together.
 */
export class Cooldown {
  #readyAt = -Infinity;
  #sentAt: number | undefined;

  constructor(private readonly gapMs: number) {}

  /** Milliseconds until the next may go, as far as is known. */
  wait(now: number): number {
    if (this.#sentAt !== undefined && now < this.#sentAt + ANSWER_WITHIN_MS) return this.gapMs;
    return Math.max(0, this.#readyAt - now);
  }

  sent(now: number): void {
    this.#sentAt = now;
    this.#readyAt = now + ANSWER_WITHIN_MS + this.gapMs;
  }

  answered(now: number): void {
    this.#sentAt = undefined;
    this.#readyAt = now + this.gapMs;
  }

  /** No answer will come on a new socket. */
  settle(now: number): void {
    if (this.#sentAt !== undefined) this.answered(now);
  }
}

/** A burst, and then one more every so often. For messages that get no answer. */
export class Bucket {
  #fullAt = -Infinity;

  constructor(
    private readonly burst: number,
    private readonly everyMs: number,
  ) {}

  take(now: number): boolean {
    const fullAt = Math.max(now, this.#fullAt) + this.everyMs;
    if (fullAt - now > this.burst * this.everyMs) return false;
    this.#fullAt = fullAt;
    return true;
  }
}
