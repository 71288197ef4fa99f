import { Clock } from "./clock.js";
import { Echoes } from "./echoes.js";
import type { Emitter } from "./emitter.js";
import type { Pose } from "./pose.js";
import { type DayPart, type Line, type LineId, RENDER_DELAY_MS } from "./protocol.js";
import type { ToClient, TownEvent, TownTime, TownView } from "./protocol.js";
import { Room } from "./room.js";
import type { Lines } from "./talk.js";
import { Townsfolk } from "./townsfolk.js";
import type { Doing, Events, Figure, Who } from "./types.js";

export const GESTURE_MS = 2_400;
/** One of the game's own cards has a name to read. */
const ITEM_MS = 5_000;
const readingMs = ({ text }: Line): number => Math.min(8_000, 2_800 + 45 * text.length);
/** What was due longer ago than this, as after a sleep, is not worth saying now. */
const STALE_MS = 4_000;

/** Everything that there is to see, as the server has told it. Every `now` is local time. */
export class Stage {
  readonly clock = new Clock();
  readonly room = new Room();
  readonly echoes = new Echoes();
  you: Who;
  dozing = false;
  dayPart: DayPart = "day";
  lines: Lines = new Map();
  hidden: ReadonlySet<string> = new Set();
  readonly #townsfolk = new Townsfolk();
  readonly #doing = new Map<string, Doing>();
  /** What has arrived and waits for its moment on the server's clock. */
  #agenda: { at: number; act: (now: number, late: boolean) => void }[] = [];

  constructor(
    public town: TownView,
    you: Who,
    private readonly events: Emitter<Events>,
  ) {
    this.you = you;
    this.setLines(town.lines);
  }

  setLines(lines: readonly Line[]): void {
    this.lines = new Map(lines.map((line) => [line.id, line]));
    this.events.emit("lines", undefined);
  }

  drawn(now: number): number {
    return this.clock.at(now) - RENDER_DELAY_MS;
  }

  /** Sets the clock and the townspeople. */
  open({ clock, day_part, townspeople, events }: TownTime, now: number): void {
    this.clock.reset(clock, now);
    this.dayPart = day_part;
    this.#agenda = [];
    this.#townsfolk.reset(townspeople);
    for (const event of events) this.#townEvent(event);
  }

  /** Drops all that was timed by the old clock, which may have been another server's, or wrong. */
  restart(time: TownTime, now: number): void {
    this.room.replace([], 0);
    this.echoes.restart();
    this.#doing.clear();
    this.open(time, now);
  }

  /** Takes down something of yours that the server turned out not to pass on. */
  retract(what: string): void {
    const doing = this.#doingOf(this.you);
    if (what === "say") delete doing.speech;
    if (what === "emote") delete doing.emote;
    if (what === "show") delete doing.card;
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
        return later(message.at, id, (who, now) => this.emote(who, message.emote, now));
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
    this.#doingOf(who).speech = { line, since: now };
    this.events.emit("said", { who, line, remark });
  }

  emote(who: Who, name: string, now: number): void {
    this.#doingOf(who).emote = { name, since: now };
    this.events.emit("emoted", { who, emote: name });
  }

  show(who: Who, { card, item, to }: { card: string; item?: string | undefined; to: string }, now: number): void {
    this.#doingOf(who).card = { name: card, item, since: now };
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
    this.#townsfolk.forget(time);
    this.echoes.advance(now, this.room.count + 1);
    for (const [id, doing] of this.#doing) {
      const { speech, emote, card } = doing;
      if (speech && (now - speech.since > readingMs(speech.line) || !this.lines.has(speech.line.id)))
        delete doing.speech;
      if (emote && now - emote.since > GESTURE_MS) delete doing.emote;
      if (card && now - card.since > (card.item === undefined ? GESTURE_MS : ITEM_MS)) delete doing.card;
      if (Object.keys(doing).length === 0) this.#doing.delete(id);
    }
  }

  yours(pose: Pose): Figure {
    return { ...this.you, ...pose, ...this.#doing.get(this.you.id), dozing: this.dozing, opacity: 1 };
  }

  others(now: number): Figure[] {
    const pixels = this.town.drawing.tile_size;
    const figures: Figure[] = [];
    for (const { peer, pose, opacity } of this.room.at(this.drawn(now), pixels)) {
      const { id, handle, namesake, figure, idle: dozing } = peer;
      if (this.hidden.has(id)) continue;
      figures.push({
        kind: "collector",
        id,
        handle,
        namesake,
        figure,
        dozing,
        opacity,
        ...pose,
        ...this.#doing.get(id),
      });
    }
    for (const { id, handle, figure } of this.town.townspeople) {
      const pose = this.#townsfolk.at(id, this.clock.at(now), pixels);
      if (pose)
        figures.push({ kind: "townsperson", id, handle, figure, dozing: false, ...pose, ...this.#doing.get(id) });
    }
    for (const echo of this.echoes.at(now, pixels)) figures.push({ kind: "echo", handle: "", dozing: false, ...echo });
    return figures;
  }

  #townEvent(event: TownEvent): void {
    this.#townsfolk.apply(event);
    if (event.t === "remark")
      this.#at(event.at, event.id, (who, now) => this.say(who, this.lines.get(event.line), now, true));
  }

  /** They are looked up when the moment comes, since they may have been hidden by then. */
  #at(at: number, id: string | undefined, act: (who: Who, now: number) => void): void {
    if (id === undefined) return;
    this.#agenda.push({
      at,
      act: (now, late) => {
        const who = this.who(id);
        if (who && !late) act(who, now);
      },
    });
  }

  #doingOf({ id }: Who): Doing {
    const doing = this.#doing.get(id) ?? {};
    this.#doing.set(id, doing);
    return doing;
  }
}
