// Today's hello, the ladder and unlocks. All of it happens on the device.

import { pick } from "./platform.js";
import type { Profile } from "./profile.js";
import type { Line, LineId, Sign, Townsperson, Unlock } from "./protocol.js";

const DAYS_A_STEP = 3;
const UNLOCKS_MAX = 30;

export type Lines = ReadonlyMap<LineId, Line>;

/** What a townsperson says when you talk to them. */
export interface Talk {
  /** True for the first talk of the day. */
  greeting: boolean;
  /** In the order spoken: a greeting or an ordinary line, then the ladder's new line on the day a step is reached. */
  lines: Line[];
  /** A line that has just been added to your line book. */
  unlocked?: Line | undefined;
}

/** A retired line has no text, so it drops out here. */
const known = (ids: readonly LineId[], lines: Lines): Line[] => ids.flatMap((id) => lines.get(id) ?? []);

export function talk(
  profile: Profile,
  person: Townsperson,
  lines: Lines,
  today: string,
  random: () => number,
  lastSaid?: LineId,
): Talk {
  let talks = profile.talks.find(({ id }) => id === person.id);
  if (!talks) profile.talks.push((talks = { id: person.id, last: "", days: 0 }));
  // Any other date is a new one: a clock that was once set far ahead must not silence the greetings for years.
  const greeting = talks.last !== today;
  if (greeting) {
    talks.last = today;
    talks.days += 1;
  }
  const step = Math.floor(talks.days / DAYS_A_STEP);
  const { greetings, ordinary, ladder } = person.lines;

  const pool = known(greeting ? greetings : [...ordinary, ...ladder.slice(0, step)], lines);
  const fresh = pool.filter(({ id }) => id !== lastSaid);
  const opening = pick(fresh.length > 0 ? fresh : pool, random);
  const climbed = greeting && talks.days % DAYS_A_STEP === 0 ? known(ladder.slice(step - 1, step), lines) : [];
  const earned = (by: Unlock): boolean => "townsperson" in by && by.townsperson === person.id && by.step <= step;
  return {
    greeting,
    lines: [...(opening ? [opening] : []), ...climbed],
    unlocked: unlock(profile, lines, today, earned),
  };
}

/** Opens the first line that is earned and still shut. One that has to wait is opened on a later day. */
export function unlock(
  profile: Profile,
  lines: Lines,
  today: string,
  earned: (by: Unlock) => boolean,
): Line | undefined {
  if (profile.unlocked_on === today || profile.unlocked.length >= UNLOCKS_MAX) return undefined;
  const line = [...lines.values()].find(({ id, unlock: by }) => by && earned(by) && !profile.unlocked.includes(id));
  if (line) {
    profile.unlocked.push(line.id);
    profile.unlocked_on = today;
  }
  return line;
}

export function answerCard(person: Townsperson, card: string, lines: Lines, random: () => number): Line | undefined {
  const liked = person.wants === "any" || person.wants === card;
  return pick(known(liked ? person.lines.liked : person.lines.other, lines), random);
}

/** What a sign says on these occasions. */
export function signText(sign: Sign, occasions: readonly string[], lines: Lines): Line[] {
  const inForce = sign.lines.filter(({ occasion }) => occasion === undefined || occasions.includes(occasion));
  return inForce.flatMap(({ line }) => lines.get(line) ?? []);
}

export interface Branch {
  name: string;
  lines: Line[];
}

/** The lines that this profile may say, in the town's order. */
export function lineBook(profile: Readonly<Profile>, lines: Lines): Branch[] {
  const branches = new Map<string, Line[]>();
  for (const line of lines.values()) {
    if (line.branch == null || (line.unlock && !profile.unlocked.includes(line.id))) continue;
    branches.set(line.branch, [...(branches.get(line.branch) ?? []), line]);
  }
  return [...branches].map(([name, lines]) => ({ name, lines }));
}
