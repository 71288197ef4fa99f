import { globals } from "./platform.js";
import { GUEST_CHARS_MAX, GUEST_CHARS_MIN, HIDDEN_MAX, ID_CHARS_MAX, type LineId } from "./protocol.js";

export const PROFILE_VERSION = 1;
export const PROFILE_KEY = "plaza.profile";

/** Where the device keeps the profile. A browser's `localStorage` fits. Either call may throw. */
export interface ProfileStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

export interface HiddenCollector {
  id: string;
  handle: string;
  /** The number that they had after their handle, if any. */
  namesake?: number | undefined;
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
  #profile: Profile;
  /** Where it is written. Empty once writing could destroy something. */
  #key: string;
  /** Memory is ahead of storage, which is full or shut. */
  #unsaved = false;

  /** `first` is what it starts from if nothing is stored under `mainKey`. */
  constructor(
    private readonly storage: ProfileStorage = memoryStorage(),
    private readonly mainKey = PROFILE_KEY,
    private readonly first: Partial<Profile> = {},
  ) {
    this.#key = mainKey;
    this.#profile = salvage(parse(JSON.stringify(first)), newGuest());
    this.reload();
  }

  get current(): Readonly<Profile> {
    return this.#profile;
  }

  /** Another tab may have written since. */
  reload(): void {
    if (this.#unsaved) return;
    try {
      const main = this.storage.getItem(this.mainKey);
      const { version } = parse(main);
      const newer = isCount(version) && version > PROFILE_VERSION;
      // A later release owns the main key, so this one writes beside it.
      this.#key = newer ? `${this.mainKey}.v${PROFILE_VERSION}` : this.mainKey;
      const own = newer ? this.storage.getItem(this.#key) : main;
      const fields = parse(own ?? main ?? JSON.stringify(this.first));
      this.#profile = salvage(fields, this.#profile.guest);
      if (main !== null && JSON.stringify(this.#profile) === JSON.stringify(fields)) return;
      if (own !== null) this.storage.setItem(`${this.mainKey}.damaged`, own);
      this.storage.setItem(this.#key, JSON.stringify(this.#profile));
    } catch {
      this.#unsaved = true;
      // What could not be read or set aside must not be written over.
      this.#key = "";
    }
  }

  /** Past the limit, the oldest hide gives way. */
  hide(collector: HiddenCollector): void {
    this.update((own) => {
      if (own.hidden.every(({ id }) => id !== collector.id)) own.hidden = [...own.hidden, collector].slice(-HIDDEN_MAX);
    });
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
