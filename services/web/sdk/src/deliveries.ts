import { ANSWER_WITHIN_MS } from "./limits.js";
import type { Outbox } from "./outbox.js";
import type { FromClient, Refusal, ToClient } from "./protocol.js";

/** Of each of lines, emotes and cards, the one that is on its way included. */
export const QUEUE_MAX = 4;

/**
 * `sent` only once the server has relayed it. `answered` is a card that a townsperson answered on the device alone.
 * `unreachable` is no connection, a drop, or no answer in six seconds.
 */
export type Delivery = "sent" | "answered" | Refusal | "no_pass" | "unreachable";
export type Deed = Extract<FromClient, { t: "say" | "emote" | "show" }>;

export interface Parcel {
  deed: Deed;
  /** Why it is not to be sent. It is asked until the parcel goes, since much can change while one waits. */
  obstacle(now: number): Delivery | undefined;
  settle(outcome: Delivery, now: number): void;
}

function isEcho(message: ToClient, deed: Deed): boolean {
  if (deed.t === "say") return message.t === "said" && message.line === deed.line;
  if (deed.t === "emote") return message.t === "emoted" && message.emote === deed.emote;
  return message.t === "shown" && message.card === deed.card && message.to === deed.to;
}

/** Lines, emotes and cards that wait for their turn or for the server's answer. Each kind keeps its order. */
export class Deliveries {
  readonly #queues: Record<Deed["t"], (Parcel & { sentAt?: number })[]> = { say: [], emote: [], show: [] };

  constructor(private readonly outbox: Outbox) {}

  add(parcel: Parcel, now: number): void {
    const queue = this.#queues[parcel.deed.t];
    const obstacle = parcel.obstacle(now) ?? (queue.length >= QUEUE_MAX ? "too_fast" : undefined);
    if (obstacle) return parcel.settle(obstacle, now);
    queue.push(parcel);
    this.advance(now);
  }

  advance(now: number): void {
    for (const queue of Object.values(this.#queues)) {
      const [first] = queue;
      if (!first) continue;
      const late = now - (first.sentAt ?? now) >= ANSWER_WITHIN_MS;
      const outcome = first.sentAt === undefined ? first.obstacle(now) : late && "unreachable";
      if (outcome) queue.shift()?.settle(outcome, now);
      else if (first.sentAt === undefined && this.outbox.offer(first.deed, now)) first.sentAt = now;
    }
  }

  /** A message that carries your own seat. */
  echoed(message: ToClient, now: number): void {
    for (const queue of Object.values(this.#queues)) {
      if (queue[0]?.sentAt !== undefined && isEcho(message, queue[0].deed)) queue.shift()?.settle("sent", now);
    }
  }

  /** A refusal names only a kind, of which one at most is on its way. False if that was none of these. */
  refused(what: string, reason: Refusal, now: number): boolean {
    const queue = Object.values(this.#queues).find(([first]) => first?.sentAt !== undefined && first.deed.t === what);
    queue?.shift()?.settle(reason, now);
    return queue !== undefined;
  }

  /** Nothing is kept for the next socket: by then the moment has passed, and the room may be another. */
  dropped(now: number): void {
    const parcels = Object.values(this.#queues).flatMap((queue) => queue.splice(0));
    for (const parcel of parcels) parcel.settle("unreachable", now);
  }
}
