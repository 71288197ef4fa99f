import type { CardSource } from "../cards.js";
import type { Line } from "../protocol.js";
import type { Login, Status } from "../types.js";
import {
  type HostSignals,
  type Look,
  LOOK_RULES,
  type Report,
  type Rule,
  SIGNAL_RULES,
  type Standing,
} from "./messages.js";
import type { HostStorage } from "./shelf.js";

/** Who is playing, and what they may do. */
export interface MountLogin extends HostSignals, Pick<Login, "token"> {}

export interface MountOptions extends MountLogin, Look {
  /** The plaza's address. From `/embed.js`, the default is the server that it came from. */
  server?: string | undefined;
  /** For the profiles, figures and signals. The default is the frame's own, which some browsers soon erase. */
  storage?: HostStorage | undefined;
  /** Your own screens, by door. The collector steps back out when the function's promise settles. */
  doors?: Record<string, () => unknown> | undefined;
  /** The player's own cards, in place of the town's kinds. */
  cards?: CardSource | undefined;
  onStatus?: ((status: Status, standing: Standing) => void) | undefined;
  /** For every door, whether or not it is in `doors`. */
  onDoor?: ((door: string) => void) | undefined;
  onReport?: ((report: Report) => void) | undefined;
  /** A level or a townsperson has added a line to the player's book. */
  onUnlock?: ((line: Line) => void) | undefined;
  /** Something for you to mend, or that one of your functions threw. The default is `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

const isFunction = (value: unknown): boolean => typeof value === "function";
const FUNCTION: Rule = ["a function", isFunction];
const having = (...names: string[]): Rule => [
  `an object with the functions ${names.join(" and ")}`,
  (value) => names.every((name) => isFunction((value as Record<string, unknown>)[name])),
];

export const LOGIN_RULES: Record<keyof MountLogin, Rule> = {
  token: ["a token, or a function that gives one", (value) => isFunction(value) || typeof value === "string"],
  ...SIGNAL_RULES,
};

export const MOUNT_RULES: Record<keyof MountOptions, Rule> = {
  server: ["an address like https://plaza.example.com", (value) => /^https?:\/\/[^/?#]+[^?#]*$/i.test(String(value))],
  ...LOGIN_RULES,
  ...LOOK_RULES,
  storage: having("getItem", "setItem"),
  doors: ["an object of functions", (value) => typeof value === "object" && Object.values(value!).every(isFunction)],
  cards: having("list", "describe"),
  onStatus: FUNCTION,
  onDoor: FUNCTION,
  onReport: FUNCTION,
  onUnlock: FUNCTION,
  onError: FUNCTION,
};
