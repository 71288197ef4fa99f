// Which words and cards are heard. Nothing sounds that is not on the screen, and a crowd is no louder than a pair.

import type { Events, Who } from "../../../sdk/src/index.js";
import { secondsOf, type Tune, tuneOf } from "./voices";

/** `yours` is for a card that is shown to you, and `beside` for another's line or card near you. */
export type Chime = "yours" | "beside";

export type Cue = { chime: Chime } | { tune: Tune; level: number };

/** How many tiles from you someone is drawn. Infinity if they are not on the screen. */
export type Sight = (who: Who) => number;

/** In tiles. */
const BESIDE = 3;
const VOICE_REACH = 6;
/** The least time between two cards for you, and from any chime to one for what is beside you. */
const CHIME_GAP_MS: Record<Chime, number> = { yours: 2_000, beside: 6_000 };
const VOICE_GAP_MS = 600;

/** What would pass a limit is dropped, not queued: a late sound would belong to nothing on the screen. */
export class Earshot {
  #chimedAt = -Infinity;
  #yoursAt = -Infinity;
  #quietAt = -Infinity;

  constructor(private readonly tilesTo: Sight) {}

  /** A panel may cover a remark, or take the place of its bubble. */
  said({ who, line, remark }: Events["said"], panelOpen: boolean, now: number): Cue | undefined {
    if (who.kind === "collector") return this.#beside(who, now);
    if (who.kind !== "townsperson" || (remark && panelOpen) || now < this.#quietAt) return undefined;
    const tiles = this.tilesTo(who);
    if (tiles > VOICE_REACH) return undefined;
    const tune = tuneOf(who.id, line.id);
    this.#quietAt = now + 1000 * secondsOf(tune) + VOICE_GAP_MS;
    return { tune, level: 1 - (0.7 * tiles) / VOICE_REACH };
  }

  /** The page tells you of a card for you in words, wherever its owner stands. */
  shown({ who, to }: Events["shown"], now: number): Cue | undefined {
    if (who.kind !== "collector") return undefined;
    if (to?.kind !== "you") return this.#beside(who, now);
    if (now - this.#yoursAt < CHIME_GAP_MS.yours) return undefined;
    this.#chimedAt = this.#yoursAt = now;
    return { chime: "yours" };
  }

  #beside(who: Who, now: number): Cue | undefined {
    if (now - this.#chimedAt < CHIME_GAP_MS.beside || this.tilesTo(who) > BESIDE) return undefined;
    this.#chimedAt = now;
    return { chime: "beside" };
  }
}
