import { describe, expect, it } from "vitest";
import { BackOff } from "../src/back-off.js";
import { fetchTown } from "../src/index.js";
import { liveScene, pass, scene, SERVER, TOWN, useTurnedClock } from "./scene.js";

useTurnedClock();

const times = (count: number, wait: () => number): number[] => Array.from({ length: count }, wait);

describe("the back-off", () => {
  it("starts afresh after a welcome, however long the outage before it", () => {
    const backOff = new BackOff();
    expect(times(7, () => backOff.failed(0, 1))).toEqual([900, 2_000, 4_000, 8_000, 16_000, 30_000, 30_000]);
    expect([backOff.dropped(1_000, 1), backOff.failed(0, 1)]).toEqual([900, 2_000]);
  });

  it("grows against a server that welcomes and drops at once, until a connection lasts", () => {
    const backOff = new BackOff();
    expect(times(8, () => backOff.dropped(10, 1))).toEqual([900, 900, 2_000, 4_000, 8_000, 16_000, 30_000, 30_000]);
    expect(backOff.dropped(5_000, 1)).toBe(900);
  });

  it("counts the time that a try took", () => {
    const backOff = new BackOff();
    expect([backOff.failed(10_000, 1), backOff.failed(500, 1)]).toEqual([0, 1_500]);
  });

  it("says when the next try is, and that one is under way", async () => {
    const { plaza, sockets, socket } = await liveScene();
    const told: (number | undefined)[] = [];
    plaza.on("retry", (ms) => told.push(ms));
    expect(plaza.retryIn).toBeUndefined();
    socket().fire("close");
    const wait = plaza.retryIn!;
    await pass(wait - 1);
    expect(sockets).toHaveLength(1);
    await pass(51);
    expect([sockets.length, plaza.retryIn, told]).toEqual([2, undefined, [expect.closeTo(wait - 50), undefined]]);
  });
});

describe("a wake", () => {
  it("is followed by short waits, as the network may not be quite back", async () => {
    const { plaza, socket } = await liveScene();
    for (let tries = 0; tries < 6; tries++) {
      await pass((plaza.retryIn ?? 0) + 50);
      socket().fire("close");
    }
    expect(plaza.retryIn).toBeGreaterThan(14_000);
    plaza.wake();
    socket().fire("close");
    expect(plaza.retryIn).toBeLessThan(1_000);
  });

  it("gives up a dial that hangs, once for wakes that come together", async () => {
    const { plaza, sockets, welcome } = scene();
    await pass(3_000);
    for (let wakes = 0; wakes < 3; wakes++) {
      plaza.wake();
      await pass(100);
    }
    await welcome();
    plaza.wake();
    await pass(3_000);
    expect([plaza.status, sockets.map(({ closedWith }) => closedWith)]).toEqual(["live", [4000, undefined]]);
  });

  it("asks again for a token that hangs", async () => {
    let asked = 0;
    const { plaza, sockets } = scene({ token: () => (asked++ ? "token" : new Promise<string>(() => {})) });
    await pass(2_000);
    plaza.wake();
    await pass(50);
    expect([asked, sockets.length]).toEqual([2, 1]);
  });

  it.each(["fails", "hangs"])("asks again for a town that %s", async (fault) => {
    const { plaza, world, welcome } = scene();
    Object.assign(world, { town: { ...TOWN, version: "two" }, reachable: false, hangs: fault === "hangs" });
    await welcome({ town: "two" });
    await pass(15_000);
    Object.assign(world, { reachable: true, hangs: false });
    plaza.wake();
    await pass(100);
    expect(plaza.town.version).toBe("two");
  });

  it.each(["fails", "hangs"])("asks again for a quiet plaza that %s", async (fault) => {
    const { plaza, world } = await liveScene();
    Object.assign(world, { reachable: false, hangs: fault === "hangs" });
    plaza.changeLogin({ multiplayer_restricted: true });
    await pass(15_000);
    expect([plaza.status, plaza.retryIn !== undefined]).toEqual(["connecting", fault === "fails"]);
    Object.assign(world, { reachable: true, hangs: false });
    plaza.wake();
    await pass(100);
    expect([plaza.status, plaza.retryIn]).toEqual(["quiet", undefined]);
  });
});

it("a request that hangs fails after twenty seconds", async () => {
  const fetch = (_: string, { signal }: { signal: AbortSignal }) =>
    new Promise<never>((_, fail) => signal.addEventListener("abort", fail));
  const failed = expect(fetchTown(SERVER, { platform: { fetch } })).rejects.toThrow("did not answer in time");
  await pass(20_000);
  await failed;
});
