import type { Platform } from "./platform.js";
import type { Pose } from "./pose.js";
import type { ProfileStorage } from "./profile.js";
import type { Door, Line, Refusal, Signals, Tile, TownView } from "./protocol.js";

export interface Options extends Signals {
  /** A token from your back end. A function is asked again before each reconnect. */
  token?: string | (() => string | Promise<string>) | undefined;
  /** In place of the profile's own guest key. */
  guest?: string | undefined;
  /** An IANA zone. The default is the device's. */
  zone?: string | undefined;
  /** A friend's room. */
  room?: string | undefined;
  lang?: string | undefined;
  figure?: string | undefined;
  /** Arrive at this door. */
  door?: string | undefined;
  /** Where the profile is kept. The default is memory, so each run is a new collector. */
  storage?: ProfileStorage | undefined;
  platform?: Partial<Platform> | undefined;
}

export type Status = "connecting" | "live" | "reconnecting" | "quiet" | "inside" | "ended";

export interface Who {
  kind: "you" | "collector" | "townsperson" | "echo";
  /** Yours is `you` until the server has given one. An echo's names one play, and nobody. */
  id: string;
  /** Empty for an echo. */
  handle: string;
  /** Pieces and dyes. */
  figure: string;
}

/** Each `since` is on the clock of `platform.now`, which is `performance.now` unless you set it. */
export interface Doing {
  /** For as long as it takes to read. */
  speech?: { line: Line; since: number } | undefined;
  emote?: { name: string; since: number } | undefined;
  card?: { name: string; since: number } | undefined;
}

/** Someone to draw. */
export interface Figure extends Who, Pose, Doing {
  dozing: boolean;
  /** From 0 to 1, below 1 while they come or go. */
  opacity: number;
}

/** Others' events fire when they should be drawn, not when they arrive. A hidden collector's never fire. */
export interface Events {
  status: Status;
  /** The server has another town now; load its art. */
  town: TownView;
  /** The line book has changed. */
  lines: undefined;
  joined: Who;
  left: Who;
  /** `remark` is true for what a townsperson says to nobody in particular. */
  said: { who: Who; line: Line; remark: boolean };
  emoted: { who: Who; emote: string };
  /** `to` is undefined if they are hidden or gone. */
  shown: { who: Who; card: string; to: Who | undefined };
  /** You have come to rest, on a public door if `door` is set. */
  rested: { tile: Tile; door: Door | undefined };
  /** The server turned something down. The SDK keeps to its limits, so this is rare. */
  refused: { what: string; reason: Refusal };
}
