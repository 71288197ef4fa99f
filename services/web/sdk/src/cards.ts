import { globals } from "./platform.js";

const ANSWER_WITHIN_MS = 10_000;
const FACES_KEPT = 256;
const NAME_CHARS_MAX = 80;

/** One of the player's cards in your game. */
export interface OwnCard {
  /** Its kind: one of `town.cards`. */
  card: string;
  /** Your game's id for it. Never show it to a player. */
  item: string;
  /** Signed by your back end. Leave it out if `CardSource.pass` gives it. */
  pass?: string | undefined;
}

/** What a player sees of an item. */
export interface CardFace {
  name: string;
  /** An image: a `Blob`, or a URL. The page takes only `data:` and `blob:` URLs. */
  picture?: string | { readonly size: number; readonly type: string } | undefined;
}

/** Your game's cards. A call that throws, or takes over ten seconds, has failed. */
export interface CardSource {
  /** The player's own. It is asked whenever they open their cards. */
  list(): readonly OwnCard[] | Promise<readonly OwnCard[]>;
  /** A fresh pass, asked each time that a card is sent. */
  pass?: ((item: string) => string | Promise<string>) | undefined;
  /** Any item, whoever owns it. Undefined for one that you do not know. */
  describe(item: string): CardFace | undefined | Promise<CardFace | undefined>;
}

function ask<T>(call: () => T | Promise<T>): Promise<T> {
  let timer: unknown;
  return new Promise<T>((resolve, reject) => {
    timer = globals.setTimeout(() => reject(new Error("The game did not answer about its cards.")), ANSWER_WITHIN_MS);
    Promise.resolve(call()).then(resolve, reject);
  }).finally(() => globals.clearTimeout(timer));
}

/** Asks the host about its cards, and remembers the latest faces. */
export class Cards {
  readonly #faces = new Map<string, Promise<CardFace | undefined>>();

  constructor(private readonly source: CardSource | undefined) {}

  async list(kinds: readonly string[]): Promise<OwnCard[]> {
    const cards = await ask(() => this.source?.list() ?? []);
    return cards.filter(({ card }) => kinds.includes(card));
  }

  pass({ item, pass }: OwnCard): Promise<string | undefined> {
    return ask(() => this.source?.pass?.(item) ?? pass).catch(() => undefined);
  }

  describe(item: string): Promise<CardFace | undefined> {
    const face = this.#faces.get(item) ?? this.#fetchFace(item);
    this.#faces.delete(item);
    this.#faces.set(item, face);
    const [oldest] = this.#faces.keys();
    if (oldest !== undefined && this.#faces.size > FACES_KEPT) this.#faces.delete(oldest);
    return face;
  }

  async #fetchFace(item: string): Promise<CardFace | undefined> {
    const face = await ask(() => this.source?.describe(item)).catch(() => undefined);
    if (typeof face?.name === "string" && face.name) {
      return { name: [...face.name].slice(0, NAME_CHARS_MAX).join(""), picture: face.picture };
    }
    this.#faces.delete(item);
    return undefined;
  }
}
