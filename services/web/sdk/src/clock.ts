import type { ServerMs } from "./protocol.js";

const WINDOW_MS = 10_000;
/** The estimate runs at most this much fast or slow, so a change never shows as a step. */
const SLEW = 0.05;
const JUMP_MS = 1_000;

/**
 * Estimates the server's clock from the `clock` fields of its messages.
 *
 * It follows the least delayed message of the last ten seconds and adds nothing for the trip. A steady delay then
 * shifts the estimate as much as it shifts the moves, and uses up none of the presence buffer.
 */
export class Clock {
  /** Offsets fall from first to last, so the first is the best. */
  #samples: { local: number; offset: number }[] = [];
  #since = 0;
  #offset = 0;

  observe(clock: ServerMs, local: number): void {
    const offset = clock - local;
    this.#offset = this.#samples.length === 0 ? offset : this.#offsetAt(local);
    this.#since = local;
    this.#samples = this.#samples.filter((old) => old.offset > offset && local - old.local <= WINDOW_MS);
    this.#samples.push({ local, offset });
    if (Math.abs(this.#best - this.#offset) > JUMP_MS) this.#offset = this.#best;
  }

  /** Starts again from this reading, as when another server may have answered. */
  reset(clock: ServerMs, local: number): void {
    this.#samples = [];
    this.observe(clock, local);
  }

  at(local: number): number {
    return local + this.#offsetAt(local);
  }

  /** When the device's own clock will show that instant. Before any reading, the two clocks are taken to agree. */
  onDevice(instant: ServerMs, local: number): Date {
    return new Date(this.#samples.length === 0 ? instant : Date.now() + instant - this.at(local));
  }

  get #best(): number {
    return this.#samples[0]?.offset ?? 0;
  }

  #offsetAt(local: number): number {
    const most = Math.max(0, local - this.#since) * SLEW;
    return this.#offset + Math.max(-most, Math.min(most, this.#best - this.#offset));
  }
}
