import type { Account } from "./account.js";
import { Connection, type Loss, NO_WEBSOCKET, retryDelay } from "./connection.js";
import type { Emitter } from "./emitter.js";
import { Grid, sameTile } from "./grid.js";
import { address, Errand, fetchTown, getJson, type Reason } from "./http.js";
import { type Mode, modeOf } from "./mode.js";
import { Moderation } from "./moderation.js";
import { Outbox } from "./outbox.js";
import { globals, type Platform } from "./platform.js";
import { CLOSE_GOING_INSIDE } from "./protocol.js";
import type { Door, Hello, Quiet, Roster, Tile, ToClient, TokenFault, Welcome } from "./protocol.js";
import type { Stage } from "./stage.js";
import type { Events, Login, Options, Status } from "./types.js";
import { Walker } from "./walker.js";
import { randomHandle, unknownLayer } from "./wardrobe.js";

const TICK_MS = 50;
/** How long before its events run out the quiet plaza asks again. */
const QUIET_MARGIN_MS = 60_000;
const QUIET_GAP_MS_MIN = 10_000;
/** With no socket to be told on, the quiet plaza finds retired lines by asking for the town again. */
const QUIET_LINES_EVERY_MS = 45_000;
const OWN = { said: "say", emoted: "emote", shown: "show", dressed: "dress" } as const;

/** Your standing with the server: the status, the seat and epoch, and what is fetched again when it changes. */
export class Session {
  status: Status = "connecting";
  reason: Reason | undefined;
  detail: TokenFault | undefined;
  bannedUntil: Date | undefined;
  mode: Mode;
  room: string | undefined;
  zone: string | undefined;
  /** The door that you are behind, or will arrive at. */
  door: string | undefined;
  readonly walker: Walker;
  readonly moderation: Moderation;
  readonly outbox = new Outbox((message) => this.#connection.send(message));
  readonly #connection: Connection;
  readonly #quiet: Errand;
  readonly #town: Errand;
  #seat: number | undefined;
  #epoch = 0;
  #signals = "";
  #greetedAs = "";
  #townWanted = "";
  #timer: unknown;

  constructor(
    private readonly server: string,
    private readonly options: Options,
    private readonly platform: Platform,
    private readonly account: Account,
    private readonly stage: Stage,
    private readonly events: Emitter<Events>,
  ) {
    this.mode = modeOf(options);
    this.moderation = new Moderation(stage.clock, events);
    this.room = options.room;
    this.door = options.door;
    this.zone = options.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
    const door = stage.town.doors.find(({ name }) => name === options.door);
    this.walker = new Walker(new Grid(stage.town.rows), door ? [door.x, door.y] : stage.town.arrival, {
      step: ([x, y], run) => {
        stage.dozing = false;
        this.outbox.move({ t: "move", x, y, run: run || undefined, early: true, epoch: this.#epoch });
      },
      turn: (facing) => this.outbox.latest({ t: "face", facing }),
      rest: (tile) => events.emit("rested", { tile, door: this.doorAt(tile) }),
    });
    this.#connection = new Connection(address(server, "plaza").replace(/^http/i, "ws"), platform, {
      // A child who is known to be under 13 costs the game's back end no request either.
      token: ({ token, age } = account.login) =>
        age === "under_13" && typeof token === "function" ? undefined : token,
      admit: (token) => this.#admit(token),
      hello: (token) => this.#hello(token),
      message: (message) => this.#receive(message, platform.now()),
      lost: (loss) => this.#lost(loss),
    });
    const retryAt = (failures: number): number => platform.now() + retryDelay(failures, platform.random());
    this.#quiet = new Errand(() => this.#fetchQuiet(), retryAt);
    this.#town = new Errand(() => this.#fetchTown(), retryAt);
    this.#becomeAccount(options.figure);
  }

  get away(): boolean {
    return this.status === "inside" || this.status === "ended";
  }

  /** The token's figure, if it has one that the town knows. */
  get givenFigure(): string | undefined {
    const { figure } = this.account.claims;
    return figure !== undefined && unknownLayer(this.stage.town, figure) === undefined ? figure : undefined;
  }

  doorAt(tile: Tile): Door | undefined {
    return this.stage.town.doors.find(({ x, y }) => sameTile([x, y], tile));
  }

  start(status: "connecting" | "reconnecting" = "connecting"): void {
    if (modeOf(this.account.login).plaza === "live" && !this.platform.WebSocket) throw new TypeError(NO_WEBSOCKET);
    this.#timer ??= globals.setInterval(() => this.#tick(), TICK_MS);
    this.detail = this.bannedUntil = undefined;
    this.#quiet.due(Infinity);
    this.#connection.open();
    // A token that is at hand has been read by now, and may have ended the visit.
    if (this.#timer !== undefined) this.#set(this.mode.plaza === "live" ? status : "connecting");
  }

  changeLogin(login: Login): void {
    this.account.login = login;
    this.account.claims = { signals: {} };
    if (!this.away) this.start(this.status === "live" ? "reconnecting" : "connecting");
  }

  leave(status: "inside" | "ended", reason?: Reason): void {
    globals.clearInterval(this.#timer);
    this.#timer = undefined;
    // Each move went out as its step began, so the server knows the door by the time that it sees this close.
    this.#connection.close(status === "inside" ? CLOSE_GOING_INSIDE : undefined);
    this.walker.stop();
    this.stage.empty();
    this.#set(status, reason);
  }

  wake(): void {
    this.#connection.wake();
    this.#quiet.wake();
    this.#town.wake();
  }

  /** Only the server can tell whose walk an echo is, so after a new hide none plays until it has heard. */
  syncHides(): void {
    const ids = this.account.profile.current.hidden.map(({ id }) => id);
    const added = ids.some((id) => !this.stage.hidden.has(id));
    if (!added && ids.length === this.stage.hidden.size) return;
    this.stage.hidden = new Set(ids);
    if (added) this.stage.echoes.set([]);
    this.outbox.latest({ t: "hide", ids });
    this.advance(this.platform.now());
  }

  advance(now: number): void {
    this.walker.advance(now);
    this.stage.advance(now);
    if (this.status === "live") this.outbox.flush(now);
  }

  #tick(): void {
    const now = this.platform.now();
    this.#connection.tick(now);
    this.#quiet.tick(now);
    this.#town.tick(now);
    this.moderation.tick(now);
    this.advance(now);
  }

  #set(status: Status, reason?: Reason): void {
    const changed = status !== this.status || reason !== this.reason;
    this.status = status;
    this.reason = reason;
    this.walker.paused = status !== "live" && status !== "quiet";
    if (status !== "live") this.moderation.reports.dropped();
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
    this.#seat = undefined;
    this.outbox.forget();
    this.moderation.mute(undefined);
  }

  /** Reads a token before any socket is opened for it. */
  #admit(token: string | undefined): boolean {
    const { account, stage } = this;
    const before = account.key;
    account.adopt(token);
    const { figure } = this.options;
    // A figure that was put on while the first token was on its way stays on.
    const kept = before === undefined && typeof figure !== "function";
    if (account.key !== before) this.#becomeAccount(kept ? stage.you.figure : figure);
    stage.you = { ...stage.you, figure: this.givenFigure ?? stage.you.figure };
    return this.#takeMode();
  }

  /** Follows the signals. True if they allow a socket. */
  #takeMode(): boolean {
    const { signals } = this.account;
    // While the signals stand, so does what the last welcome added to them.
    if (JSON.stringify(signals) !== this.#signals) {
      this.#signals = JSON.stringify(signals);
      this.mode = modeOf(signals);
      this.stage.empty();
    }
    if (this.mode.plaza === "live") return true;
    this.#connection.close();
    this.room = undefined;
    if (this.mode.plaza === "none") this.leave("ended", "under_age");
    else {
      this.#quiet.due(-Infinity);
      this.#town.due(this.platform.now() + QUIET_LINES_EVERY_MS);
      this.#set("connecting");
      this.#quiet.tick(this.platform.now());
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
      room: this.room,
      door: this.door,
      figure: this.#greetedAs,
      returning: this.#seat !== undefined || undefined,
      hidden: this.stage.hidden.size > 0 ? [...this.stage.hidden] : undefined,
      mutual: true,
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
      this.#epoch = message.epoch;
      return this.walker.correct([message.x, message.y], now);
    }
    if (message.t === "refused") {
      this.outbox.refused(message.what, message.reason, now);
      this.stage.retract(message.what);
      return this.events.emit("refused", { what: message.what, reason: message.reason });
    }
    if (message.t === "echoes" && this.outbox.holds("hide")) return;
    if (!("seat" in message) || message.seat !== this.#seat) return this.stage.apply(message, now);

    // What you did was shown as you did it.
    if (message.t in OWN) this.outbox.answered(OWN[message.t as keyof typeof OWN], now);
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
    this.door = undefined;
    this.outbox.settle(now);

    stage.restart(welcome, now);
    stage.setLines(welcome.lines);
    this.#seatAs(welcome, now);
    if (welcome.resumed && this.status === "reconnecting") this.walker.correct([me.x, me.y], now);
    else this.walker.place([me.x, me.y], me.facing);
    this.#wantTown(welcome.town, now);
    this.#set("live");
  }

  #roster(roster: Roster, now: number): void {
    const me = roster.collectors.find(({ seat }) => seat === roster.seat);
    const overruled = roster.epoch > this.#epoch;
    const moved = roster.room !== this.room;
    if (roster.time) this.stage.restart(roster.time, now);
    this.#seatAs(roster, now);
    if (me && overruled) this.walker.correct([me.x, me.y], now);
    if (moved) this.events.emit("room", roster.room);
  }

  #seatAs({ room, seat, epoch, collectors }: Roster, now: number): void {
    this.room = room;
    this.#seat = seat;
    this.#epoch = epoch;
    this.stage.you = { ...this.stage.you, namesake: collectors.find((me) => me.seat === seat)?.namesake };
    const others = collectors.filter((collector) => collector.seat !== seat);
    this.stage.room.replace(others, this.stage.drawn(now));
  }

  async #fetchQuiet(): Promise<void> {
    const wanted = (): boolean => !this.away && this.mode.plaza === "quiet";
    if (!wanted()) return;
    const asked = getJson<Quiet>(address(this.server, "quiet", { zone: this.zone }), this.platform);
    const quiet = await asked.catch((error: unknown) => {
      if (wanted() && this.status === "connecting") this.#set("connecting", "unreachable");
      throw error;
    });
    if (!wanted()) return;
    const now = this.platform.now();
    this.zone = quiet.zone;
    this.door = undefined;
    this.stage.open(quiet, now);
    this.#quiet.due(now + Math.max(QUIET_GAP_MS_MIN, quiet.until - quiet.clock - QUIET_MARGIN_MS));
    this.#wantTown(quiet.town, now);
    this.#set("quiet");
  }

  #wantTown(version: string, now: number): void {
    this.#townWanted = version;
    if (version !== this.stage.town.version) this.#town.due(now);
    else if (this.mode.plaza === "live") this.#town.due(Infinity);
  }

  async #fetchTown(): Promise<void> {
    const town = await fetchTown(this.server, { lang: this.options.lang, platform: this.platform });
    // During an upgrade the request may reach a server that has the other town.
    if (town.version !== this.#townWanted) throw new Error("not this room's town");
    const quiet = this.mode.plaza === "quiet";
    if (quiet) {
      this.stage.setLines(town.lines);
      this.#town.due(this.platform.now() + QUIET_LINES_EVERY_MS);
    }
    if (town.version === this.stage.town.version) return;
    this.stage.town = town;
    this.walker.grid = new Grid(town.rows);
    if (quiet && !this.walker.grid.open(...this.walker.tile)) this.walker.place(town.arrival, "down");
    this.events.emit("town", town);
  }
}
