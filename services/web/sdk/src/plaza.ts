import { Account } from "./account.js";
import { Acquaintance } from "./acquaintance.js";
import type { Area } from "./area.js";
import type { Displacement } from "./bookmark.js";
import { type CardFace, Cards, type OwnCard } from "./cards.js";
import type { Delivery } from "./deliveries.js";
import { Emitter } from "./emitter.js";
import { Hides } from "./hides.js";
import type { Reason } from "./http.js";
import { listed } from "./listed.js";
import type { Mode } from "./mode.js";
import { defaults, type Platform } from "./platform.js";
import type { HiddenCollector } from "./profile.js";
import type { DayPart, Door, Facing, Home, Line, LineId, Sign, Signals } from "./protocol.js";
import type { Tile, TokenFault, TownView } from "./protocol.js";
import type { ReportOutcome } from "./reports.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { type Branch, lineBook, signText, type Talk } from "./talk.js";
import type { Events, Figure, Login, Notice, Options, Resident, Status, Way } from "./types.js";
import { Voice } from "./voice.js";
import type { Walker } from "./walker.js";

/**
 * One collector in a plaza. It connects as it is made, and reconnects until `close`.
 *
 * An action returns false when it cannot be done now: it is too soon, the mode or a mute forbids it, or there is no connection.
 * It throws a `RangeError` for a name that the town does not have.
 */
export class Plaza {
  readonly #events = new Emitter<Events>();
  readonly #platform: Platform;
  readonly #account: Account;
  readonly #cards: Cards;
  readonly #stage: Stage;
  readonly #session: Session;
  readonly #hides: Hides;
  readonly #voice: Voice;
  readonly #acquaintance: Acquaintance;

  constructor(server: string, town: TownView, options: Options = {}) {
    const platform = (this.#platform = { ...defaults, ...options.platform });
    this.#account = new Account(options, options.storage);
    this.#cards = new Cards(options.cards);
    const you = { kind: "you", id: "you", handle: "", figure: town.default_figure } as const;
    this.#stage = new Stage(town, you, this.#events, options.manners);
    this.#session = new Session(server, options, platform, this.#account, this.#stage, this.#events);
    this.#voice = new Voice(this.#session, this.#stage, platform, this.#cards, this.#events, () => this.lineBook);
    this.#hides = new Hides(this.#account, this.#stage, this.#session.outbox, () =>
      this.#session.advance(platform.now()),
    );
    this.#acquaintance = new Acquaintance(this.#account, this.#stage, platform, this.#events);
    this.#acquaintance.followLevel(options.level);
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

  /** When `reason` is `bad_identity`: what was wrong with the token. */
  get detail(): TokenFault | undefined {
    return this.#session.detail;
  }

  /** When `reason` is `banned`. */
  get bannedUntil(): Date | undefined {
    return this.#session.bannedUntil;
  }

  /** On the device's clock. While it is set, nothing that you say, emote or show is sent. */
  get mutedUntil(): Date | undefined {
    return this.#session.moderation.mutedUntil;
  }

  /** The operator's latest. */
  get notice(): Notice | undefined {
    return this.#session.moderation.notice;
  }

  /** Whether a report names both collectors. Tell the player before they send one. */
  get namedReports(): boolean {
    return this.#session.moderation.namedReports;
  }

  /** A digest of the token's `sub`, under which to keep things on the device. Undefined for a guest. */
  get account(): string | undefined {
    return this.#account.key;
  }

  /** The strictest of the options' and the latest token's. */
  get signals(): Signals {
    return this.#account.signals;
  }

  get mode(): Readonly<Mode> {
    return this.#session.mode;
  }

  get town(): TownView {
    return this.#stage.town;
  }

  /** Pass it to a friend as their `room` option. */
  get room(): string | undefined {
    return this.#session.seat.room;
  }

  /** What you asked for and did not get, when you last came in. */
  get displaced(): Displacement | undefined {
    return this.#session.seat.displaced;
  }

  /** Milliseconds until the next try, while it waits for one. `wake` tries now. */
  get retryIn(): number | undefined {
    return this.#session.retryIn;
  }

  /** The room's, not the device's. */
  get dayPart(): DayPart {
    return this.#stage.dayPart;
  }

  /** The names of those in force. */
  get occasions(): readonly string[] {
    return this.#stage.occasions;
  }

  /** The room's, once you are in. */
  get zone(): string | undefined {
    return this.#session.zone;
  }

  /** The room's clock, which may differ from the device's. */
  get time(): Date {
    return new Date(this.#stage.clock.at(this.#platform.now()));
  }

  /** The one that you are on. */
  get map(): Area {
    return this.#stage.area;
  }

  get you(): Figure {
    return this.#stage.yours(this.#walker.at(this.#platform.now(), this.town.drawing.tile_size));
  }

  /** Who is where on your map at this instant, you first. Call it for each frame. */
  figures(): Figure[] {
    const now = this.#platform.now();
    this.#session.advance(now);
    if (this.#session.away) return [];
    const { you } = this;
    return [you, ...this.#stage.others(now, you)];
  }

  /** Walks that way until told otherwise, as for held keys. Only the signs count; `steer(0, 0)` stops. */
  steer(dx: number, dy: number, { run = false } = {}): void {
    this.#walker.steer(dx, dy, run, this.#platform.now());
  }

  /** The shortest path, through doors to another `map`. False if it could only get near, or something took over. */
  walkTo(x: number, y: number, { run = false, map = this.map.name }: Way = {}): Promise<boolean> {
    if (!Number.isInteger(x) || !Number.isInteger(y)) throw new RangeError(`(${x}, ${y}) is not a tile.`);
    if (map !== null && map !== this.map.name) listed(this.town.maps?.map(({ name }) => name) ?? [], map, "map");
    return this.#session.away ? Promise.resolve(false) : this.#session.footing.walkTo(map, [x, y], run);
  }

  /** Stops at the end of the step under way. */
  stop(): void {
    this.#walker.stop();
  }

  /** Where `walkTo` will end. */
  get goal(): Tile | undefined {
    return this.#walker.goal;
  }

  face(facing: Facing): void {
    this.#walker.face(facing, this.#platform.now());
  }

  /** The lines that you may say. Empty without chat. */
  get lineBook(): Branch[] {
    return this.mode.chat ? lineBook(this.#account.profile.current, this.#stage.lines) : [];
  }

  /** Milliseconds until an action is allowed again. For `show`, `to` is whom it is for. */
  cooldown(action: "say" | "emote" | "show", to?: string): number {
    return this.#session.outbox.wait(action, this.#platform.now(), to);
  }

  /** Waits its turn, and is drawn once the server has relayed it. So are `sendEmote` and `sendCard`. */
  sendLine(id: LineId): Promise<Delivery> {
    return this.#voice.sendLine(id);
  }

  sendEmote(emote: string): Promise<Delivery> {
    return this.#voice.sendEmote(emote);
  }

  /** One of `town.cards`, or one of `ownCards` with a fresh pass. */
  sendCard(card: string | OwnCard, to: string): Promise<Delivery> {
    return this.#voice.sendCard(card, to);
  }

  /** Goes now or not at all, and is drawn without waiting for the server. So are `emote` and `show`. */
  say(id: LineId): boolean {
    return this.#voice.say(id);
  }

  emote(emote: string): boolean {
    return this.#voice.emote(emote);
  }

  /** A townsperson always answers, as a `said` event: from the device, whenever the card may not be sent. */
  show(card: string, to: string, { item, pass }: Partial<Omit<OwnCard, "card">> = {}): boolean {
    return this.#voice.show({ card, item, pass }, to);
  }

  /** Like `show`, with a fresh pass if the card is to be sent. False if no pass can be had. */
  showOwn(own: OwnCard, to: string): Promise<boolean> {
    return this.#voice.showOwn(own, to);
  }

  /** The player's cards, less any of a kind that the town does not have. It rejects if your game fails to list them. */
  ownCards(): Promise<OwnCard[]> {
    return this.#cards.list(this.town.cards);
  }

  /** What to show for an `item`. With undefined, show its kind alone. */
  describe(item: string): Promise<CardFace | undefined> {
    return this.#cards.describe(item);
  }

  /** False while the token gives the figure, and `dress` then does nothing. */
  get mayDress(): boolean {
    return this.#session.givenFigure === undefined;
  }

  /** You see the change at once, and the room within a second or so. */
  dress(figure: string): void {
    this.#voice.dress(figure);
  }

  /** Talks to a townsperson. Nothing is sent. */
  talk(id: string): Talk {
    const person = this.town.townspeople.find((person) => person.id === id);
    if (!person) throw new RangeError(`This town has no townsperson "${id}".`);
    return this.#acquaintance.talk(person);
  }

  /** Keeps a townsperson standing and facing you, on this device. With no id, they catch up with their day on foot. */
  hold(id?: string): void {
    this.#stage.hold(id, this.#platform.now());
  }

  /** What one of `map.signs` says now. */
  read(sign: Sign): Line[] {
    return signText(sign, this.occasions, this.#stage.lines);
  }

  /** Whose door one of `map.homes` is. */
  residents(home: Home): Resident[] {
    return this.#stage.residents(home, this.#platform.now());
  }

  /** Tells the plaza your game's level. Returns a line if one opens; call it daily, as only one opens a day. */
  reachLevel(level: number): Line | undefined {
    return this.#acquaintance.reachLevel(level);
  }

  get hidden(): readonly HiddenCollector[] {
    return this.#account.profile.current.hidden;
  }

  /**
   * Removes a collector, with all that they do and their echoes, and you from their view. Past 1,000, the oldest hide
   * gives way. `handle` and `namesake` name them in `hidden` if they have left already.
   */
  hide(id: string, handle = "", namesake?: number): void {
    this.#hides.add(id, handle, namesake);
  }

  unhide(id: string): void {
    this.#hides.remove(id);
  }

  /** True once it has left the device, which is not to say that it arrived. `sendReport` tells that. */
  report(id: string, reason: string): boolean {
    return this.#voice.report(id, reason);
  }

  /** Resolves to `sent` once the server has taken the report, or else to why it has not. */
  sendReport(id: string, reason: string): Promise<ReportOutcome> {
    return this.#voice.sendReport(id, reason);
  }

  /** The public door that you stand on. */
  get door(): Door | undefined {
    return this.#session.footing.door(this.#platform.now());
  }

  /** Whether you stand on a door and may use it, which is not so while connecting. */
  get mayEnter(): boolean {
    return this.door !== undefined && (this.status === "live" || this.status === "quiet");
  }

  /** Goes through the door that you stand on, to the map behind it. Resolves to whether you are through. */
  enter(): Promise<boolean> {
    return this.#session.footing.enter();
  }

  /** Leaves the town by the door that you stand on. Your seat is kept for ten minutes, and `rejoin` steps back out. */
  goInside(): boolean {
    if (!this.mayEnter) return false;
    this.#session.seat.door = this.door?.name;
    this.#session.leave("inside");
    return true;
  }

  /** Comes back from inside, or after it has ended. */
  rejoin(): void {
    if (this.#session.away) this.#session.start();
  }

  /** Replaces the token and all four signals, and reconnects at once. Inside or ended, it holds from `rejoin`. */
  changeLogin(login: Login): void {
    this.#session.changeLogin(login);
  }

  /** Call it when the network or the app comes back, or when another window has changed the profile. */
  wake(): void {
    this.#account.profile.reload();
    this.#hides.sync();
    this.#session.wake();
  }

  /** For `pagehide`: leaves with the seat held, for `wake` or for the next page with the same `tabStorage`. */
  suspend(): void {
    this.#session.suspend();
  }

  /** Gives up the seat and stops all timers. */
  close(): void {
    this.#session.leave("ended", "closed");
  }

  get #walker(): Walker {
    return this.#session.footing.walker;
  }
}
