import type { Clock } from "./clock.js";
import type { Emitter } from "./emitter.js";
import type { ToClient } from "./protocol.js";
import { Reports } from "./reports.js";
import type { Events, Notice } from "./types.js";

/** What the operator has done or said, and what you have told them. */
export class Moderation {
  readonly reports = new Reports();
  namedReports = false;
  mutedUntil: Date | undefined;
  notice: Notice | undefined;
  /** A mute that is in force is told again right after `welcome`, so one that is not told by the next pong is over. */
  #muteInDoubt = false;
  #muteEndsAt = Infinity;

  constructor(
    private readonly clock: Clock,
    private readonly events: Emitter<Events>,
  ) {}

  receive(message: ToClient, now: number): void {
    if (message.t === "welcome") {
      this.namedReports = message.named_reports ?? false;
      this.#muteInDoubt = true;
    } else if (message.t === "muted") {
      this.mute(message.until ? this.clock.onDevice(message.until, now) : undefined);
      this.#muteEndsAt = now + message.until - this.clock.at(now);
    } else if (message.t === "pong" && this.#muteInDoubt) {
      this.mute(undefined);
    } else if (message.t === "notice") {
      this.events.emit("notice", (this.notice = { notice: message.notice, text: message.text }));
    } else if (message.t === "reported") {
      this.reports.taken(message.id);
    } else if (message.t === "refused" && message.what === "report") {
      this.reports.refused(message.reason);
    }
  }

  tick(now: number): void {
    this.reports.tick(now);
    if (this.mutedUntil && now >= this.#muteEndsAt) this.mute(undefined);
  }

  mute(until: Date | undefined): void {
    this.#muteInDoubt = false;
    if (!until && !this.mutedUntil) return;
    this.mutedUntil = until;
    this.events.emit("muted", { until });
  }
}
