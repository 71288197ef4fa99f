import { readSignals, strictest } from "./mode.js";
import { memoryStorage, PROFILE_KEY, type ProfileStorage, ProfileStore } from "./profile.js";
import type { Signals } from "./protocol.js";
import { type Claims, readClaims } from "./token.js";
import type { Login } from "./types.js";

/** Names the first account that was used on this device. */
export const HEIR_KEY = `${PROFILE_KEY}.heir`;

/** FNV-1a, since plain HTTP has no `crypto.subtle`. It names stored profiles, so it must never change. */
export function digest(sub: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of encodeURIComponent(sub)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte.charCodeAt(0))) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}

/** Who is playing: what the host and the latest token say of them, and their profile. */
export class Account {
  claims: Claims = { signals: {} };
  /** A digest of the token's `sub`. Undefined for a guest, and until the first token is in. */
  key: string | undefined;
  profile: ProfileStore;
  /** Guests use it, and accounts start from it. */
  readonly #device: ProfileStore;
  /** Where storage fails, these are all that there is. */
  readonly #opened = new Map<string, ProfileStore>();
  /** The device's hides at the start. Undefined once it is known who plays. */
  #hiddenAtStart: Set<string> | undefined;

  constructor(
    public login: Login,
    private readonly storage: ProfileStorage = memoryStorage(),
  ) {
    this.profile = this.#device = new ProfileStore(storage);
    this.#hiddenAtStart = new Set(this.profile.current.hidden.map(({ id }) => id));
  }

  get signals(): Signals {
    return strictest(readSignals(this.login), this.claims.signals);
  }

  /** Takes up a token's claims, and its account's profile. */
  adopt(token: string | undefined): void {
    this.claims = readClaims(token) ?? { signals: {} };
    this.key = this.claims.sub === undefined ? undefined : digest(this.claims.sub);
    const early = this.#device.current.hidden.filter(({ id }) => this.#hiddenAtStart?.has(id) === false);
    this.#hiddenAtStart = undefined;
    this.profile = this.key === undefined ? this.#device : this.#open(this.key);
    // These were made while the first token was on its way, so they are this account's.
    for (const hidden of early) this.profile.hide(hidden);
  }

  /** Nobody knows whose the device's profile was, so the first account gets all of it and later ones its hides. */
  #open(key: string): ProfileStore {
    this.#device.reload();
    const { current } = this.#device;
    const store =
      this.#opened.get(key) ??
      new ProfileStore(this.storage, `${PROFILE_KEY}.account-${key}`, {
        ...(this.#inherits(key) ? current : { hidden: current.hidden }),
      });
    this.#opened.set(key, store);
    store.reload();
    return store;
  }

  #inherits(key: string): boolean {
    try {
      const heir = this.storage.getItem(HEIR_KEY);
      if (heir === null) this.storage.setItem(HEIR_KEY, key);
      return (heir ?? key) === key;
    } catch {
      return this.#opened.size === 0;
    }
  }
}
