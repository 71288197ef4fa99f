import { decode, encode } from "@msgpack/msgpack";
import type { Platform, Socket } from "./platform.js";
import type { FromClient, Goodbye, Hello, ToClient } from "./protocol.js";

const PING_EVERY_MS = 2_000;
const SILENCE_MS = 5_000;
const WELCOME_WITHIN_MS = 10_000;
/** A stalled page or a hidden tab's slow timer is not the server's silence, so one tick counts for no more. */
const TICK_COUNTS_MS_MAX = 1_000;
/** Only a socket that lasted this long earns the quick first retry again. */
const STEADY_MS = 5_000;
const CLOSE_FOR_GOOD = 1000;
const CLOSE_KEEP_SEAT = 4000;

export function encodeMessage(message: FromClient): Uint8Array {
  return encode(message, { ignoreUndefined: true });
}

export function decodeMessage(bytes: ArrayBuffer | Uint8Array): ToClient | undefined {
  try {
    const message = decode(bytes) as { t?: unknown } | null;
    return typeof message?.t === "string" ? (message as ToClient) : undefined;
  } catch {
    return undefined;
  }
}

/** `attempts` is how many retries have failed in a row. */
export function retryDelay(attempts: number, random: number): number {
  return attempts === 0 ? 100 + 800 * random : Math.min(30, 2 ** attempts) * 1000 * (0.5 + random / 2);
}

export interface ConnectionEvents {
  hello(): Promise<Hello>;
  message(message: ToClient): void;
  /** The socket is gone. With `retry`, another will be tried. */
  lost(reason: Goodbye | "unreachable", retry: boolean): void;
}

/** Keeps one socket open: says hello, pings, notices a drop and tries again. It is driven by `tick`. */
export class Connection {
  #socket: Socket | undefined;
  #welcomedAt: number | undefined;
  #retryAt = Infinity;
  #attempts = 0;
  #silence = 0;
  #tickedAt = 0;
  #pingedAt = 0;

  constructor(
    private readonly url: string,
    private readonly platform: Platform,
    private readonly events: ConnectionEvents,
  ) {}

  open(): void {
    this.close();
    this.#silence = 0;
    this.#tickedAt = this.platform.now();
    const { WebSocket } = this.platform;
    if (!WebSocket) throw new TypeError("This runtime has no WebSocket. Pass one as platform.WebSocket.");
    const socket = (this.#socket = new WebSocket(this.url));
    const current = (): boolean => this.#socket === socket;
    const lost = (): void => void (current() && this.#lose("unreachable", true));
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => {
      this.events
        .hello()
        .then((hello) => current() && socket.send(encodeMessage({ t: "hello", ...hello })))
        .catch(lost);
    });
    socket.addEventListener("message", (event) => current() && this.#receive((event as { data: ArrayBuffer }).data));
    socket.addEventListener("close", lost);
    socket.addEventListener("error", lost);
  }

  /** Gives up the seat. */
  close(): void {
    this.#abandon(CLOSE_FOR_GOOD);
  }

  /** Nothing is queued: while there is no seat, the message is dropped. */
  send(message: FromClient): void {
    if (this.#welcomedAt !== undefined) this.#socket?.send(encodeMessage(message));
  }

  /** The network or the tab has come back, so a retry need not wait. */
  wake(): void {
    if (this.#retryAt < Infinity) this.open();
  }

  tick(now: number): void {
    if (now >= this.#retryAt) return this.open();
    if (!this.#socket) return;
    this.#silence += Math.min(now - this.#tickedAt, TICK_COUNTS_MS_MAX);
    this.#tickedAt = now;
    if (this.#silence >= (this.#welcomedAt === undefined ? WELCOME_WITHIN_MS : SILENCE_MS)) {
      this.#lose("unreachable", true);
    } else if (now - this.#pingedAt >= PING_EVERY_MS) {
      this.#pingedAt = now;
      this.send({ t: "ping" });
    }
  }

  #receive(bytes: ArrayBuffer): void {
    this.#silence = 0;
    const message = decodeMessage(bytes);
    if (message?.t === "bye") return this.#lose(message.reason, message.retry);
    if (message?.t === "welcome") this.#welcomedAt = this.platform.now();
    if (message && this.#welcomedAt !== undefined) this.events.message(message);
  }

  #lose(reason: Goodbye | "unreachable", retry: boolean): void {
    const now = this.platform.now();
    if (now - (this.#welcomedAt ?? now) >= STEADY_MS) this.#attempts = 0;
    this.#abandon(retry ? CLOSE_KEEP_SEAT : CLOSE_FOR_GOOD);
    if (retry) this.#retryAt = now + retryDelay(this.#attempts++, this.platform.random());
    this.events.lost(reason, retry);
  }

  #abandon(code: number): void {
    const socket = this.#socket;
    this.#socket = this.#welcomedAt = undefined;
    this.#retryAt = Infinity;
    socket?.close(code);
  }
}
