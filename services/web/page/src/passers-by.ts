import type { Figure, Who } from "../../sdk/src/index.js";
import { REPORTABLE_MS, SEATS } from "../../sdk/src/protocol.js";

/** In tiles. */
const NEAR = 4;
/** A full room, and as many again who have gone. */
const KEPT_MAX = 2 * SEATS;

/** Those who spoke up or came near and have gone since, so that leaving escapes no report. It is never stored. */
export class PassersBy {
  /** By id, the longest unseen first. */
  readonly #seen = new Map<string, { who: Who; at: number }>();
  #present: readonly Figure[] = [];
  #you: string | undefined;

  update(figures: readonly Figure[], now: number): void {
    const [you] = (this.#present = figures);
    if (!you) return;
    if (you.id !== this.#you) this.#seen.clear();
    this.#you = you.id;
    for (const who of figures) {
      if (who.kind !== "collector") continue;
      const known = this.#seen.delete(who.id);
      const noticed = who.speech || who.emote || who.card || Math.hypot(who.x - you.x, who.y - you.y) <= NEAR;
      if (known || noticed) this.#seen.set(who.id, { who, at: now });
    }
    for (const id of this.#seen.keys()) if (this.#seen.size > KEPT_MAX) this.#seen.delete(id);
  }

  /** The latest first. */
  gone(now: number): Who[] {
    return [...this.#seen.values()]
      .filter(({ who, at }) => now - at < REPORTABLE_MS && this.#present.every(({ id }) => id !== who.id))
      .map(({ who }) => who)
      .reverse();
  }
}
