import type { MapName } from "./area.js";
import type { ProfileStorage } from "./profile.js";

const KEY = "plaza.place";
/** As long as a seat is kept behind a door. Whoever comes back later is on a new visit. */
const KEPT_MS = 600_000;

/** What you did not get: the room in a friend's link, the room that you were in, or your tile in it. */
export type Displacement = "invitation" | "room" | "tile";

export interface Place {
  room: string;
  map: MapName;
  x: number;
  y: number;
}

/** Where a page was when it went, for the next page in that tab. */
export interface Bookmark extends Place {
  /** The door that you were behind. */
  door?: string | undefined;
  account?: string | undefined;
  /** The `room` option of that page. The same link is a reload, and another one is a new invitation. */
  invitation?: string | undefined;
}

/** A held seat may be a few steps behind, which is put right as any correction is. */
export function displacement(was: Place, is: Place, resumed: boolean): Displacement | undefined {
  if (is.room !== was.room) return "room";
  return resumed || (is.map === was.map && is.x === was.x && is.y === was.y) ? undefined : "tile";
}

/** `date` is the device's, since no steadier clock outlives a page. */
export function keepBookmark(storage: ProfileStorage | undefined, bookmark: Bookmark | undefined, date: number): void {
  try {
    storage?.setItem(KEY, bookmark ? JSON.stringify({ ...bookmark, date }) : "");
  } catch {
    // The next page then arrives as a newcomer does.
  }
}

/** It is good once, or a copy of the tab would ask for the seat too. */
export function takeBookmark(
  storage: ProfileStorage | undefined,
  invitation: string | undefined,
  date: number,
): Bookmark | undefined {
  try {
    const kept = JSON.parse(storage?.getItem(KEY) ?? "") as Bookmark & { date: number };
    keepBookmark(storage, undefined, date);
    const sound = typeof kept.room === "string" && typeof (kept.door ?? "") === "string";
    const sameVisit = invitation === undefined || invitation === kept.invitation || invitation === kept.room;
    return sound && sameVisit && Math.abs(date - kept.date) < KEPT_MS ? kept : undefined;
  } catch {
    return undefined;
  }
}
