import type { OwnCard } from "./cards.js";
import type { Platform } from "./platform.js";
import type { Line } from "./protocol.js";
import type { ReportOutcome } from "./reports.js";
import type { Session } from "./session.js";
import type { Stage } from "./stage.js";
import { answerCard } from "./talk.js";

/** What you say, emote, show and report. Each is sent if it may be, and drawn without waiting for the server. */
export class Voice {
  constructor(
    private readonly session: Session,
    private readonly stage: Stage,
    private readonly platform: Platform,
  ) {}

  say(line: Line): boolean {
    const now = this.platform.now();
    if (!this.#heard || !this.session.outbox.offer({ t: "say", line: line.id }, now)) return false;
    this.stage.say(this.stage.you, line, now);
    return true;
  }

  emote(emote: string): boolean {
    const now = this.platform.now();
    if (!this.#heard || !this.session.outbox.offer({ t: "emote", emote }, now)) return false;
    this.stage.emote(this.stage.you, emote, now, this.session.footing.walker.at(now));
    return true;
  }

  show({ card, item, pass }: Pick<OwnCard, "card"> & Partial<OwnCard>, to: string): boolean {
    const { stage } = this;
    const now = this.platform.now();
    const person = stage.town.townspeople.find(({ id }) => id === to);
    const sent = this.chats && this.session.outbox.offer({ t: "show", card, to, pass }, now);
    if (!sent && !person) return false;
    stage.show(stage.you, { card, item, to }, now);
    if (!sent && person) {
      stage.answer(to, answerCard(person, card, stage.lines, this.platform.random)?.id, stage.clock.at(now));
    }
    return true;
  }

  /** True if it has left the device, and then `settle` is told what became of it. */
  report(id: string, reason: string, settle: (outcome: ReportOutcome) => void): boolean {
    const { status, outbox, moderation } = this.session;
    const now = this.platform.now();
    if (status !== "live" || !outbox.report(id, reason, now)) return false;
    moderation.reports.sent(id, now, settle);
    return true;
  }

  /** Whether a card would be sent. */
  get chats(): boolean {
    return this.#heard && this.session.mode.chat;
  }

  get #heard(): boolean {
    return this.session.status === "live" && !this.session.moderation.mutedUntil;
  }
}
