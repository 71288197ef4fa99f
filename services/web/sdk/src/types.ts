import type { Area, MapName } from "./area.js";
import type { Displacement } from "./bookmark.js";
import type { CardSource } from "./cards.js";
import type { Platform } from "./platform.js";
import type { Pose } from "./pose.js";
import type { ProfileStorage } from "./profile.js";
import type { Door, Line, Refusal, Signals, Tile, TownView } from "./protocol.js";
import type { ReportOutcome } from "./reports.js";

/** Who is playing, and what they may do. */
export interface Login extends Signals {
  /** A token from your back end. A function is asked before each connection, and may throw `TokenRefused`. */
  token?: string | (() => string | Promise<string>) | undefined;
}

export interface Options extends Login {
  /** In place of the profile's own guest key. */
  guest?: string | undefined;
  /** An IANA zone. The default is the device's. */
  zone?: string | undefined;
  /** A friend's room. */
  room?: string | undefined;
  lang?: string | undefined;
  /** A function is given `plaza.account` whenever that changes. A token's `figure` wins. */
  figure?: string | ((account: string | undefined) => string) | undefined;
  /** Your game's level, as for `reachLevel`. A token's `level` wins. */
  level?: number | undefined;
  /** Your game's own cards. */
  cards?: CardSource | undefined;
  /** You draw interiors, so `enter` may take you into them. Without it you stay on the plaza. */
  maps?: boolean | undefined;
  /** Whoever rests on a bench sits, and townspeople answer a wave. */
  manners?: boolean | undefined;
  /** Arrive at this door. */
  door?: string | undefined;
  /** Where the profile is kept. The default is memory, so each run is a new collector. */
  storage?: ProfileStorage | undefined;
  /** Where `suspend` leaves your place for the next page: `sessionStorage`. */
  tabStorage?: ProfileStorage | undefined;
  platform?: Partial<Platform> | undefined;
}

export interface Way {
  run?: boolean | undefined;
  /** The default is the one that you are on. */
  map?: MapName | undefined;
}

export type Status = "connecting" | "live" | "reconnecting" | "quiet" | "inside" | "ended";

export interface Who {
  kind: "you" | "collector" | "townsperson" | "echo";
  /** Yours is `you` until the server has given one. An echo's names one play, and nobody. */
  id: string;
  /** Empty for an echo. */
  handle: string;
  /** From 2, for one who found their handle in use in the room. `nameOf` joins the two. */
  namesake?: number | undefined;
  /** Pieces and dyes. */
  figure: string;
}

/** Each `since` is on the clock of `platform.now`, which is `performance.now` unless you set it. */
export interface Doing {
  /** For as long as it takes to read. */
  speech?: { line: Line; since: number } | undefined;
  emote?: { name: string; since: number } | undefined;
  /** `name` is its kind. `item` is your game's id for it, for `describe`. */
  card?: { name: string; item?: string | undefined; since: number } | undefined;
}

/** Someone to draw. */
export interface Figure extends Who, Pose, Doing {
  dozing: boolean;
  /** On a bench, with the `manners` option. */
  sitting?: boolean | undefined;
  /** From 0 to 1, below 1 while they come or go. */
  opacity: number;
}

/** One of those who go in at a private door. */
export interface Resident {
  id: string;
  handle: string;
  /** Whether they are behind that door now. */
  home: boolean;
  /** When they come out, if that is within two days. Show it in `plaza.zone`. */
  until: Date | undefined;
}

/** One of the town's preset notices: its name, and its text in your language. */
export interface Notice {
  notice: string;
  text: string;
}

/**
 * Others' events fire when they should be drawn, not when they arrive. A hidden collector's never fire. `joined` and
 * `left` are for the whole room, and `said`, `emoted` and `shown` for your map.
 */
export interface Events {
  status: Status;
  /** You were moved to another room, with no new status. */
  room: string;
  /** You are in, but not where you asked to be. */
  displaced: Displacement;
  /** The new `retryIn`: a wait for the next try has begun, or with undefined is over. */
  retry: number | undefined;
  /** The server has another town now; load its art. */
  town: TownView;
  /** You are on another map. */
  map: Area;
  /** Those in force have changed. */
  occasions: readonly string[];
  /** The line book has changed. */
  lines: undefined;
  /** A level or a townsperson has added a line to the book. */
  unlocked: Line;
  joined: Who;
  left: Who;
  /** `remark` is true for what a townsperson says to nobody in particular. */
  said: { who: Who; line: Line; remark: boolean };
  emoted: { who: Who; emote: string };
  /** `to` is undefined if they are hidden or gone. */
  shown: { who: Who; card: string; item?: string | undefined; to: Who | undefined };
  /** You have come to rest, on a public door if `door` is set. */
  rested: { tile: Tile; door: Door | undefined };
  /** What became of a report that left the device. */
  reported: { id: string; reason: string; outcome: ReportOutcome };
  /** A mute has begun or changed, or with no `until` is over. */
  muted: { until: Date | undefined };
  notice: Notice;
  /** The server turned something down. The SDK keeps to its limits, so this is rare. */
  refused: { what: string; reason: Refusal };
}
