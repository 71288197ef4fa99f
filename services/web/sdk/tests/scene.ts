// A plaza on a clock that the test turns, with the test playing the server.

import { decode, encode } from "@msgpack/msgpack";
import { afterEach, beforeEach, vi } from "vitest";
import { Plaza } from "../src/index.js";
import type { Collector, FromClient, Line, Options, Socket, ToClient, TownView, Welcome } from "../src/index.js";

export const SERVER = "http://127.0.0.1:1/town";
const line = (id: number, branch: string | null = null, unlock: Line["unlock"] = null): Line => ({
  id,
  text: `line ${id}`,
  branch,
  unlock,
});

export const TOWN: TownView = {
  version: "one",
  name: "Test",
  rows: ["..........", "..........", "....#.....", "....#.....", ".........."],
  arrival: [1, 1],
  doors: [
    { name: "shop", x: 1, y: 0 },
    { name: "hall", x: 3, y: 0, to: "hall" },
  ],
  benches: [{ x: 7, y: 4, facing: "left" }],
  signs: [{ name: "board", x: 4, y: 2, lines: [{ line: 100 }, { line: 101, occasion: "rain" }] }],
  homes: [{ x: 9, y: 0, townspeople: ["moss"] }],
  maps: [
    {
      name: "hall",
      rows: [".....", ".....", ".....", "....."],
      doors: [
        { name: "hall", x: 2, y: 3, out: true },
        { name: "stairs", x: 0, y: 0, to: "cellar" },
        { name: "counter", x: 4, y: 0 },
      ],
    },
    { name: "cellar", rows: ["..."], doors: [{ name: "stairs", x: 2, y: 0, to: "hall" }] },
  ],
  townspeople: [
    {
      id: "moss",
      handle: "Moss",
      figure: "moss",
      kind: "post",
      wants: "vintage",
      lines: { greetings: [100], ordinary: [101], ladder: [102, 103], liked: [104], other: [105] },
    },
  ],
  lines: [
    line(1, "Hellos"),
    line(2, "Cheers"),
    line(50, "Hellos", { townsperson: "moss", step: 1 }),
    line(51, "Cheers", { level: 2 }),
    line(52, "Cheers", { level: 3 }),
    ...[100, 101, 102, 103, 104, 105].map((id) => line(id)),
  ],
  emotes: ["wave"],
  cards: ["vintage", "holo"],
  report_reasons: ["unkind"],
  echo_figures: ["echo_a"],
  default_figure: "body.peach",
  pieces: [
    { slot: "body", names: ["body"], dyes: ["peach", "cocoa", "sand"], optional: false },
    { slot: "hat", names: ["cap"], dyes: [], optional: true },
  ],
  dyes: [],
  handle_words: { first: ["Sunny"], second: ["Otter"] },
  drawing: { tile_size: 16, background: null, images: [], tiles: [], layers: [], lights: [], frames: {}, sizes: {} },
};

export function collector(seat: number, x = 1, y = 1): Collector {
  return { seat, id: `id${seat}`, handle: `Seat ${seat}`, figure: "body.peach", x, y, facing: "down", idle: false };
}

/** Unsigned, since the SDK only reads it. */
export const jwt = (claims: object | string): string =>
  `e30.${Buffer.from(typeof claims === "string" ? claims : JSON.stringify(claims)).toString("base64url")}.x`;

export function seeded(seed: number): () => number {
  let state = Math.imul(seed + 1, 2654435761);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function useTurnedClock(): void {
  beforeEach(() => void vi.useFakeTimers({ now: 0 }));
  afterEach(() => void vi.useRealTimers());
}

class TestSocket implements Socket {
  binaryType = "";
  sent: FromClient[] = [];
  closedWith: number | undefined;
  answersPings = true;
  #listeners = new Map<string, (event: object) => void>();

  constructor(readonly url: string) {}

  send(bytes: Uint8Array): void {
    const message = decode(bytes) as FromClient;
    this.sent.push(message);
    if (message.t === "ping" && this.answersPings) this.tell({ t: "pong", clock: clock() });
  }
  close(code?: number): void {
    this.closedWith = code;
  }
  addEventListener(type: string, listener: (event: object) => void): void {
    this.#listeners.set(type, listener);
  }
  fire(type: string, event: object = {}): void {
    this.#listeners.get(type)?.(event);
  }
  tell(message: ToClient): void {
    this.fire("message", { data: encode(message, { ignoreUndefined: true }) });
  }
}

/** The server's clock, far from the device's. */
export const clock = (): number => Date.now() + 1_800_000_000_000;
export const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

export function scene(options: Options = {}) {
  const sockets: TestSocket[] = [];
  const fetched: string[] = [];
  const world = { today: "2030-01-01", town: TOWN, reachable: true, hangs: false };
  const townspeople = [{ id: "moss", out: true, x: 8, y: 1, facing: "down" as const }];
  const platform: Options["platform"] = {
    now: () => Date.now(),
    today: () => world.today,
    random: seeded(1),
    WebSocket: class extends TestSocket {
      constructor(url: string) {
        super(url);
        sockets.push(this);
      }
    },
    fetch: async (url, { signal }) => {
      fetched.push(url);
      if (world.hangs) await new Promise((_, fail) => (signal as AbortSignal).addEventListener("abort", fail));
      const quiet = { town: world.town.version, zone: "UTC", clock: clock(), day_part: "night", townspeople };
      const body = url.includes("/quiet") ? { ...quiet, events: [], until: clock() + 300_000 } : world.town;
      return { ok: world.reachable, status: 503, json: async () => body };
    },
  };
  const plaza = new Plaza(SERVER, TOWN, { zone: "UTC", ...options, platform });
  const socket = () => sockets.at(-1)!;
  return {
    plaza,
    world,
    sockets,
    fetched,
    socket,
    tell: (message: ToClient) => socket().tell(message),
    sent: (t?: string) => socket().sent.filter((message) => (t ? message.t === t : message.t !== "ping")),
    figure: (id: string) => plaza.figures().find((figure) => figure.id === id),
    async welcome(fields: Partial<Welcome> = {}) {
      await pass(0);
      socket().fire("open");
      await pass(0);
      socket().tell({
        ...{ t: "welcome", room: "UTC/1", zone: "UTC", clock: clock(), day_part: "day", seat: 0, epoch: 0 },
        ...{ chat: true, recorded: true, resumed: false, town: TOWN.version, lines: TOWN.lines },
        ...{ collectors: [collector(0), collector(1, 5, 0)], townspeople, events: [] },
        ...fields,
      } as ToClient);
    },
  };
}

export async function liveScene(options: Options = {}, fields: Partial<Welcome> = {}) {
  const made = scene(options);
  await made.welcome(fields);
  return made;
}
