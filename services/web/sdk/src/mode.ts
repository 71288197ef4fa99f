import type { Signals } from "./protocol.js";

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
