import { defaults, globals, type Platform } from "./platform.js";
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

/** One plain request, without cookies. */
export async function getJson<T>(url: string, { fetch }: Platform): Promise<T> {
  try {
    const response = await fetch(url, { credentials: "omit", signal: globals.AbortSignal.timeout(FETCH_WITHIN_MS) });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    return (await response.json()) as T;
  } catch (cause) {
    throw new PlazaError("unreachable", `Could not get ${url}: ${(cause as Error).message}`, { cause });
  }
}

/** The map, the people, the lines and what drawing needs. The request carries nothing about the collector. */
export async function fetchTown(
  server: string,
  options: { lang?: string | undefined; platform?: Partial<Platform> | undefined } = {},
): Promise<TownView> {
  const url = address(server, "town", { lang: options.lang });
  const town = await getJson<TownView | null>(url, { ...defaults, ...options.platform });
  if (!Array.isArray(town?.rows)) throw new PlazaError("unreachable", `${url} did not answer with a town.`);
  return town;
}

/** An interior's `Drawing`. Its figures are the town's own. */
export async function fetchDrawing(
  server: string,
  town: TownView,
  map: string,
  options: { platform?: Partial<Platform> | undefined } = {},
): Promise<Drawing> {
  const url = address(server, `town/maps/${encodeURIComponent(map)}`, { v: town.version });
  const drawing = await getJson<Drawing | null>(url, { ...defaults, ...options.platform });
  if (!Array.isArray(drawing?.layers)) throw new PlazaError("unreachable", `${url} did not answer with a drawing.`);
  return drawing;
}

/** Where to fetch one of a drawing's `images`. */
export function artUrl(server: string, town: TownView, path: string): string {
  return address(server, `town/art/${path.split("/").map(encodeURIComponent).join("/")}`, { v: town.version });
}

/** Runs one request at a time when it is due, and tries again after a failure. It is driven by `tick`. */
export class Errand {
  #dueAt = Infinity;
  #running = false;
  #failures = 0;

  constructor(
    private readonly run: () => Promise<void>,
    private readonly retryAt: (failures: number) => number,
  ) {}

  due(at: number): void {
    this.#dueAt = at;
  }

  /** Brings forward a retry, and nothing else. */
  wake(): void {
    if (this.#failures > 0 && this.#dueAt < Infinity) this.#dueAt = -Infinity;
  }

  tick(now: number): void {
    if (this.#running || now < this.#dueAt) return;
    this.#running = true;
    this.#dueAt = Infinity;
    void this.run()
      .then(
        () => (this.#failures = 0),
        () => (this.#dueAt = Math.min(this.#dueAt, this.retryAt(this.#failures++))),
      )
      .finally(() => (this.#running = false));
  }
}
