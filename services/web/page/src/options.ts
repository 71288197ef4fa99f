import type { Line, Options, Plaza, Reason, ReportOutcome, Status } from "../../sdk/src/index.js";
import type { Game } from "./game.js";

/** Who is playing. A signal that is left out means the last one that this device was given, unless there is a token. */
export interface PageLogin extends Pick<
  Options,
  "token" | "underage" | "communication_restricted" | "multiplayer_restricted"
> {
  /** A band, or a number of years. */
  age?: Options["age"] | number;
  /** A signal was meant and could not be read. There is no chat until an age, `underage` or a token is given. */
  unsure?: boolean | undefined;
}

/** All that the page is told, whether by its address or by a host. */
export interface PageOptions extends PageLogin, Pick<Options, "zone" | "room" | "lang" | "level" | "cards"> {
  /** In place of the one that the device remembers. A token's wins. */
  figure?: string | undefined;
  /** In place of `localStorage`, for the profile, the figure and the signals. Every key starts with `plaza.`. */
  storage?: Options["storage"];
  /** By door: the host's own screen. The collector steps back out when it resolves or fails. */
  doors?: Record<string, () => unknown> | undefined;
  /** A link that brings a friend to this room. Without it, none is offered. */
  invite?: ((room: string) => string) | undefined;
  /** Called with the first status too. */
  onStatus?: ((status: Status, reason: Reason | undefined) => void) | undefined;
  /** Called for any door, named in `doors` or not. */
  onDoor?: ((door: string) => void) | undefined;
  onReport?: ((report: { id: string; reason: string; outcome: ReportOutcome }) => void) | undefined;
  onUnlock?: ((line: Line) => void) | undefined;
}

export interface RunningPage {
  plaza: Plaza;
  game: Game;
  /** Applies another token or other signals at once, and comes back if the visit had ended. */
  changeLogin(login: PageLogin): void;
}
