import { retryDelay } from "../../../sdk/src/back-off.js";
import { onWake } from "../waits.js";

/** Each failure allows as long again, so that a large file on a slow line gets through in the end. */
const PATIENCE_MS = 20_000;
/** The waits stop growing here, at under ten seconds, since somebody is looking at the gap. */
const MOST_DOUBLINGS = 3;

/** Something that is fetched until it is had. The network's return ends its wait, for a retry or for an answer. */
export class Download {
  private done = false;
  private failures = 0;
  private retryAt = -Infinity;
  private running: Promise<boolean> | undefined;
  private cutShort: ((why: "late" | "woken") => void) | undefined;

  constructor(private readonly attempt: (signal: AbortSignal) => Promise<void>) {}

  /** For each frame in which it is needed. After a failure it waits before it asks again. */
  want(now: number): void {
    if (!this.done && now >= this.retryAt) void this.load(now);
  }

  /** Resolves to whether it is had. After a failure it asks again at once. */
  load(now: number): Promise<boolean> {
    if (this.done) return Promise.resolve(true);
    return (this.running ??= this.run(now).finally(() => (this.running = undefined)));
  }

  /** What was had is lost. */
  forget(): void {
    this.done = false;
  }

  private readonly wake = (): void => {
    this.failures = 0;
    this.retryAt = -Infinity;
    this.cutShort?.("woken");
  };

  private async run(now: number): Promise<boolean> {
    const stopListening = onWake(this.wake);
    let outcome = await this.once();
    while (outcome === "woken") outcome = await this.once();
    this.done = outcome === "had";
    if (this.done) stopListening();
    else this.retryAt = now + retryDelay(Math.min(this.failures++, MOST_DOUBLINGS), Math.random());
    return this.done;
  }

  private async once(): Promise<"had" | "failed" | "late" | "woken"> {
    const request = new AbortController();
    const timer = setTimeout(() => this.cutShort?.("late"), PATIENCE_MS * (this.failures + 1));
    const outcome = await Promise.race([
      this.attempt(request.signal).then(() => "had" as const),
      new Promise<"late" | "woken">((end) => (this.cutShort = end)),
    ]).catch(() => "failed" as const);
    clearTimeout(timer);
    if (outcome !== "had") request.abort();
    return outcome;
  }
}
