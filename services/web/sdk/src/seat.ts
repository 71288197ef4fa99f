import { type Bookmark, type Displacement, displacement, keepBookmark, type Place, takeBookmark } from "./bookmark.js";
import type { Hello } from "./protocol.js";
import type { Options } from "./types.js";

type Spot = Omit<Place, "room">;

/** The seat that you have or will ask for, through reconnections and reloads. */
export class Seat {
  room: string | undefined;
  number: number | undefined;
  /** The door that you are behind, or will arrive at. */
  door: string | undefined;
  /** Of the latest welcome or change of room. */
  displaced: Displacement | undefined;
  /** Each of these holds until the first welcome. */
  #bookmark: Bookmark | undefined;
  #invitation: string | undefined;

  constructor(
    private readonly options: Options,
    date: number,
  ) {
    this.#bookmark = takeBookmark(options.tabStorage, options.room, date);
    this.#invitation = options.room;
    this.room = this.#bookmark?.room ?? options.room;
    this.door = this.#bookmark?.door ?? options.door;
  }

  /** Only a token tells whose page this is, and one account does not come back to another's place. */
  claimFor(account: string | undefined): void {
    if (!this.#bookmark || this.#bookmark.account === account) return;
    this.#bookmark = undefined;
    this.room = this.options.room;
    this.door = this.options.door;
  }

  get wish(): Pick<Hello, "room" | "door" | "returning"> {
    const returning = this.number !== undefined || this.#bookmark !== undefined;
    return { room: this.room, door: this.door, returning: returning || undefined };
  }

  /** The room that was asked for has merged into this one, so nothing is lost by being here. */
  rename(room: string): void {
    this.room = room;
    this.#invitation &&= room;
    this.#bookmark &&= { ...this.#bookmark, room };
  }

  /** Call it before `room` and `number` are replaced. `stood` is where the device has you. */
  welcomed(place: Place, resumed: boolean, stood: Spot): void {
    const was = this.#place(stood);
    const turnedAway = this.#invitation && this.#invitation !== place.room;
    this.displaced = was ? displacement(was, place, resumed) : turnedAway ? "invitation" : undefined;
    this.#bookmark = this.#invitation = this.door = undefined;
  }

  /** For the next page in this tab. */
  keep(stood: Spot, account: string | undefined, date: number): void {
    const place = this.#place(stood);
    const bookmark = place && { account, ...place, door: this.door, invitation: this.options.room };
    keepBookmark(this.options.tabStorage, bookmark, date);
  }

  unkeep(): void {
    keepBookmark(this.options.tabStorage, undefined, 0);
  }

  /** The quiet plaza has no seats. */
  giveUp(): void {
    this.room = this.number = this.#bookmark = undefined;
  }

  #place(stood: Spot): Place | undefined {
    return this.number !== undefined && this.room !== undefined ? { room: this.room, ...stood } : this.#bookmark;
  }
}
