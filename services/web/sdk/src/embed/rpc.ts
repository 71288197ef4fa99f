// JSON-RPC 2.0, as both ends of the bridge speak it. It knows nothing of frames or web views.

import { hasOwn } from "../own.js";
import { isRefusal, TokenRefused } from "../token.js";

const UNKNOWN_METHOD = -32601;
const BAD_PARAMS = -32602;
const FAILED = -32000;
/** The answer to `token` when the game's back end says no. */
const REFUSED = 403;
/** Past this many unanswered calls, the oldest fails. */
const WAITING_MAX = 256;

export interface Message {
  jsonrpc: "2.0";
  id?: number | string | undefined;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
}

type Methods<T> = { [Name in keyof T]: (params: never) => unknown };
/** What carries out a set of methods. Each may answer at once or later. */
export type Handlers<T extends Methods<T>> = {
  [Name in keyof T]: (...params: Parameters<T[Name]>) => ReturnType<T[Name]> | Promise<ReturnType<T[Name]>>;
};

function describe(error: unknown): NonNullable<Message["error"]> {
  const code = isRefusal(error) ? REFUSED : error instanceof RangeError ? BAD_PARAMS : FAILED;
  return { code, message: error instanceof Error ? error.message : String(error) };
}

function revive({ code, message }: NonNullable<Message["error"]>): Error {
  return new (code === REFUSED ? TokenRefused : code === BAD_PARAMS ? RangeError : Error)(message);
}

/** One end. It answers `Own` methods, and calls the `Other` end's. */
export class Rpc<Own extends Methods<Own>, Other extends Methods<Other>> {
  readonly #waiting = new Map<Message["id"], { resolve(result: never): void; reject(error: Error): void }>();
  #lastId = 0;
  #closed = false;

  constructor(
    private readonly post: (message: Message) => void,
    private readonly handlers: Handlers<Own>,
  ) {}

  call<Name extends keyof Other & string>(
    method: Name,
    ...[params]: Parameters<Other[Name]>
  ): Promise<ReturnType<Other[Name]>> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#waiting.set(id, { resolve, reject });
      const [oldest] = this.#waiting.keys();
      if (this.#waiting.size > WAITING_MAX) this.#take(oldest)?.reject(new Error("Too many calls are unanswered."));
      this.post({ jsonrpc: "2.0", id, method, params });
    });
  }

  /** Expects no answer. */
  notify<Name extends keyof Other & string>(method: Name, ...[params]: Parameters<Other[Name]>): void {
    this.post({ jsonrpc: "2.0", method, params });
  }

  /** Anything that is not JSON-RPC is somebody else's message, and is ignored. */
  receive(data: unknown): void {
    const message = data as Message | null | undefined;
    if (message?.jsonrpc !== "2.0") return;
    if (typeof message.method === "string") return void this.#answer(message.method, message);
    const waiting = this.#take(message.id);
    if (message.error) waiting?.reject(revive(message.error));
    else waiting?.resolve((message.result ?? undefined) as never);
  }

  /** The other end has gone. What waits for it fails, and no late answer is sent to its successor. */
  close(why: string): void {
    this.#closed = true;
    for (const id of this.#waiting.keys()) this.#take(id)?.reject(new Error(why));
  }

  #take(id: Message["id"]) {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    return waiting;
  }

  async #answer(method: string, { id, params }: Message): Promise<void> {
    const reply = (answer: Pick<Message, "result" | "error">): void => {
      if (id !== undefined && !this.#closed) this.post({ jsonrpc: "2.0", id, ...answer });
    };
    if (!hasOwn(this.handlers, method)) {
      return reply({ error: { code: UNKNOWN_METHOD, message: `There is no method "${method}".` } });
    }
    try {
      const handler = this.handlers[method as keyof Own] as (params: unknown) => unknown;
      reply({ result: (await handler(params ?? {})) ?? null });
    } catch (error) {
      reply({ error: describe(error) });
    }
  }
}
