import { Connection, retryDelay } from "./connection.js";
import type { Emitter } from "./emitter.js";
import { Grid, sameTile } from "./grid.js";
import { address, Errand, fetchTown, getJson, type Reason } from "./http.js";
import { type Mode, modeOf } from "./mode.js";
import { Outbox } from "./outbox.js";
import { globals, type Platform } from "./platform.js";
import type { ProfileStore } from "./profile.js";
import type { Door, Hello, Quiet, Roster, Tile, ToClient, Welcome } from "./protocol.js";
import type { Stage } from "./stage.js";
import type { Events, Options, Status } from "./types.js";
import { Walker } from "./walker.js";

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
  mode: Mode;
  room: string | undefined;
  zone: string | undefined;
  /** The door that you are behind, or will arrive at. */
  door: string | undefined;
  readonly walker: Walker;
  readonly outbox = new Outbox((message) => this.#connection.send(message));
  readonly #connection: Connection;
  readonly #quiet: Errand;
  readonly #town: Errand;
  #seat: number | undefined;
  #epoch = 0;
  #greetedAs = "";
  #townWanted = "";
  #timer: unknown;

  constructor(
    private readonly server: string,
    private readonly options: Options,
    private readonly platform: Platform,
    private readonly profile: ProfileStore,
    private readonly stage: Stage,
    private readonly events: Emitter<Events>,
  ) {
    this.mode = modeOf(options);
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
      hello: () => this.#hello(),
      message: (message) => this.#receive(message, platform.now()),
      lost: (reason, retry) => this.#lost(reason, retry),
    });
    const retryAt = (failures: number): number => platform.now() + retryDelay(failures, platform.random());
    this.#quiet = new Errand(() => this.#fetchQuiet(), retryAt);
    this.#town = new Errand(() => this.#fetchTown(), retryAt);
  }

  doorAt(tile: Tile): Door | undefined {
    return this.stage.town.doors.find(({ x, y }) => sameTile([x, y], tile));
  }

  start(): void {
    if (this.mode.plaza === "none") return this.leave("ended", "under_age");
    if (this.mode.plaza === "live") this.#connection.open();
    else {
      this.#quiet.due(-Infinity);
      this.#town.due(this.platform.now() + QUIET_LINES_EVERY_MS);
    }
    this.#timer ??= globals.setInterval(() => this.#tick(), TICK_MS);
    this.#set("connecting");
    this.#quiet.tick(this.platform.now());
  }

  leave(status: "inside" | "ended", reason?: Reason): void {
    globals.clearInterval(this.#timer);
    this.#timer = undefined;
    this.#connection.close();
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
  hidesChanged(added: boolean): void {
    if (added) this.stage.echoes.set([]);
    this.outbox.latest({ t: "hide", ids: [...this.stage.hidden] });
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
    this.advance(now);
  }

  #set(status: Status, reason?: Reason): void {
    const changed = status !== this.status || reason !== this.reason;
    this.status = status;
    this.reason = reason;
    this.walker.paused = status !== "live" && status !== "quiet";
    if (changed) this.events.emit("status", status);
  }

  async #hello(): Promise<Hello> {
    const { token, guest, lang, age, underage, communication_restricted, multiplayer_restricted } = this.options;
    const identity = token
      ? { token: typeof token === "function" ? await token() : token }
      : { guest: guest ?? this.profile.current.guest };
    this.#greetedAs = this.stage.you.figure;
    return {
      ...identity,
      ...{ lang, age, underage, communication_restricted, multiplayer_restricted },
      zone: this.zone,
      room: this.room,
      door: this.door,
      figure: this.#greetedAs,
      returning: this.#seat !== undefined || undefined,
      hidden: this.stage.hidden.size > 0 ? [...this.stage.hidden] : undefined,
    };
  }

  #lost(reason: Reason, retry: boolean): void {
    if (retry) return this.#set(this.status === "connecting" ? "connecting" : "reconnecting", reason);
    // A token can be stricter than what the host told us.
    if (reason === "under_age") this.mode = modeOf({ age: "under_13" });
    if (reason !== "multiplayer_restricted") return this.leave("ended", reason);
    this.mode = modeOf({ multiplayer_restricted: true });
    this.room = undefined;
    this.stage.empty();
    this.start();
  }

  #receive(message: ToClient, now: number): void {
    if (message.t === "welcome") return this.#welcome(message, now);
    if (message.t === "roster") return this.#roster(message, now);
    if (message.t === "correct") {
      this.#epoch = message.epoch;
      return this.walker.correct([message.x, message.y], now);
    }
    if (message.t === "refused") {
      this.outbox.answered(message.what, now);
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
    // A return is never recorded, and so says nothing of whether this collector's walks are.
    const recorded = this.#seat !== undefined || this.door || welcome.resumed ? this.mode.recorded : welcome.recorded;
    this.mode = { ...this.mode, chat: this.mode.chat && welcome.chat, recorded };
    this.zone = welcome.zone;
    this.door = undefined;
    this.outbox.settle(now);

    // The old tracks may belong to another server's clock.
    stage.room.replace([], now);
    stage.open(welcome, now);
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
    this.#seatAs(roster, now);
    if (me && overruled) this.walker.correct([me.x, me.y], now);
  }

  #seatAs({ room, seat, epoch, collectors }: Roster, now: number): void {
    this.room = room;
    this.#seat = seat;
    this.#epoch = epoch;
    const others = collectors.filter((collector) => collector.seat !== seat);
    this.stage.room.replace(others, this.stage.drawn(now));
  }

  async #fetchQuiet(): Promise<void> {
    const asked = getJson<Quiet>(address(this.server, "quiet", { zone: this.zone }), this.platform);
    const quiet = await asked.catch((error: unknown) => {
      if (this.status === "connecting") this.#set("connecting", "unreachable");
      throw error;
    });
    if (this.#timer === undefined) return;
    const now = this.platform.now();
    this.zone = quiet.zone;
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
