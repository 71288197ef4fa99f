import type { Account } from "./account.js";
import { Connection, type Loss, NO_WEBSOCKET } from "./connection.js";
import { Deliveries } from "./deliveries.js";
import { Downloads } from "./downloads.js";
import type { Emitter } from "./emitter.js";
import { Footing } from "./footing.js";
import { address, type Reason } from "./http.js";
import { type Mode, modeOf, strictest } from "./mode.js";
import { Moderation } from "./moderation.js";
import { Outbox } from "./outbox.js";
import { globals, type Platform } from "./platform.js";
import { CLOSE_COMING_BACK, CLOSE_GOING_INSIDE } from "./protocol.js";
import type { Hello, Quiet, Roster, Signals, ToClient, TokenFault, TownView, Welcome } from "./protocol.js";
import { Seat } from "./seat.js";
import type { Stage } from "./stage.js";
import type { Events, Login, Options, Status } from "./types.js";
import { randomHandle, unknownLayer } from "./wardrobe.js";

const TICK_MS = 50;
const OWN = { said: "say", emoted: "emote", shown: "show", dressed: "dress" } as const;

/** Your standing with the server: the status, the mode and the seat. It hands each message to its owner. */
export class Session {
  status: Status = "connecting";
  reason: Reason | undefined;
  detail: TokenFault | undefined;
  bannedUntil: Date | undefined;
  mode: Mode;
  zone: string | undefined;
  readonly seat: Seat;
  readonly footing: Footing;
  readonly moderation: Moderation;
  readonly outbox = new Outbox((message) => this.#connection.send(message));
  readonly deliveries = new Deliveries(this.outbox);
  readonly #connection: Connection;
  readonly #downloads: Downloads;
  #suspended = false;
  #toldRetryAt = Infinity;
  #signals: Signals | undefined;
  #greetedAs = "";
  #timer: unknown;

  constructor(
    server: string,
    private readonly options: Options,
    private readonly platform: Platform,
    private readonly account: Account,
    private readonly stage: Stage,
    private readonly events: Emitter<Events>,
  ) {
    this.mode = modeOf(options);
    this.moderation = new Moderation(stage.clock, events);
    this.seat = new Seat(options, Date.now());
    this.zone = options.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
    this.footing = new Footing(options, stage, this.outbox, events, () => platform.now());
    this.#connection = new Connection(address(server, "plaza").replace(/^http/i, "ws"), platform, {
      // A child who is known to be under 13 costs the game's back end no request either.
      token: ({ token, age } = account.login) =>
        age === "under_13" && typeof token === "function" ? undefined : token,
      admit: (token) => this.#admit(token),
      hello: (token) => this.#hello(token),
      message: (message) => this.#receive(message, platform.now()),
      lost: (loss) => this.#lost(loss),
    });
    this.#downloads = new Downloads(server, options, platform, {
      zone: () => this.zone,
      isQuiet: () => this.mode.plaza === "quiet",
      quiet: (quiet) => this.#takeQuiet(quiet, platform.now()),
      town: (town) => this.#takeTown(town),
    });
    this.#becomeAccount(options.figure);
  }

  get away(): boolean {
    return this.status === "inside" || this.status === "ended";
  }

  get retryIn(): number | undefined {
    return this.#retryAt < Infinity ? Math.max(0, this.#retryAt - this.platform.now()) : undefined;
  }

  /** The token's figure, if it has one that the town knows. */
  get givenFigure(): string | undefined {
    const { figure } = this.account.claims;
    return figure !== undefined && unknownLayer(this.stage.town, figure) === undefined ? figure : undefined;
  }

  start(status: "connecting" | "reconnecting" = "connecting"): void {
    if (modeOf(this.account.login).plaza === "live" && !this.platform.WebSocket) throw new TypeError(NO_WEBSOCKET);
    this.#timer ??= globals.setInterval(() => this.#tick(), TICK_MS);
    this.detail = this.bannedUntil = undefined;
    this.#downloads.stopQuiet();
    this.#connection.open();
    // A token that is at hand has been read by now, and may have ended the visit.
    if (this.#timer !== undefined) this.#set(this.mode.plaza === "live" ? status : "connecting");
  }

  changeLogin(login: Login): void {
    this.account.login = login;
    this.account.claims = { signals: {} };
    if (this.away) return;
    // What it forbids holds from now, and what it allows only once its token has been read.
    this.#follow(strictest(this.#signals ?? {}, this.account.signals));
    this.start(this.status === "live" ? "reconnecting" : "connecting");
  }

  leave(status: "inside" | "ended", reason?: Reason): void {
    // Each move went out as its step began, so the server knows the door by the time that it sees this close.
    this.#stop(status === "inside" ? CLOSE_GOING_INSIDE : undefined);
    this.stage.empty();
    this.#set(status, reason);
  }

  suspend(): void {
    if (this.status !== "ended") this.seat.keep(this.footing.spot, this.account.key, Date.now());
    this.#suspended = true;
    if (this.away || this.mode.plaza !== "live") return;
    this.#stop(CLOSE_COMING_BACK);
    this.#set(this.status === "live" ? "reconnecting" : this.status);
  }

  wake(): void {
    if (this.#suspended) this.seat.unkeep();
    this.#suspended = false;
    if (this.#timer === undefined && !this.away)
      this.start(this.status === "connecting" ? "connecting" : "reconnecting");
    this.#connection.wake();
    this.#downloads.wake();
  }

  advance(now: number): void {
    this.footing.advance(now);
    this.stage.advance(now);
    if (this.status === "live") this.outbox.flush(now);
    this.deliveries.advance(now);
  }

  get #retryAt(): number {
    const waiting = this.status === "connecting" || this.status === "reconnecting";
    return waiting ? Math.min(this.#connection.retryAt, this.#downloads.retryAt) : Infinity;
  }

  #stop(code: number | undefined): void {
    globals.clearInterval(this.#timer);
    this.#timer = undefined;
    this.#connection.close(code);
    this.footing.walker.stop();
  }

  #tick(): void {
    const now = this.platform.now();
    this.#connection.tick(now);
    this.#downloads.tick(now);
    this.moderation.tick(now);
    this.advance(now);
    if (this.#toldRetryAt === this.#retryAt) return;
    this.#toldRetryAt = this.#retryAt;
    this.events.emit("retry", this.retryIn);
  }

  #set(status: Status, reason?: Reason): void {
    const changed = status !== this.status || reason !== this.reason;
    this.status = status;
    this.reason = reason;
    this.footing.follow(status);
    if (status !== "live") {
      this.moderation.reports.dropped();
      this.deliveries.dropped(this.platform.now());
    }
    if (changed) this.events.emit("status", status);
  }

  /** Starts afresh as whoever the account now is. */
  #becomeAccount(look: Options["figure"]): void {
    const { account, stage } = this;
    const made = (): string => randomHandle(stage.town, this.platform.random);
    const handle = account.profile.current.handle ?? account.profile.update((own) => (own.handle ??= made()));
    const figure = typeof look === "function" ? look(account.key) : look;
    stage.you = { kind: "you", id: "you", handle, figure: figure ?? stage.town.default_figure };
    stage.hidden = new Set(account.profile.current.hidden.map(({ id }) => id));
    stage.empty();
    this.seat.number = undefined;
    this.outbox.forget();
    this.moderation.mute(undefined);
  }

  /** Reads a token before any socket is opened for it. */
  #admit(token: string | undefined): boolean {
    const { account, stage } = this;
    const before = account.key;
    account.adopt(token);
    this.seat.claimFor(account.key);
    const { figure } = this.options;
    // A figure that was put on while the first token was on its way stays on.
    const kept = before === undefined && typeof figure !== "function";
    if (account.key !== before) this.#becomeAccount(kept ? stage.you.figure : figure);
    stage.you = { ...stage.you, figure: this.givenFigure ?? stage.you.figure };
    return this.#takeMode();
  }

  #follow(signals: Signals): void {
    // While the signals stand, so does what the last welcome added to them.
    if (JSON.stringify(signals) === JSON.stringify(this.#signals)) return;
    this.#signals = signals;
    this.mode = modeOf(signals);
    this.stage.empty();
  }

  /** Follows the signals. True if they allow a socket. */
  #takeMode(): boolean {
    this.#follow(this.account.signals);
    if (this.mode.plaza === "live") return true;
    this.#connection.close();
    this.seat.giveUp();
    if (this.mode.plaza === "none") this.leave("ended", "under_age");
    else {
      this.#set("connecting");
      if (!this.away) this.#downloads.startQuiet(this.platform.now());
    }
    return false;
  }

  #hello(token: string | undefined): Hello {
    const { guest, lang } = this.options;
    const { age, underage, communication_restricted, multiplayer_restricted } = this.account.login;
    this.#greetedAs = this.stage.you.figure;
    return {
      ...(token === undefined ? { guest: guest ?? this.account.profile.current.guest } : { token }),
      ...{ lang, age, underage, communication_restricted, multiplayer_restricted },
      zone: this.zone,
      ...this.seat.wish,
      figure: this.#greetedAs,
      hidden: this.stage.hidden.size > 0 ? [...this.stage.hidden] : undefined,
      mutual: true,
      book: this.stage.book,
      can: this.options.maps ? ["maps"] : undefined,
    };
  }

  #lost({ reason, retry, detail, until }: Loss): void {
    const { signals } = this.account.claims;
    // The server may know better than the token could tell us.
    if (reason === "under_age") signals.age = "under_13";
    if (reason === "multiplayer_restricted") signals.multiplayer_restricted = true;
    // The quiet plaza needs no token, so it does not wait for a back end that is down.
    if (reason !== "token_refused" && modeOf(this.account.signals).plaza !== "live") return void this.#takeMode();
    if (retry) return this.#set(this.status === "connecting" ? "connecting" : "reconnecting", reason);
    this.detail = detail;
    this.bannedUntil = until ? this.stage.clock.onDevice(until, this.platform.now()) : undefined;
    this.leave("ended", reason);
  }

  #receive(message: ToClient, now: number): void {
    this.moderation.receive(message, now);
    if (message.t === "welcome") return this.#welcome(message, now);
    if (message.t === "roster") return this.#roster(message, now);
    if (message.t === "correct") {
      this.footing.epoch = message.epoch;
      return this.footing.overrule([message.x, message.y], now);
    }
    if (message.t === "refused") {
      this.outbox.refused(message.what, message.reason, now);
      this.footing.refused(message.what);
      const undrawn = this.deliveries.refused(message.what, message.reason, now);
      if (!undrawn) this.stage.doings.retract(this.stage.you.id, message.what);
      return this.events.emit("refused", { what: message.what, reason: message.reason });
    }
    if (message.t === "echoes" && this.outbox.holds("hide")) return;
    if (!("seat" in message) || message.seat !== this.seat.number) return this.stage.apply(message, now);

    if (message.t === "entered") {
      this.footing.epoch = message.epoch ?? this.footing.epoch;
      return this.footing.place(message);
    }
    if (message.t in OWN) this.outbox.answered(OWN[message.t as keyof typeof OWN], now);
    this.deliveries.echoed(message, now);
    if (message.t === "idle") this.stage.dozing = message.idle;
    if (message.t === "shown") this.stage.answer(message.to, message.line, message.at);
  }

  #welcome(welcome: Welcome, now: number): void {
    const { stage } = this;
    const me = welcome.collectors.find(({ seat }) => seat === welcome.seat);
    if (!me) return;
    const redressed = stage.you.figure !== this.#greetedAs;
    stage.you = { kind: "you", id: me.id, handle: me.handle, figure: redressed ? stage.you.figure : me.figure };
    stage.dozing = me.idle;
    this.mode = { ...this.mode, chat: this.mode.chat && welcome.chat, recorded: welcome.recorded };
    this.zone = welcome.zone;
    if (welcome.renamed) this.seat.rename(welcome.room);
    this.seat.welcomed({ ...me, room: welcome.room, map: me.map ?? null }, welcome.resumed, this.footing.spot);
    this.outbox.settle(now);

    stage.restart(welcome, now);
    if (!welcome.book || welcome.lines.length > 0) stage.setLines(welcome.lines, welcome.book);
    this.#seatAs(welcome, now);
    if (welcome.resumed && this.status === "reconnecting") this.footing.correct(me, now);
    else this.footing.place(me);
    this.#downloads.wantTown(welcome.town, stage.town, now);
    this.#set("live");
    if (this.seat.displaced) this.events.emit("displaced", this.seat.displaced);
  }

  #roster(roster: Roster, now: number): void {
    const me = roster.collectors.find(({ seat }) => seat === roster.seat);
    const overruled = roster.epoch > this.footing.epoch || (me?.map ?? null) !== this.stage.area.name;
    const moved = roster.room !== this.seat.room;
    // Another room on the same epoch is a merge, and everybody has come along.
    const merged = roster.epoch === this.footing.epoch;
    if (roster.time) this.stage.restart(roster.time, now);
    this.#seatAs(roster, now);
    if (me && overruled) this.footing.correct(me, now);
    if (!moved) return;
    this.events.emit("room", roster.room);
    if (!merged) this.events.emit("displaced", (this.seat.displaced = "room"));
  }

  #seatAs({ room, seat, epoch, collectors }: Roster, now: number): void {
    this.seat.room = room;
    this.seat.number = seat;
    this.footing.epoch = epoch;
    this.stage.you = { ...this.stage.you, namesake: collectors.find((me) => me.seat === seat)?.namesake };
    const others = collectors.filter((collector) => collector.seat !== seat);
    this.stage.room.replace(others, this.stage.drawn(now), this.stage.area.name);
  }

  #takeQuiet(quiet: Quiet | undefined, now: number): void {
    if (this.away) return;
    if (!quiet) return void (this.status === "connecting" && this.#set("connecting", "unreachable"));
    this.zone = quiet.zone;
    this.seat.door = undefined;
    this.stage.open(quiet, now);
    this.#downloads.wantTown(quiet.town, this.stage.town, now);
    this.#set("quiet");
  }

  #takeTown(town: TownView): void {
    const { stage, footing } = this;
    const quiet = this.mode.plaza === "quiet";
    if (quiet) stage.setLines(town.lines, town.book);
    if (town.version === stage.town.version) return;
    stage.view(town, stage.area.name);
    footing.walker.grid = stage.grid;
    const [x, y] = town.arrival;
    if (quiet && !stage.grid.open(...footing.walker.tile)) footing.place({ x, y, facing: "down" });
    this.events.emit("town", town);
  }
}
