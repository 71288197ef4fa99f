import { Emitter } from "./emitter.js";
import { fetchTown, PlazaError, type Reason } from "./http.js";
import type { Mode } from "./mode.js";
import { defaults, type Platform } from "./platform.js";
import { type HiddenCollector, isCollectorId, ProfileStore } from "./profile.js";
import { type DayPart, type Door, type Facing, HIDDEN_MAX } from "./protocol.js";
import type { Line, LineId, Tile, TownView, Unlock } from "./protocol.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { answerCard, type Branch, lineBook, talk, type Talk, unlock } from "./talk.js";
import type { Events, Figure, Options, Status } from "./types.js";
import { figureOf, outfitOf, randomHandle } from "./wardrobe.js";

function listed(list: readonly string[], name: string, what: string): void {
  if (!list.includes(name)) throw new RangeError(`This town has no ${what} "${name}". It has: ${list.join(", ")}.`);
}

/**
 * One collector in a plaza. It connects as it is made, and reconnects until `close`.
 *
 * An action returns false when it cannot be done now: it is too soon, the mode forbids it, or there is no connection.
 * It throws a `RangeError` for a name that the town does not have.
 */
export class Plaza {
  readonly #events = new Emitter<Events>();
  readonly #platform: Platform;
  readonly #profile: ProfileStore;
  readonly #stage: Stage;
  readonly #session: Session;
  #lastTalk: LineId | undefined;

  constructor(server: string, town: TownView, options: Options = {}) {
    const platform = (this.#platform = { ...defaults, ...options.platform });
    const profile = (this.#profile = new ProfileStore(options.storage));
    const handle =
      profile.current.handle ?? profile.update((own) => (own.handle = randomHandle(town, platform.random)));
    const figure = options.figure ?? town.default_figure;
    this.#stage = new Stage(town, { kind: "you", id: "you", handle, figure }, this.#events);
    this.#stage.hidden = new Set(profile.current.hidden.map(({ id }) => id));
    this.#session = new Session(server, options, platform, profile, this.#stage, this.#events);
    this.#session.start();
  }

  /** Returns a function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void {
    return this.#events.on(name, listener);
  }

  get status(): Status {
    return this.#session.status;
  }

  /** Why it has ended, or why the last attempt to connect failed. */
  get reason(): Reason | undefined {
    return this.#session.reason;
  }

  get mode(): Readonly<Mode> {
    return this.#session.mode;
  }

  get town(): TownView {
    return this.#stage.town;
  }

  /** Pass it to a friend as their `room` option. */
  get room(): string | undefined {
    return this.#session.room;
  }

  /** The room's, not the device's. */
  get dayPart(): DayPart {
    return this.#stage.dayPart;
  }

  get you(): Figure {
    return this.#stage.yours(this.#session.walker.at(this.#platform.now(), this.town.drawing.tile_size));
  }

  /** Who is where at this instant, you first. Call it for each frame. */
  figures(): Figure[] {
    const now = this.#platform.now();
    this.#session.advance(now);
    if (this.status === "inside" || this.status === "ended") return [];
    return [this.you, ...this.#stage.others(now)];
  }

  /** Walks that way until told otherwise, as for held keys. Only the signs count; `steer(0, 0)` stops. */
  steer(dx: number, dy: number, { run = false } = {}): void {
    this.#session.walker.steer(dx, dy, run, this.#platform.now());
  }

  /** Takes the shortest path. Resolves to false if it could only get near, or if something else took over. */
  walkTo(x: number, y: number, { run = false } = {}): Promise<boolean> {
    if (!Number.isInteger(x) || !Number.isInteger(y)) throw new RangeError(`(${x}, ${y}) is not a tile.`);
    if (this.status === "inside" || this.status === "ended") return Promise.resolve(false);
    return new Promise((done) => this.#session.walker.walkTo([x, y], run, this.#platform.now(), done));
  }

  /** Stops at the end of the step under way. */
  stop(): void {
    this.#session.walker.stop();
  }

  /** Where `walkTo` will end. */
  get goal(): Tile | undefined {
    return this.#session.walker.goal;
  }

  face(facing: Facing): void {
    this.#session.walker.face(facing, this.#platform.now());
  }

  /** The lines that you may say. Empty without chat. */
  get lineBook(): Branch[] {
    return this.mode.chat ? lineBook(this.#profile.current, this.#stage.lines) : [];
  }

  /** Milliseconds until an action is allowed again. For `show`, `to` is whom it is for. */
  cooldown(action: "say" | "emote" | "show", to?: string): number {
    return this.#session.outbox.wait(action, this.#platform.now(), to);
  }

  say(id: LineId): boolean {
    const now = this.#platform.now();
    const line = this.lineBook.flatMap(({ lines }) => lines).find((line) => line.id === id);
    if (!line || this.status !== "live" || !this.#session.outbox.offer({ t: "say", line: id }, now)) return false;
    this.#stage.say(this.#stage.you, line, now);
    return true;
  }

  emote(emote: string): boolean {
    listed(this.town.emotes, emote, "emote");
    const now = this.#platform.now();
    if (this.status !== "live" || !this.#session.outbox.offer({ t: "emote", emote }, now)) return false;
    this.#stage.emote(this.#stage.you, emote, now);
    return true;
  }

  /** A townsperson always answers, as a `said` event: from the device, whenever the card may not be sent. */
  show(card: string, to: string): boolean {
    listed(this.town.cards, card, "card");
    const now = this.#platform.now();
    const target = this.figures().find(({ id, kind }) => id === to && (kind === "collector" || kind === "townsperson"));
    if (!target) return false;
    const person = this.town.townspeople.find(({ id }) => id === to);
    const sent = this.status === "live" && this.mode.chat && this.#session.outbox.offer({ t: "show", card, to }, now);
    if (!sent && !person) return false;
    this.#stage.show(this.#stage.you, card, to, now);
    if (!sent && person) {
      const answer = answerCard(person, card, this.#stage.lines, this.#platform.random);
      this.#stage.answer(to, answer?.id, this.#stage.clock.at(now));
    }
    return true;
  }

  /** You see the change at once, and the room within a second or so. */
  dress(figure: string): void {
    const sound = figureOf(this.town, outfitOf(this.town, figure));
    if (sound === this.#stage.you.figure) return;
    this.#stage.you = { ...this.#stage.you, figure: sound };
    this.#session.outbox.latest({ t: "dress", figure: sound });
  }

  /** Talks to a townsperson. Nothing is sent. */
  talk(id: string): Talk {
    const person = this.town.townspeople.find((person) => person.id === id);
    if (!person) throw new RangeError(`This town has no townsperson "${id}".`);
    const { today, random } = this.#platform;
    const said = this.#profile.update((own) => talk(own, person, this.#stage.lines, today(), random, this.#lastTalk));
    this.#lastTalk = said.lines[0]?.id;
    if (said.unlocked) this.#events.emit("lines", undefined);
    return said;
  }

  /** Tells the plaza your game's level. Returns a line if one opens; call it daily, as only one opens a day. */
  reachLevel(level: number): Line | undefined {
    const earned = (by: Unlock): boolean => "level" in by && by.level <= level;
    const line = this.#profile.update((own) => unlock(own, this.#stage.lines, this.#platform.today(), earned));
    if (line) this.#events.emit("lines", undefined);
    return line;
  }

  get hidden(): readonly HiddenCollector[] {
    return this.#profile.current.hidden;
  }

  /**
   * Removes a collector, with all that they do and their echoes. Past 1,000, the oldest hide gives way.
   * `handle` names them in `hidden` if they have left already.
   */
  hide(id: string, handle = ""): void {
    const who = this.#stage.who(id);
    if (!isCollectorId(id) || (who && who.kind !== "collector")) {
      throw new RangeError(`"${id}" is not another collector's id.`);
    }
    this.#profile.update((own) => {
      if (own.hidden.some((hidden) => hidden.id === id)) return;
      own.hidden = [...own.hidden, { id, handle: who?.handle ?? handle }].slice(-HIDDEN_MAX);
    });
    this.#syncHides();
  }

  unhide(id: string): void {
    this.#profile.update((own) => (own.hidden = own.hidden.filter((hidden) => hidden.id !== id)));
    this.#syncHides();
  }

  report(id: string, reason: string): boolean {
    listed(this.town.report_reasons, reason, "report reason");
    return this.status === "live" && this.#session.outbox.report(id, reason, this.#platform.now());
  }

  /** The public door that you stand on. */
  get door(): Door | undefined {
    return this.you.moving ? undefined : this.#session.doorAt(this.#session.walker.tile);
  }

  /** Leaves the plaza by the door that you stand on. `rejoin` steps back out of it. */
  goInside(): boolean {
    const door = this.door;
    if (!door || (this.status !== "live" && this.status !== "quiet")) return false;
    this.#session.door = door.name;
    this.#session.leave("inside");
    return true;
  }

  /** Comes back from inside, or after it has ended. */
  rejoin(): void {
    if (this.status === "inside" || this.status === "ended") this.#session.start();
  }

  /** Call it when the network or the app comes back, or when another window has changed the profile. */
  wake(): void {
    this.#profile.reload();
    this.#syncHides();
    this.#session.wake();
  }

  /** Gives up the seat and stops all timers. */
  close(): void {
    this.#session.leave("ended", "closed");
  }

  #syncHides(): void {
    const ids = this.hidden.map(({ id }) => id);
    const added = ids.some((id) => !this.#stage.hidden.has(id));
    if (!added && ids.length === this.#stage.hidden.size) return;
    this.#stage.hidden = new Set(ids);
    this.#session.hidesChanged(added);
  }
}

/** Fetches the town and joins it. Rejects with a `PlazaError` if the first try fails; later drops mend themselves. */
export async function connect(server: string, options: Options = {}): Promise<Plaza> {
  const plaza = new Plaza(server, await fetchTown(server, options), options);
  if (plaza.status === "connecting") {
    await new Promise<void>((settled) => {
      const stop = plaza.on("status", () => {
        if (plaza.status === "connecting" && !plaza.reason) return;
        stop();
        settled();
      });
    });
  }
  const { reason } = plaza;
  // Under 13 is no failure: the host still needs the handle.
  if (!reason || reason === "under_age") return plaza;
  plaza.close();
  throw new PlazaError(reason, `Could not join the plaza at ${server}: ${reason}`);
}
