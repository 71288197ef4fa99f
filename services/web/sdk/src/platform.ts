// What the SDK needs from its runtime, typed here so that it builds without DOM or Node types.

/** The part of a WebSocket that the SDK uses. A browser's fits, and so does the `ws` package's. */
export interface Socket {
  binaryType: string;
  send(bytes: Uint8Array): void;
  close(code?: number): void;
  addEventListener(type: "open" | "message" | "close" | "error", listener: (event: object) => void): void;
}

/** The part of an `AbortSignal` that the SDK uses. */
export interface Signal {
  readonly aborted: boolean;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface Aborter {
  readonly signal: Signal;
  abort(): void;
}

export type Fetch = (
  url: string,
  init: { credentials: "omit"; signal: never },
) => Promise<{ ok: boolean; status: number; json(): Promise<unknown> }>;

/** Each part has a default in browsers and in Node. */
export interface Platform {
  WebSocket: (new (url: string) => Socket) | undefined;
  fetch: Fetch;
  /** Milliseconds on a clock that never steps. */
  now: () => number;
  /** The device's local date, as `YYYY-MM-DD`. */
  today: () => string;
  /** From 0 up to 1. */
  random: () => number;
}

interface Globals {
  WebSocket?: Platform["WebSocket"];
  fetch: Fetch;
  performance: { now(): number };
  crypto: { getRandomValues(bytes: Uint8Array): Uint8Array };
  AbortController: new () => Aborter;
  setInterval(action: () => void, ms: number): unknown;
  clearInterval(timer: unknown): void;
  setTimeout(action: () => void, ms: number): unknown;
  clearTimeout(timer: unknown): void;
  atob(base64: string): string;
  TextDecoder: new () => { decode(bytes: Uint8Array): string };
  queueMicrotask(action: () => void): void;
}

export const globals = globalThis as unknown as Globals;

export const defaults: Platform = {
  WebSocket: globals.WebSocket,
  fetch: (url, init) => globals.fetch(url, init),
  now: () => globals.performance.now(),
  today: () => {
    const date = new Date();
    return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((n) => String(n).padStart(2, "0")).join("-");
  },
  random: () => Math.random(),
};

export function pick<T>(list: readonly T[], random: () => number): T | undefined {
  return list[Math.floor(random() * list.length)];
}
