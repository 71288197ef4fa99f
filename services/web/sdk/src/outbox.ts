import { Bucket, Cooldown } from "./limits.js";
import { hasOwn } from "./own.js";
import {
  DRESS_GAP_MS,
  EMOTE_GAP_MS,
  type FromClient,
  type Refusal,
  SAY_GAP_MS,
  SHOW_GAP_MS,
  SHOW_SAME_FIGURE_GAP_MS,
} from "./protocol.js";

export type Paced = "say" | "emote" | "show" | "dress";
type Latest = Extract<FromClient, { t: "face" | "dress" | "hide" }>;

/** Sends what a collector does, never faster than the server allows. */
export class Outbox {
  readonly #cooldowns: Record<Paced, Cooldown> = {
    say: new Cooldown(SAY_GAP_MS),
    emote: new Cooldown(EMOTE_GAP_MS),
    show: new Cooldown(SHOW_GAP_MS),
    dress: new Cooldown(DRESS_GAP_MS),
  };
  readonly #buckets = {
    face: new Bucket(1, 250),
    hide: new Bucket(3, 5_000),
    report: new Bucket(3, 30_000),
    enter: new Bucket(2, 600),
  };
  /** By whom the card was shown to. */
  readonly #shown = new Map<string, Cooldown>();
  #lastShown: Cooldown | undefined;
  /** Only the last of each of these matters, so one that has to wait is replaced by the next. */
  readonly #latest = new Map<Latest["t"], Latest>();

  constructor(private readonly send: (message: FromClient) => void) {}

  wait(action: Paced, now: number, to = ""): number {
    return Math.max(this.#cooldowns[action].wait(now), this.#shown.get(to)?.wait(now) ?? 0);
  }

  /** Within the minute that two cards for one figure must be apart. */
  shownLately(to: string, now: number): boolean {
    return (this.#shown.get(to)?.wait(now) ?? 0) > 0;
  }

  /** False if it is too soon. */
  offer(message: Extract<FromClient, { t: Paced }>, now: number): boolean {
    if (this.wait(message.t, now, message.t === "show" ? message.to : "") > 0) return false;
    this.#cooldowns[message.t].sent(now);
    if (message.t === "show") {
      for (const [id, cooldown] of this.#shown) if (cooldown.wait(now) === 0) this.#shown.delete(id);
      this.#shown.set(message.to, (this.#lastShown = new Cooldown(SHOW_SAME_FIGURE_GAP_MS)));
      this.#lastShown.sent(now);
    }
    this.send(message);
    return true;
  }

  report(id: string, reason: string, now: number): boolean {
    if (!this.#buckets.report.take(now)) return false;
    this.send({ t: "report", id, reason });
    return true;
  }

  /** False if it is too soon. */
  enter(message: Extract<FromClient, { t: "enter" }>, now: number): boolean {
    if (!this.#buckets.enter.take(now)) return false;
    this.send(message);
    return true;
  }

  move(message: Extract<FromClient, { t: "move" }>): void {
    this.#latest.delete("face");
    this.send(message);
  }

  latest(message: Latest): void {
    this.#latest.set(message.t, message);
  }

  /** What waits belongs to an account that has gone. */
  forget(): void {
    this.#latest.clear();
  }

  holds(t: Latest["t"]): boolean {
    return this.#latest.has(t);
  }

  flush(now: number): void {
    for (const message of this.#latest.values()) {
      if (message.t === "dress") {
        if (!this.offer(message, now)) continue;
      } else if (this.#buckets[message.t].take(now)) this.send(message);
      else continue;
      this.#latest.delete(message.t);
    }
  }

  /** The server has relayed or refused one of ours. */
  answered(what: string, now: number): void {
    if (hasOwn(this.#cooldowns, what)) this.#cooldowns[what as Paced].answered(now);
    if (what === "show") this.#lastShown?.answered(now);
  }

  /** A card that was turned down was not seen, so another may follow without the minute's wait. */
  refused(what: string, reason: Refusal, now: number): void {
    this.answered(what, now);
    if (what !== "show" || reason === "too_fast") return;
    for (const [id, cooldown] of this.#shown) if (cooldown === this.#lastShown) this.#shown.delete(id);
  }

  /** On a new socket. */
  settle(now: number): void {
    for (const cooldown of [...Object.values(this.#cooldowns), ...this.#shown.values()]) cooldown.settle(now);
  }
}
