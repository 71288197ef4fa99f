const MINUTE_MS = 60_000;

/** Such as "3:40 PM", or "Tuesday, May 20 at 3:40 PM" for another day. Rounded up, so that the wait is over by then. */
export function whenIs(instant: Date, now = new Date()): string {
  const then = new Date(Math.ceil(instant.getTime() / MINUTE_MS) * MINUTE_MS);
  // The page's words are English, in the device's own English if it has one.
  const locale = navigator.languages.find((tag) => tag.startsWith("en")) ?? "en";
  const time = then.toLocaleTimeString(locale, { hour: "numeric", minute: "2-digit" }).replace(/\s/g, " ");
  if (then.toDateString() === now.toDateString()) return time;
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return `${then.toLocaleDateString(locale, { weekday: "long", month: "long", day: "numeric", year })} at ${time}`;
}
