import { decode, encode } from "@msgpack/msgpack";
import { BackOff, HUNG_MS } from "./back-off.js";
import type { Reason } from "./http.js";
import type { Platform, Socket } from "./platform.js";
import { CLOSE_COMING_BACK, type FromClient, type Hello, type ToClient } from "./protocol.js";
import { isRefusal } from "./token.js";
import type { Login } from "./types.js";

const PING_EVERY_MS = 2_000;
const SILENCE_MS = 5_000;
/** For the token, and then again for the welcome, which may wait three seconds for its turn. */
const WELCOME_WITHIN_MS = 10_000;
/** A stalled page or a hidden tab's slow timer is not the server's silence, so one tick counts for no more. */
const TICK_COUNTS_MS_MAX = 1_000;
const CLOSE_FOR_GOOD = 1000;
export const NO_WEBSOCKET = "This runtime has no WebSocket. Pass one as platform.WebSocket.";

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

export { retryDelay } from "./back-off.js";

/** Why a connection is gone. With `retry`, another will be tried. */
export type Loss = Omit<Extract<ToClient, { t: "bye" }>, "t" | "reason"> & { reason: Reason };
const DROPPED: Loss = { reason: "unreachable", retry: true };

export interface ConnectionEvents {
  token(): Login["token"];
  /** Whether the holder of this token may have a socket at all. */
  admit(token: string | undefined): boolean;
  hello(token: string | undefined): Hello;
  message(message: ToClient): void;
  lost(loss: Loss): void;
}

/** Keeps one socket open: gets a token, says hello, pings, notices a drop and tries again. It is driven by `tick`. */
export class Connection {
  #asking: Promise<string> | undefined;
  #socket: Socket | undefined;
  #welcomedAt: number | undefined;
  #retryAt = Infinity;
  readonly #backOff = new BackOff();
  #triedAt = 0;
  #silence = 0;
  #tickedAt = 0;
  #pingedAt = 0;

  constructor(
    private readonly url: string,
    private readonly platform: Platform,
    private readonly events: ConnectionEvents,
  ) {}

  /** A socket that is open is given up, and its seat is kept. */
  open(): void {
    this.close(CLOSE_COMING_BACK);
    this.#silence = 0;
    this.#tickedAt = this.#triedAt = this.platform.now();
    const token = this.events.token();
    if (typeof token !== "function") return this.#dial(token || undefined);
    const asking = (this.#asking = Promise.resolve().then(token));
    const current = (): boolean => this.#asking === asking;
    asking
      // A function that gives nothing must not turn its player into a guest.
      .then((token) => current() && this.#dial(token ?? ""))
      .catch(
        (error) => current() && this.#lose(isRefusal(error) ? { reason: "token_refused", retry: false } : DROPPED),
      );
  }

  /** The code tells the server what to do with the seat. By default it is given up. */
  close(code = CLOSE_FOR_GOOD): void {
    const socket = this.#socket;
    this.#asking = this.#socket = this.#welcomedAt = undefined;
    this.#retryAt = Infinity;
    socket?.close(code);
  }

  /** Nothing is queued: while there is no seat, the message is dropped. */
  send(message: FromClient): void {
    if (this.#welcomedAt !== undefined) this.#socket?.send(encodeMessage(message));
  }

  /** Infinity unless it waits between two tries. */
  get retryAt(): number {
    return this.#busy ? Infinity : this.#retryAt;
  }

  /** The network or the tab has come back, so a retry need not wait, and nor need a token or a dial that hangs. */
  wake(): void {
    if (this.#welcomedAt !== undefined) return;
    this.#backOff.woken();
    if (this.#busy) this.#retryAt = this.#triedAt + HUNG_MS;
    else if (this.#retryAt < Infinity) this.open();
  }

  tick(now: number): void {
    if (now >= this.#retryAt) return this.open();
    if (!this.#busy) return;
    this.#silence += Math.min(now - this.#tickedAt, TICK_COUNTS_MS_MAX);
    this.#tickedAt = now;
    if (this.#silence >= (this.#welcomedAt === undefined ? WELCOME_WITHIN_MS : SILENCE_MS)) {
      this.#lose(DROPPED);
    } else if (now - this.#pingedAt >= PING_EVERY_MS) {
      this.#pingedAt = now;
      this.send({ t: "ping" });
    }
  }

  get #busy(): boolean {
    return this.#socket !== undefined || this.#asking !== undefined;
  }

  #dial(token: string | undefined): void {
    if (!this.events.admit(token)) return this.close();
    const { WebSocket } = this.platform;
    if (!WebSocket) throw new TypeError(NO_WEBSOCKET);
    this.#silence = 0;
    const socket = (this.#socket = new WebSocket(this.url));
    const current = (): boolean => this.#socket === socket;
    const lost = (): void => void (current() && this.#lose(DROPPED));
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => {
      if (current()) socket.send(encodeMessage({ t: "hello", ...this.events.hello(token) }));
    });
    socket.addEventListener("message", (event) => current() && this.#receive((event as { data: ArrayBuffer }).data));
    socket.addEventListener("close", lost);
    socket.addEventListener("error", lost);
  }

  #receive(bytes: ArrayBuffer): void {
    this.#silence = 0;
    const message = decodeMessage(bytes);
    if (message?.t === "bye") return this.#lose(message);
    if (message?.t === "welcome") {
      this.#welcomedAt = this.platform.now();
      this.#retryAt = Infinity;
    }
    if (message && this.#welcomedAt !== undefined) this.events.message(message);
  }

  #lose(loss: Loss): void {
    const now = this.platform.now();
    const retryAt = loss.retry ? now + this.#wait(loss, now) : Infinity;
    this.close(loss.retry ? CLOSE_COMING_BACK : CLOSE_FOR_GOOD);
    this.#retryAt = retryAt;
    this.events.lost(loss);
  }

  #wait({ reason }: Loss, now: number): number {
    const random = this.platform.random();
    if (this.#welcomedAt === undefined) return this.#backOff.failed(now - this.#triedAt, random);
    // A server that seated us and is restarting is not failing, however often it does so.
    return this.#backOff.dropped(reason === "restarting" ? Infinity : now - this.#welcomedAt, random);
  }
}
