import { globals } from "./platform.js";
import { GUEST_CHARS_MAX, GUEST_CHARS_MIN, HIDDEN_MAX, ID_CHARS_MAX, type LineId } from "./protocol.js";

export const PROFILE_VERSION = 1;
export const PROFILE_KEY = "plaza.profile";
const DAMAGED_KEY = `${PROFILE_KEY}.damaged`;
/** Where this release writes while a later one owns the main key. */
const BESIDE_NEWER_KEY = `${PROFILE_KEY}.v${PROFILE_VERSION}`;

/** Where the device keeps the profile. A browser's `localStorage` fits. Either call may throw. */
export interface ProfileStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

export interface HiddenCollector {
  id: string;
  handle: string;
}

export interface Talks {
  /** A townsperson's id. */
  id: string;
  /** The local date of the last talk. */
  last: string;
  days: number;
}

/** Everything that is remembered about a collector. Of all this, only `guest` and the hidden ids leave the device. */
export interface Profile {
  version: number;
  guest: string;
  /** Made on the device, for the modes that never reach the server. */
  handle: string | null;
  hidden: HiddenCollector[];
  talks: Talks[];
  unlocked: LineId[];
  unlocked_on: string | null;
}

export function memoryStorage(): ProfileStorage {
  const items = new Map<string, string>();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => void items.set(key, value) };
}

type Fields = Record<string, unknown>;
const isFields = (value: unknown): value is Fields => typeof value === "object" && !!value && !Array.isArray(value);
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
const isText = (value: unknown, min = 0, max = Infinity): value is string =>
  typeof value === "string" && value.length >= min && value.length <= max;
/** The server counts bytes, and would refuse every `hello` that carried a longer one. */
export const isCollectorId = (value: unknown): value is string =>
  isText(value, 1, ID_CHARS_MAX) && /^[ -~]+$/.test(value);
const isHidden = (value: unknown): value is HiddenCollector =>
  isFields(value) && isCollectorId(value.id) && isText(value.handle);
const isTalks = (value: unknown): value is Talks =>
  isFields(value) && isText(value.id) && isText(value.last) && isCount(value.days);
const listOf = <T>(value: unknown, is: (item: unknown) => item is T): T[] =>
  Array.isArray(value) ? value.filter(is) : [];

function parse(text: string | null): Fields {
  try {
    const value: unknown = JSON.parse(text ?? "");
    return isFields(value) ? value : {};
  } catch {
    return {};
  }
}

function newGuest(): string {
  const bytes = globals.crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Keeps each part that is sound, and any field that this release does not know. */
function salvage(fields: Fields, guest: string): Profile {
  return {
    ...fields,
    version: PROFILE_VERSION,
    guest: isText(fields.guest, GUEST_CHARS_MIN, GUEST_CHARS_MAX) ? fields.guest : guest,
    handle: isText(fields.handle) ? fields.handle : null,
    hidden: listOf(fields.hidden, isHidden).slice(-HIDDEN_MAX),
    talks: listOf(fields.talks, isTalks),
    unlocked: listOf(fields.unlocked, isCount),
    unlocked_on: isText(fields.unlocked_on) ? fields.unlocked_on : null,
  };
}

/** Reads and writes the profile. Nothing in storage can make it throw, and it destroys nothing that it cannot read. */
export class ProfileStore {
  #profile: Profile = salvage({}, newGuest());
  #key = PROFILE_KEY;
  /** Memory is ahead of storage, which is full or shut. */
  #unsaved = false;

  constructor(private readonly storage: ProfileStorage = memoryStorage()) {
    this.reload();
  }

  get current(): Readonly<Profile> {
    return this.#profile;
  }

  /** Another tab may have written since. */
  reload(): void {
    if (this.#unsaved) return;
    try {
      const main = this.storage.getItem(PROFILE_KEY);
      const { version } = parse(main);
      const newer = isCount(version) && version > PROFILE_VERSION;
      this.#key = newer ? BESIDE_NEWER_KEY : PROFILE_KEY;
      const own = newer ? this.storage.getItem(this.#key) : main;
      const fields = parse(own ?? main);
      this.#profile = salvage(fields, this.#profile.guest);
      if (JSON.stringify(this.#profile) === JSON.stringify(fields)) return;
      if (own !== null) this.storage.setItem(DAMAGED_KEY, own);
      this.storage.setItem(this.#key, JSON.stringify(this.#profile));
    } catch {
      this.#unsaved = true;
      // What could not be read or set aside must not be written over.
      this.#key = "";
    }
  }

  update<T>(change: (profile: Profile) => T): T {
    this.reload();
    const result = change(this.#profile);
    try {
      if (this.#key) this.storage.setItem(this.#key, JSON.stringify(this.#profile));
      this.#unsaved = !this.#key;
    } catch {
      this.#unsaved = true;
    }
    return result;
  }
}
