import { readSignals } from "./mode.js";
import { globals } from "./platform.js";
import type { Signals } from "./protocol.js";

/** Throw it from a `token` function when your back end says no. The SDK then ends, where any other error is retried. */
export class TokenRefused extends Error {
  override readonly name = "TokenRefused";
}

/** By name, since the host's copy of the class may come from another bundle. */
export const isRefusal = (error: unknown): boolean => (error as Error | undefined)?.name === "TokenRefused";

/** What a token says of its player. */
export interface Claims {
  sub?: string | undefined;
  signals: Signals;
  figure?: string | undefined;
  level?: number | undefined;
}

/** The signature is not checked, which is the server's job. Undefined for anything but a JWT. */
export function readClaims(token: string | undefined): Claims | undefined {
  try {
    const payload = token?.split(".")[1]?.replaceAll("-", "+").replaceAll("_", "/") ?? "";
    const bytes = Uint8Array.from(globals.atob(payload), (byte) => byte.charCodeAt(0));
    const fields = JSON.parse(new globals.TextDecoder().decode(bytes), keepDigits) as Record<string, unknown>;
    const { sub, figure, level } = fields;
    return {
      sub: typeof sub === "string" ? sub : undefined,
      signals: readSignals(fields),
      figure: typeof figure === "string" ? figure : undefined,
      level: typeof level === "number" ? level : undefined,
    };
  } catch {
    return undefined;
  }
}

/** A numeric `sub` is the same account as its digits, which a double would round once they pass 2^53. */
function keepDigits(key: string, value: unknown, context?: { source?: string }): unknown {
  return key === "sub" && typeof value === "number" ? (context?.source ?? String(value)) : value;
}
