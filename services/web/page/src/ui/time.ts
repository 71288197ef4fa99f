import { ifAllowed } from "../device.js";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

/** The page's words are English, in the device's own English if it has one. */
const english = (): string => navigator.languages.find((tag) => tag.startsWith("en")) ?? "en";

function timeOfDay(instant: Date, timeZone?: string): string {
  return instant.toLocaleTimeString(english(), { hour: "numeric", minute: "2-digit", timeZone }).replace(/\s/g, " ");
}

/** On the room's clock, such as "at 6:00 AM", or "on Friday at 6:00 AM" if that is a day or more off. */
export function whenInTown(instant: Date, now: Date, timeZone: string | undefined): string | undefined {
  // A browser may not know a zone that is new.
  return ifAllowed(() => {
    const day = instant.toLocaleDateString(english(), { weekday: "long", timeZone });
    const time = `at ${timeOfDay(instant, timeZone)}`;
    return instant.getTime() - now.getTime() < DAY_MS ? time : `on ${day} ${time}`;
  });
}

/** Such as "3:40 PM", or "Tuesday, May 20 at 3:40 PM" for another day. Rounded up, so that the wait is over by then. */
export function whenIs(instant: Date, now = new Date()): string {
  const then = new Date(Math.ceil(instant.getTime() / MINUTE_MS) * MINUTE_MS);
  const time = timeOfDay(then);
  if (then.toDateString() === now.toDateString()) return time;
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return `${then.toLocaleDateString(english(), { weekday: "long", month: "long", day: "numeric", year })} at ${time}`;
}
