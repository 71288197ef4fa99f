// What a host and the page say to each other, in a frame or in a native web view.

import { hasOwn } from "../own.js";
import type { CardFace, OwnCard } from "../cards.js";
import type { Reason } from "../http.js";
import { ageBand, AGES } from "../mode.js";
import type { Line, Signals, TokenFault, TownView } from "../protocol.js";
import type { ReportOutcome } from "../reports.js";
import type { Options, Status } from "../types.js";

/** Every key that the page stores starts with this. */
export const KEY_PREFIX = "plaza.";

export interface HostSignals extends Omit<Signals, "age"> {
  /** A band, or a number of years. */
  age?: Signals["age"] | number;
}

/** Who is playing. With `token`, the host is asked for one before each connection. */
export interface HostLogin extends HostSignals {
  token?: boolean | undefined;
}

/** What is passed on to the page just as the host gives it. */
export interface Look extends Pick<Options, "zone" | "room" | "lang" | "level"> {
  /** Pieces and dyes, in place of those that the device remembers. A token's `figure` wins. */
  figure?: string | undefined;
  /** A link to your game with `{room}` in it, which the settings offer for bringing a friend. */
  invite?: string | undefined;
}

export interface Settings extends HostLogin, Look {
  /** The doors that open the host's own screens. */
  doors?: string[] | undefined;
  /** The host has cards of its own. */
  cards?: boolean | undefined;
  /** All that the host has been told to `store`, or `false` if it could not be read. Absent, the page keeps its own. */
  stored?: Record<string, string> | false | undefined;
}

/** What goes with a status. */
export interface Standing {
  /** Why it has ended, or why the last try failed. */
  reason?: Reason | undefined;
  /** For `bad_identity`: what was wrong with the token. */
  detail?: TokenFault | undefined;
  /** For `banned`: when it ends, in milliseconds since 1970. */
  until?: number | undefined;
  /** Give it to a friend as their `room`. */
  room?: string | undefined;
}

export interface Report {
  /** The public id of whoever was reported. */
  id: string;
  reason: string;
  outcome: ReportOutcome;
}

/** The town, less what only drawing needs. */
export type Layout = Omit<TownView, "drawing">;

/** What the page asks of its host, and tells it. */
export interface HostMethods {
  settings(): Settings;
  token(): string;
  /** Answered when the host's screen closes. */
  screen(params: { door: string }): void;
  cards(): OwnCard[];
  pass(params: { item: string }): string | undefined;
  describe(params: { item: string }): CardFace | undefined;
  /** Only in a native web view, which has no tabs. */
  open(params: { url: string }): void;
  status(params: { status: Status } & Standing): void;
  door(params: { door: string }): void;
  report(params: Report): void;
  unlock(params: Line): void;
  store(params: { key: string; value: string }): void;
  fault(params: { message: string }): void;
}

/** What a host may ask of the page. */
export interface PageMethods {
  walkTo(params: { x: number; y: number; run?: boolean | undefined; map?: string | null | undefined }): boolean;
  goInside(): boolean;
  rejoin(): void;
  pause(): void;
  resume(): void;
  changeLogin(params: HostLogin): void;
  reachLevel(params: { level: number }): void;
  layout(): Layout;
  /** Another window of the host has stored this. */
  stored(params: { key: string; value: string }): void;
  close(): void;
}

/** What an option must be, in words and as a test. */
export type Rule = [expected: string, holds: (value: unknown) => boolean];

const TEXT: Rule = ["a string", (value) => typeof value === "string"];
export const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];

export const SIGNAL_RULES: Record<keyof Signals, Rule> = {
  age: [`a number of years, or one of ${AGES.join(", ")}`, (value) => ageBand(value) !== undefined],
  underage: FLAG,
  communication_restricted: FLAG,
  multiplayer_restricted: FLAG,
};

export const LOOK_RULES: Record<keyof Look, Rule> = {
  zone: TEXT,
  room: TEXT,
  lang: TEXT,
  figure: TEXT,
  level: ["a number", Number.isFinite],
  invite: ["a link with {room} in it", (value) => typeof value === "string" && value.includes("{room}")],
};

/**
 * Returns the options less those that are null or undefined. An unknown name is an error, since a misspelt signal
 * that was ignored would give a child full chat.
 */
export function checked<T extends object>(options: T, rules: Record<keyof T, Rule>): T {
  const given = Object.entries(options).filter(([name, value]) => {
    if (!hasOwn(rules, name)) {
      throw new RangeError(`There is no option "${name}". There are: ${Object.keys(rules).join(", ")}.`);
    }
    const [expected, holds] = rules[name as keyof T];
    if (value != null && !holds(value)) throw new RangeError(`The option "${name}" must be ${expected}.`);
    return value != null;
  });
  return Object.fromEntries(given) as T;
}
