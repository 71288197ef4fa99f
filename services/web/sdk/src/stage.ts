import { type Area, areaOf, type MapName } from "./area.js";
import { Clock } from "./clock.js";
import { Doings } from "./doings.js";
import { Echoes } from "./echoes.js";
import type { Emitter } from "./emitter.js";
import { Grid } from "./grid.js";
import { ANSWER_AFTER_MS, Manners, seated, WAVE } from "./manners.js";
import type { Pose } from "./pose.js";
import { type DayPart, type Line, type LineId, RENDER_DELAY_MS } from "./protocol.js";
import type { Home, ToClient, TownEvent, TownTime, TownView } from "./protocol.js";
import { Room } from "./room.js";
import type { Lines } from "./talk.js";
import { Townsfolk } from "./townsfolk.js";
import type { Events, Figure, Resident, Who } from "./types.js";

/** What was due longer ago than this, as after a sleep, is not worth saying now. */
const STALE_MS = 4_000;

/** Everything that there is to see, as the server has told it. Every `now` is local time. */
export class Stage {
  readonly clock = new Clock();
  readonly room = new Room();
  readonly echoes = new Echoes();
  readonly townsfolk = new Townsfolk();
  readonly doings = new Doings();
  /** The map that you are on. */
  area: Area;
  grid: Grid;
  you: Who;
  dozing = false;
  dayPart: DayPart = "day";
  occasions: readonly string[] = [];
  lines: Lines = new Map();
  /** The server's mark for `lines`, by which it knows that it need not send them again. */
  book: string | undefined;
  hidden: ReadonlySet<string> = new Set();
  readonly #manners = new Manners(this.townsfolk);
  /** What has arrived and waits for its moment on the server's clock. */
  #agenda: { at: number; act: (now: number, late: boolean) => void }[] = [];

  constructor(
    public town: TownView,
    you: Who,
    private readonly events: Emitter<Events>,
    private readonly mannerly = false,
  ) {
    this.you = you;
    this.area = areaOf(town, null);
    this.grid = new Grid(town.rows);
    this.setLines(town.lines, town.book);
  }

  /** Turns to another map, or another town. */
  view(town: TownView, map: MapName): void {
    if (map !== this.area.name) this.room.forgetLeavers();
    this.town = town;
    this.area = areaOf(town, map);
    this.grid = new Grid(this.area.rows);
    this.#manners.clear();
  }

  setLines(lines: readonly Line[], book?: string): void {
    this.book = book;
    this.lines = new Map(lines.map((line) => [line.id, line]));
    this.events.emit("lines", undefined);
  }

  drawn(now: number): number {
    return this.clock.at(now) - RENDER_DELAY_MS;
  }

  /** Sets the clock and the townspeople. */
  open({ clock, day_part, occasions = [], townspeople, events }: TownTime, now: number): void {
    this.clock.reset(clock, now);
    this.dayPart = day_part;
    this.#agenda = [];
    this.townsfolk.reset(townspeople);
    for (const event of events) this.#townEvent(event);
    this.#setOccasions(occasions);
  }

  /** Drops all that was timed by the old clock, which may have been another server's, or wrong. */
  restart(time: TownTime, now: number): void {
    this.room.replace([], 0);
    this.echoes.restart();
    this.doings.clear();
    this.open(time, now);
  }

  /** Sends the other collectors and the echoes away. */
  empty(): void {
    this.room.replace([], 0);
    this.echoes.set([]);
    this.#agenda = [];
  }

  who(id: string): Who | undefined {
    if (id === this.you.id) return this.you;
    const person = this.town.townspeople.find((person) => person.id === id);
    if (person) return { kind: "townsperson", id, handle: person.handle, figure: person.figure };
    const peer = this.hidden.has(id) ? undefined : this.room.find(id);
    return peer && { kind: "collector", id, handle: peer.handle, namesake: peer.namesake, figure: peer.figure };
  }

  residents({ x, y, townspeople }: Home, now: number): Resident[] {
    const behind = (id: string) => this.townsfolk.behind(id, this.clock.at(now), this.area.name, [x, y]);
    const people = this.town.townspeople.filter(({ id }) => townspeople.includes(id));
    return people.map(({ id, handle }) => ({ id, handle, ...behind(id) }));
  }

  /** A message about anyone but you. */
  apply(message: ToClient, now: number): void {
    const id = "seat" in message ? this.room.seated(message.seat)?.id : undefined;
    const later = (at: number, id: string | undefined, act: (who: Who, now: number) => void): void =>
      this.#at(at + RENDER_DELAY_MS, id, act);

    if (message.t === "moved" || message.t === "pong") this.clock.observe(message.clock, now);
    const leaver = message.t === "left" && id !== undefined ? this.who(id) : undefined;
    this.room.apply(message, this.drawn(now));

    switch (message.t) {
      case "joined":
      case "left": {
        const who = message.t === "joined" ? this.who(message.collector.id) : leaver;
        const act = (): void => void (who && !this.hidden.has(who.id) && this.events.emit(message.t, who));
        return void this.#agenda.push({ at: message.at + RENDER_DELAY_MS, act });
      }
      case "said":
        return later(message.at, id, (who, now) => this.say(who, this.lines.get(message.line), now));
      case "emoted":
        return later(message.at, id, (who, now) =>
          this.emote(who, message.emote, now, this.room.find(who.id)?.stays.seen(this.area.name, this.drawn(now))),
        );
      case "shown":
        later(message.at, id, (who, now) => this.show(who, message, now));
        // An answer would give away what a hidden collector did.
        if (id !== undefined && !this.hidden.has(id))
          this.answer(message.to, message.line, message.at + RENDER_DELAY_MS);
        return;
      case "echoes":
        return this.echoes.set(message.echoes);
      case "lines":
        return this.setLines(message.lines);
      case "day_part":
        return void this.#agenda.push({ at: message.at, act: () => (this.dayPart = message.day_part) });
      case "occasions":
        return void this.#agenda.push({ at: message.at, act: () => this.#setOccasions(message.occasions) });
      case "walk":
      case "turn":
      case "remark":
      case "indoors":
      case "outdoors":
        return this.#townEvent(message);
    }
  }

  say(who: Who, line: Line | undefined, now: number, remark = false): void {
    if (!line) return;
    this.doings.add(who.id, { speech: { line, since: now } });
    this.events.emit("said", { who, line, remark });
  }

  /** `from` is where a collector stands, for a townsperson to turn to. */
  emote(who: Who, name: string, now: number, from?: Pose): void {
    this.doings.add(who.id, { emote: { name, since: now } });
    this.events.emit("emoted", { who, emote: name });
    if (!this.mannerly || name !== WAVE || !from) return;
    const answerer = this.#manners.waved(from, this.#townspeople(now, from), now);
    this.#at(this.clock.at(now) + ANSWER_AFTER_MS, answerer, (who, now) => this.emote(who, WAVE, now));
  }

  hold(id: string | undefined, now: number): void {
    const routine = id === undefined ? id : this.townsfolk.at(id, this.clock.at(now), undefined, this.area.name);
    this.#manners.hold(id, routine, now);
  }

  show(who: Who, { card, item, to }: { card: string; item?: string | undefined; to: string }, now: number): void {
    this.doings.add(who.id, { card: { name: card, item, since: now } });
    this.events.emit("shown", { who, card, item, to: this.who(to) });
  }

  answer(id: string, line: LineId | undefined, at: number): void {
    if (line != null) this.#at(at, id, (who, now) => this.say(who, this.lines.get(line), now));
  }

  advance(now: number): void {
    const time = this.clock.at(now);
    const due = this.#agenda.filter(({ at }) => at <= time);
    this.#agenda = this.#agenda.filter(({ at }) => at > time);
    for (const { at, act } of due) act(now, time - at > STALE_MS);

    this.room.forget(this.drawn(now));
    this.#manners.advance(now, time, this.area.name, this.grid);
    this.townsfolk.forget(time);
    this.echoes.advance(now, this.room.count + 1);
    this.doings.forget(now, this.lines);
  }

  yours(pose: Pose): Figure {
    return this.#finished({ ...this.you, ...pose, dozing: this.dozing, opacity: 1 });
  }

  /** Those on your map. */
  others(now: number, you: Pose): Figure[] {
    const pixels = this.town.drawing.tile_size;
    const figures: Figure[] = [];
    for (const { peer, pose } of this.room.at(this.drawn(now), this.area.name, pixels)) {
      const { id, handle, namesake, figure, idle: dozing } = peer;
      if (!this.hidden.has(id)) figures.push({ kind: "collector", id, handle, namesake, figure, dozing, ...pose });
    }
    figures.push(...this.#townspeople(now, you));
    const echoes = this.area.name === null ? this.echoes.at(now, pixels) : [];
    for (const echo of echoes) figures.push({ kind: "echo", handle: "", dozing: false, ...echo });
    return figures.map((figure) => this.#finished(figure));
  }

  #townspeople(now: number, you: Pose): Figure[] {
    const pixels = this.town.drawing.tile_size;
    return this.town.townspeople.flatMap(({ id, handle, figure }) => {
      const pose =
        this.#manners.at(id, now, you, pixels) ?? this.townsfolk.at(id, this.clock.at(now), pixels, this.area.name);
      return pose ? [{ kind: "townsperson", id, handle, figure, dozing: false, ...pose }] : [];
    });
  }

  #finished(figure: Figure): Figure {
    return { ...(this.mannerly ? seated(figure, this.area.benches) : figure), ...this.doings.of(figure.id) };
  }

  #isHere({ id, kind }: Who, now: number): boolean {
    const map = this.area.name;
    if (kind === "collector") return this.room.find(id)?.stays.current(this.drawn(now)).map === map;
    return kind === "you" || this.#manners.has(id) || this.townsfolk.mapOf(id, this.clock.at(now)) === map;
  }

  #setOccasions(occasions: readonly string[]): void {
    if (JSON.stringify(occasions) === JSON.stringify(this.occasions)) return;
    this.events.emit("occasions", (this.occasions = occasions));
  }

  #townEvent(event: TownEvent): void {
    this.townsfolk.apply(event);
    if (event.t === "remark")
      this.#at(event.at, event.id, (who, now) => this.say(who, this.lines.get(event.line), now, true));
  }

  /** They are looked up when the moment comes, since by then they may be hidden, or on another map. */
  #at(at: number, id: string | undefined, act: (who: Who, now: number) => void): void {
    if (id === undefined) return;
    this.#agenda.push({
      at,
      act: (now, late) => {
        const who = this.who(id);
        if (who && !late && this.#isHere(who, now)) act(who, now);
      },
    });
  }
}
