import type { Account } from "./account.js";
import type { Emitter } from "./emitter.js";
import { globals, type Platform } from "./platform.js";
import type { Line, LineId, Townsperson, Unlock } from "./protocol.js";
import type { Stage } from "./stage.js";
import { talk, type Talk, unlock } from "./talk.js";
import type { Events } from "./types.js";

/** Applies the rules of talks and unlocks to the profile, and tells of a line that opens. */
export class Acquaintance {
  #lastSaid: LineId | undefined;

  constructor(
    private readonly account: Account,
    private readonly stage: Stage,
    private readonly platform: Platform,
    private readonly events: Emitter<Events>,
  ) {}

  talk(person: Townsperson): Talk {
    const { today, random } = this.platform;
    const said = this.account.profile.update((own) =>
      talk(own, person, this.stage.lines, today(), random, this.#lastSaid),
    );
    this.#lastSaid = said.lines[0]?.id;
    this.#announce(said.unlocked);
    return said;
  }

  reachLevel(level: number): Line | undefined {
    const earned = (by: Unlock): boolean => "level" in by && by.level <= (this.account.claims.level ?? level);
    const line = this.account.profile.update((own) => unlock(own, this.stage.lines, this.platform.today(), earned));
    this.#announce(line);
    return line;
  }

  /** Reaches the token's level, or else this one, at each connection. */
  followLevel(given: number | undefined): void {
    this.events.on("status", (status) => {
      const level = this.account.claims.level ?? given;
      if (level === undefined || (status !== "live" && status !== "quiet")) return;
      // It waits a moment, so that whoever awaited `connect` is listening for `unlocked`.
      globals.setTimeout(() => this.reachLevel(level), 0);
    });
  }

  #announce(unlocked: Line | undefined): void {
    if (!unlocked) return;
    this.events.emit("lines", undefined);
    this.events.emit("unlocked", unlocked);
  }
}
