import { ifAllowed } from "../device.js";
import { language } from "./words.js";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const TIME_OF_DAY = { hour: "numeric", minute: "2-digit" } as const;

/** The typeface has no narrow spaces. */
const written = (instant: Date, options: Intl.DateTimeFormatOptions): string =>
  instant.toLocaleString(language.locale, options).replace(/\s/g, " ");

/** On the room's clock. `day` is given if it is a day or more off. */
export function whenInTown(instant: Date, now: Date, timeZone?: string): { time: string; day?: string } | undefined {
  // A browser may not know a zone that is new.
  return ifAllowed(() => ({
    time: written(instant, { ...TIME_OF_DAY, timeZone }),
    day: instant.getTime() - now.getTime() < DAY_MS ? undefined : written(instant, { weekday: "long", timeZone }),
  }));
}

/** Such as "3:40 PM", or "Tuesday, May 20 at 3:40 PM" for another day. Rounded up, so that the wait is over by then. */
export function whenIs(instant: Date, now = new Date()): string {
  const then = new Date(Math.ceil(instant.getTime() / MINUTE_MS) * MINUTE_MS);
  if (then.toDateString() === now.toDateString()) return written(then, TIME_OF_DAY);
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return written(then, { weekday: "long", month: "long", day: "numeric", year, ...TIME_OF_DAY });
}

/** Such as "in 5 seconds". */
export function inSeconds(ms: number): string {
  return new Intl.RelativeTimeFormat(language.locale).format(Math.ceil(ms / 1000), "second").replace(/\s/g, " ");
}
