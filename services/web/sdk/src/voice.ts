import type { Cards, OwnCard } from "./cards.js";
import type { Delivery, Parcel } from "./deliveries.js";
import type { Emitter } from "./emitter.js";
import { listed } from "./listed.js";
import type { Platform } from "./platform.js";
import type { Line, LineId } from "./protocol.js";
import type { ReportOutcome } from "./reports.js";
import type { Session } from "./session.js";
import type { Stage } from "./stage.js";
import { answerCard, type Branch } from "./talk.js";
import type { Events } from "./types.js";
import { figureOf, outfitOf, unknownLayer } from "./wardrobe.js";

type Card = Pick<OwnCard, "card"> & Partial<OwnCard>;

/** What you say, emote, show, wear and report. A `send` is drawn when the server relays it, and the others at once. */
export class Voice {
  constructor(
    private readonly session: Session,
    private readonly stage: Stage,
    private readonly platform: Platform,
    private readonly cards: Cards,
    private readonly events: Emitter<Events>,
    private readonly book: () => Branch[],
  ) {}

  say(id: LineId): boolean {
    const now = this.platform.now();
    const line = this.#line(id);
    if (!line || this.#unheard || !this.session.outbox.offer({ t: "say", line: id }, now)) return false;
    this.stage.say(this.stage.you, line, now);
    return true;
  }

  sendLine(id: LineId): Promise<Delivery> {
    return this.#send({
      deed: { t: "say", line: id },
      obstacle: () => this.#unchatty ?? (this.#line(id) ? undefined : "unknown"),
      settle: (outcome, now) => outcome === "sent" && this.stage.say(this.stage.you, this.#line(id), now),
    });
  }

  emote(emote: string): boolean {
    listed(this.stage.town.emotes, emote, "emote");
    const now = this.platform.now();
    if (this.#unheard || !this.session.outbox.offer({ t: "emote", emote }, now)) return false;
    this.#drawEmote(emote, now);
    return true;
  }

  sendEmote(emote: string): Promise<Delivery> {
    listed(this.stage.town.emotes, emote, "emote");
    return this.#send({
      deed: { t: "emote", emote },
      obstacle: () => this.#unheard,
      settle: (outcome, now) => outcome === "sent" && this.#drawEmote(emote, now),
    });
  }

  show({ card, item, pass }: Card, to: string): boolean {
    listed(this.stage.town.cards, card, "card");
    const now = this.platform.now();
    this.session.advance(now);
    if (!this.#isHere(to, now)) return false;
    const sent = !this.#unchatty && this.session.outbox.offer({ t: "show", card, to, pass }, now);
    if (!sent && !this.#townsperson(to)) return false;
    this.#drawCard({ card, item }, to, sent, now);
    return true;
  }

  async showOwn(own: OwnCard, to: string): Promise<boolean> {
    if (this.#unchatty) return this.show({ ...own, pass: undefined }, to);
    const pass = await this.cards.pass(own);
    return !!pass && this.show({ ...own, pass }, to);
  }

  sendCard(pick: string | OwnCard, to: string): Promise<Delivery> {
    const shown: Card = typeof pick === "string" ? { card: pick } : pick;
    listed(this.stage.town.cards, shown.card, "card");
    const send = (pass?: string): Promise<Delivery> =>
      this.#send({
        deed: { t: "show", card: shown.card, to, pass },
        obstacle: (now) => this.#cardObstacle(to, now),
        settle: (outcome, now) => {
          if (outcome === "sent" || outcome === "answered") this.#drawCard(shown, to, outcome === "sent", now);
        },
      });
    if (typeof pick === "string" || this.#cardObstacle(to, this.platform.now())) return send();
    return this.cards.pass(pick).then((pass) => (pass ? send(pass) : "no_pass"));
  }

  dress(figure: string): void {
    const { stage, session } = this;
    const unknown = unknownLayer(stage.town, figure);
    if (unknown !== undefined) throw new RangeError(`This town has no piece "${unknown}". See town.pieces.`);
    const sound = figureOf(stage.town, outfitOf(stage.town, figure));
    if (sound === stage.you.figure || session.givenFigure !== undefined) return;
    stage.you = { ...stage.you, figure: sound };
    session.outbox.latest({ t: "dress", figure: sound });
  }

  /** True if it has left the device, and then `settle` is told what became of it. */
  report(id: string, reason: string, settle?: (outcome: ReportOutcome) => void): boolean {
    listed(this.stage.town.report_reasons, reason, "report reason");
    const { status, outbox, moderation } = this.session;
    const now = this.platform.now();
    if (status !== "live" || !outbox.report(id, reason, now)) return false;
    moderation.reports.sent(id, now, (outcome) => {
      settle?.(outcome);
      this.events.emit("reported", { id, reason, outcome });
    });
    return true;
  }

  sendReport(id: string, reason: string): Promise<ReportOutcome> {
    listed(this.stage.town.report_reasons, reason, "report reason");
    return new Promise((settle) => {
      if (!this.report(id, reason, settle)) settle(this.session.status === "live" ? "too_fast" : "unreachable");
    });
  }

  #send(parcel: Parcel): Promise<Delivery> {
    return new Promise((done) => {
      const settle: Parcel["settle"] = (outcome, now) => {
        parcel.settle(outcome, now);
        done(outcome);
      };
      this.session.deliveries.add({ ...parcel, settle }, this.platform.now());
    });
  }

  #cardObstacle(to: string, now: number): Delivery | undefined {
    if (this.session.away) return "unreachable";
    const here = this.#isHere(to, now);
    const obstacle = this.#unchatty ?? (this.session.outbox.shownLately(to, now) ? "too_fast" : undefined);
    if (here && obstacle && this.#townsperson(to)) return "answered";
    return obstacle ?? (here ? undefined : "unknown");
  }

  #drawEmote(emote: string, now: number): void {
    this.stage.emote(this.stage.you, emote, now, this.session.footing.walker.at(now));
  }

  /** The answer to a card that was sent is the server's to pick. */
  #drawCard({ card, item }: Card, to: string, sent: boolean, now: number): void {
    const { stage } = this;
    const person = this.#townsperson(to);
    stage.show(stage.you, { card, item, to }, now);
    if (sent || !person) return;
    stage.answer(to, answerCard(person, card, stage.lines, this.platform.random)?.id, stage.clock.at(now));
  }

  #line(id: LineId): Line | undefined {
    const lines = this.book().flatMap(({ lines }) => lines);
    return lines.find((line) => line.id === id);
  }

  #townsperson(id: string) {
    return this.stage.town.townspeople.find((person) => person.id === id);
  }

  #isHere(to: string, now: number): boolean {
    const others = this.session.away ? [] : this.stage.others(now, this.session.footing.walker.at(now));
    return others.some(({ id, kind }) => id === to && kind !== "echo");
  }

  /** Why an emote would not be sent. */
  get #unheard(): Delivery | undefined {
    const { status, mode, moderation } = this.session;
    if (mode.plaza !== "live" || moderation.mutedUntil) return "not_allowed";
    return status === "live" ? undefined : "unreachable";
  }

  /** Why a line or a card would not be sent. */
  get #unchatty(): Delivery | undefined {
    return this.session.mode.chat ? this.#unheard : "not_allowed";
  }
}
