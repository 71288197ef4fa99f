import type { Age, Signals } from "./protocol.js";

/** Youngest first. */
export const AGES: readonly Age[] = ["under_13", "13_to_15", "16_plus"];
export const FLAGS = ["underage", "communication_restricted", "multiplayer_restricted"] as const;

/** What the host's age band and parental flags leave open. The server enforces the same table. */
export interface Mode {
  /** `quiet` is the town with its townspeople and no socket; `none` is a handle and nothing else. */
  plaza: "none" | "quiet" | "live";
  /** Lines and cards between collectors. */
  chat: boolean;
  emotes: boolean;
  echoes: boolean;
  /** Whether your walk may become an echo. */
  recorded: boolean;
}

/** The strictest signal wins. */
export function modeOf(signals: Signals): Mode {
  const closed = { chat: false, emotes: false, echoes: false, recorded: false };
  if (signals.age === "under_13") return { plaza: "none", ...closed };
  if (signals.multiplayer_restricted) return { plaza: "quiet", ...closed };
  return {
    plaza: "live",
    chat: !signals.underage && !signals.communication_restricted,
    emotes: true,
    echoes: true,
    recorded: !signals.underage && signals.age !== "13_to_15",
  };
}

/** A band, or a number of years. Undefined for anything else. */
export function ageBand(age: unknown): Age | undefined {
  const years = typeof age === "string" && /^\d{1,3}$/.test(age) ? Number(age) : age;
  if (typeof years !== "number" || !Number.isFinite(years)) return AGES.find((band) => band === age);
  return years < 13 ? "under_13" : years < 16 ? "13_to_15" : "16_plus";
}

/** Only the signals that are there. One that can't be read restricts, and is never taken for absent. */
export function readSignals(fields: { [Name in keyof Signals]?: unknown }): Signals {
  const signals: Signals = {};
  for (const flag of FLAGS) if (fields[flag] != null) signals[flag] = fields[flag] !== false;
  const age = ageBand(fields.age);
  if (age) signals.age = age;
  else if (fields.age != null) signals.underage = true;
  return signals;
}

/** The youngest age, and every flag that is on. The keys are in one order, so two results compare as JSON. */
export function strictest(...all: Signals[]): Signals {
  const age = AGES.find((band) => all.some((signals) => signals.age === band));
  const flags = FLAGS.filter((flag) => all.some((signals) => signals[flag]));
  return { ...(age && { age }), ...Object.fromEntries(flags.map((flag) => [flag, true])) };
}
