import { titled } from "../../page/src/words/titled.js";
import type { Report, Sanction } from "./api.js";

const DAY_S = 86_400;

/** How long a sanction may be made to last, in seconds. */
export const TERMS = new Map([
  [3_600, "1 hour"],
  [DAY_S, "1 day"],
  [7 * DAY_S, "7 days"],
  [30 * DAY_S, "30 days"],
  [365 * DAY_S, "1 year"],
  [3_650 * DAY_S, "10 years"],
]);
export const USUAL_TERMS = { mute: DAY_S, ban: 7 * DAY_S };

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const date = (ms: number): string => DATE.format(ms);
export const count = (n: number, thing: string): string => `${n.toLocaleString()} ${thing}${n === 1 ? "" : "s"}`;
export const terms = ({ kind, until }: Sanction): string =>
  `${kind === "ban" ? "Banned" : "Muted"} until ${date(until)}`;
export const faultOf = (error: unknown): string => `${error instanceof Error ? error.message : String(error)}.`;

export interface Run {
  text: string;
  times: number;
  /** How long before the report the first and the last were, in seconds. */
  from: number;
  to: number;
}

/** The same deed many times in a row is one line. */
export function runsOf({ at, deeds }: Pick<Report, "at" | "deeds">): Run[] {
  const runs: Run[] = [];
  for (const deed of deeds) {
    const before = Math.max(0, Math.round((at - deed.at) / 1000));
    const last = runs.at(-1);
    if (last?.text === deed.text) Object.assign(last, { times: last.times + 1, to: before });
    else runs.push({ text: deed.text, times: 1, from: before, to: before });
  }
  return runs;
}

/** The note on a sanction that was given from the queue. It names no reporter, since it outlasts the reports. */
export function noteFor(reports: Pick<Report, "reason">[]): string {
  const reasons = new Set(reports.map(({ reason }) => titled(reason).toLowerCase()));
  return `Reported for: ${[...reasons].join(", ")}`.slice(0, 200);
}
