import { defaults, globals, type Platform, type Signal } from "./platform.js";
import type { Drawing, Goodbye, TokenFault, TownView } from "./protocol.js";

const FETCH_WITHIN_MS = 20_000;

/** Why a plaza is out of reach: the server's own word, a network failure, your token function's, or your `close`. */
export type Reason = Goodbye | "unreachable" | "token_refused" | "closed";

export class PlazaError extends Error {
  override readonly name = "PlazaError";
  /** For `bad_identity`: what was wrong with the token. */
  detail: TokenFault | undefined;
  /** For `banned`. */
  bannedUntil: Date | undefined;

  constructor(
    readonly reason: Reason,
    message: string,
    options?: { cause: unknown },
  ) {
    super(message, options);
  }
}

/** `server` may have a path prefix. */
export function address(server: string, route: string, query: Record<string, string | undefined> = {}): string {
  if (!/^https?:\/\/[^/?#]+[^?#]*$/i.test(server)) {
    throw new TypeError(`"${server}" is not a plaza's address. Give one like http://127.0.0.1:8080.`);
  }
  const pairs = Object.entries(query).flatMap(([key, value]) => (value ? `${key}=${encodeURIComponent(value)}` : []));
  return `${server.replace(/\/+$/, "")}/v1/${route}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}`;
}

export interface FetchOptions {
  platform?: Partial<Platform> | undefined;
  /** Gives the request up, as when it hangs and the network has come back. */
  signal?: Signal | undefined;
}

/** One plain request, without cookies. */
export async function getJson<T>(url: string, { platform, signal }: FetchOptions): Promise<T> {
  const { fetch } = { ...defaults, ...platform };
  const aborter = new globals.AbortController();
  const abort = (): void => aborter.abort();
  const timer = globals.setTimeout(abort, FETCH_WITHIN_MS);
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  try {
    const response = await fetch(url, { credentials: "omit", signal: aborter.signal as never });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    return (await response.json()) as T;
  } catch (cause) {
    const why = aborter.signal.aborted ? "it did not answer in time" : (cause as Error).message;
    throw new PlazaError("unreachable", `Could not get ${url}: ${why}`, { cause });
  } finally {
    globals.clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** The map, the people, the lines and what drawing needs. The request carries nothing about the collector. */
export async function fetchTown(
  server: string,
  options: FetchOptions & { lang?: string | undefined } = {},
): Promise<TownView> {
  const url = address(server, "town", { lang: options.lang });
  const town = await getJson<TownView | null>(url, options);
  if (!Array.isArray(town?.rows)) throw new PlazaError("unreachable", `${url} did not answer with a town.`);
  return town;
}

/** An interior's `Drawing`. Its figures are the town's own. */
export async function fetchDrawing(
  server: string,
  town: TownView,
  map: string,
  options: FetchOptions = {},
): Promise<Drawing> {
  const url = address(server, `town/maps/${encodeURIComponent(map)}`, { v: town.version });
  const drawing = await getJson<Drawing | null>(url, options);
  if (!Array.isArray(drawing?.layers)) throw new PlazaError("unreachable", `${url} did not answer with a drawing.`);
  return drawing;
}

/** Where to fetch one of a drawing's `images`. */
export function artUrl(server: string, town: TownView, path: string): string {
  return address(server, `town/art/${path.split("/").map(encodeURIComponent).join("/")}`, { v: town.version });
}
