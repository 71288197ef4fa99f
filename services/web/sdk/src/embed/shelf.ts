import { HEIR_KEY } from "../account.js";
import { PROFILE_KEY } from "../profile.js";
import { KEY_PREFIX } from "./messages.js";

/** Lists the other keys, since a storage need not be able to. */
const INDEX_KEY = `${KEY_PREFIX}keys`;

/** `localStorage` fits. Either call may be async. */
export interface HostStorage {
  getItem(key: string): string | null | undefined | Promise<string | null | undefined>;
  setItem(key: string, value: string): unknown;
}

const isOurs = (key: unknown): key is string =>
  typeof key === "string" && key.startsWith(KEY_PREFIX) && key !== INDEX_KEY;

/** The page's part of a host's storage. The page can neither read nor write any other key. */
export class Shelf {
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly storage: HostStorage) {}

  readAll(): Promise<Record<string, string>> {
    return this.#inTurn(async () => {
      // The SDK may have left profiles here, and it keeps no index. The keys of `localStorage` are its items'.
      const keys = [PROFILE_KEY, HEIR_KEY, ...Object.keys(this.storage).filter(isOurs), ...(await this.#index())];
      const items = await Promise.all(keys.map(async (key) => [key, await this.storage.getItem(key)]));
      return Object.fromEntries(items.filter(([, value]) => typeof value === "string")) as Record<string, string>;
    });
  }

  async read(key: string | null): Promise<string | undefined> {
    return isOurs(key) ? ((await this.#inTurn(async () => this.storage.getItem(key))) ?? undefined) : undefined;
  }

  write(key: string, value: string): Promise<void> {
    return this.#inTurn(async () => {
      if (!isOurs(key)) throw new RangeError(`The page may not store "${key}".`);
      const index = await this.#index();
      if (!index.includes(key)) await this.storage.setItem(INDEX_KEY, JSON.stringify([...index, key]));
      await this.storage.setItem(key, value);
    });
  }

  async #index(): Promise<string[]> {
    return (JSON.parse((await this.storage.getItem(INDEX_KEY)) ?? "[]") as unknown[]).filter(isOurs);
  }

  /** A slow write must not be overtaken by a later one, or by a read. */
  #inTurn<T>(action: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(action);
    this.#queue = done.catch(() => {});
    return done;
  }
}
