import type { HostSignals } from "../../sdk/src/embed/messages.js";
import type { Line, Options, Plaza, Report, Standing, Status } from "../../sdk/src/index.js";
import type { Game } from "./game.js";

/** Who is playing. A signal that is left out means the last one that this device was given, unless there is a token. */
export interface PageLogin extends HostSignals, Pick<Options, "token"> {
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
  /** A host gives the signals at each visit, and a new tab has no host. */
  hosted?: boolean | undefined;
  /** Called with the first status too, and again if the room changes. */
  onStatus?: ((status: Status, standing: Standing) => void) | undefined;
  /** Called for any door, named in `doors` or not. */
  onDoor?: ((door: string) => void) | undefined;
  onReport?: ((report: Report) => void) | undefined;
  onUnlock?: ((line: Line) => void) | undefined;
}

export interface RunningPage {
  plaza: Plaza;
  game: Game;
  /** Applies another token or other signals at once, and comes back if the visit had ended. */
  changeLogin(login: PageLogin): void;
  /** Takes up what another window has stored, and retries at once. */
  wake(): void;
}
