import type { Plaza, Who } from "../../sdk/src/index.js";
import { SEATS } from "../../sdk/src/protocol.js";

/** From their last word. The server takes a report for twice as long, which leaves time to make one. */
export const KEPT_MS = 300_000;
/** A full room, and as many again who have gone. */
const KEPT_MAX = 2 * SEATS;

/** Those who lately spoke, emoted or showed you a card, so that leaving escapes no report. It is never stored. */
export class PassersBy {
  /** By id, the longest silent first. */
  readonly #heard = new Map<string, { who: Who; timer: ReturnType<typeof setTimeout> }>();

  constructor(private readonly plaza: Pick<Plaza, "on" | "figures" | "account">) {
    let { account } = plaza;
    plaza.on("said", ({ who }) => this.#keep(who));
    plaza.on("emoted", ({ who }) => this.#keep(who));
    plaza.on("shown", ({ who, to }) => to?.kind === "you" && this.#keep(who));
    plaza.on("status", () => {
      if (plaza.account !== account) for (const id of this.#heard.keys()) this.#forget(id);
      account = plaza.account;
    });
  }

  has(id: string): boolean {
    return this.#heard.has(id);
  }

  /** Those who are not on your map now, the latest first. */
  gone(): Who[] {
    const present = new Set(this.plaza.figures().map(({ id }) => id));
    return [...this.#heard.values()].flatMap(({ who }) => (present.has(who.id) ? [] : who)).reverse();
  }

  #keep(who: Who): void {
    if (who.kind !== "collector") return;
    this.#forget(who.id);
    this.#heard.set(who.id, { who, timer: setTimeout(() => this.#forget(who.id), KEPT_MS) });
    for (const id of this.#heard.keys()) if (this.#heard.size > KEPT_MAX) this.#forget(id);
  }

  #forget(id: string): void {
    clearTimeout(this.#heard.get(id)?.timer);
    this.#heard.delete(id);
  }
}
