import type { Line } from "./protocol.js";
import type { Lines } from "./talk.js";
import type { Doing } from "./types.js";

export const GESTURE_MS = 2_400;
/** One of the game's own cards has a name to read. */
const ITEM_MS = 5_000;
const readingMs = ({ text }: Line): number => Math.min(8_000, 2_800 + 45 * text.length);

/** What is over each figure's head, by id, for as long as it should show. */
export class Doings {
  readonly #all = new Map<string, Doing>();

  of(id: string): Doing | undefined {
    return this.#all.get(id);
  }

  add(id: string, doing: Doing): void {
    this.#all.set(id, { ...this.of(id), ...doing });
  }

  /** `what` is the type of the message that it came from. */
  retract(id: string, what: string): void {
    const doing = this.of(id) ?? {};
    if (what === "say") delete doing.speech;
    if (what === "emote") delete doing.emote;
    if (what === "show") delete doing.card;
  }

  clear(): void {
    this.#all.clear();
  }

  /** A line that has been retired goes at once. */
  forget(now: number, lines: Lines): void {
    for (const [id, doing] of this.#all) {
      const { speech, emote, card } = doing;
      if (speech && (now - speech.since > readingMs(speech.line) || !lines.has(speech.line.id))) delete doing.speech;
      if (emote && now - emote.since > GESTURE_MS) delete doing.emote;
      if (card && now - card.since > (card.item === undefined ? GESTURE_MS : ITEM_MS)) delete doing.card;
      if (Object.keys(doing).length === 0) this.#all.delete(id);
    }
  }
}
