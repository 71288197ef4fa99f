import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Download } from "../../src/draw/download";
import { wakeAll } from "../../src/waits";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Each request waits for the test to answer it. */
function asking() {
  const requests: { signal: AbortSignal; answer(): void; fail(): void }[] = [];
  const download = new Download((signal) => new Promise((answer, fail) => requests.push({ signal, answer, fail })));
  const want = async (now: number): Promise<number> => {
    await vi.advanceTimersByTimeAsync(0);
    download.want(now);
    return requests.length;
  };
  return { download, requests, want };
}

it("a download never gives up, and waits under ten seconds between tries", async () => {
  const { requests, want } = asking();
  for (let tries = 1; tries <= 20; tries++) {
    expect(await want(tries * 10_000)).toBe(tries);
    requests[tries - 1].fail();
    expect(await want(tries * 10_000 + 50)).toBe(tries);
  }
});

it("the network's return ends the wait for a retry", async () => {
  const { requests, want } = asking();
  await want(0);
  requests[0].fail();
  expect(await want(1)).toBe(1);
  wakeAll();
  expect(await want(2)).toBe(2);
});

it("the network's return ends the wait for an answer, and whoever waited gets the new one", async () => {
  const { download, requests, want } = asking();
  const loaded = download.load(0);
  wakeAll();
  expect([await want(1), requests[0].signal.aborted]).toEqual([2, true]);
  requests[1].answer();
  expect(await loaded).toBe(true);
});

it("a request that hangs is dropped, and the next is given longer", async () => {
  const { download, requests } = asking();
  const first = download.load(0);
  await vi.advanceTimersByTimeAsync(20_000);
  expect(await first).toBe(false);
  download.want(20_000);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(requests.map(({ signal }) => signal.aborted)).toEqual([true, false]);
});

it("what is had is not asked for again until it is lost", async () => {
  const { download, requests, want } = asking();
  await want(0);
  requests[0].answer();
  await want(1);
  wakeAll();
  expect(await want(60_000)).toBe(1);
  download.forget();
  expect(await want(60_001)).toBe(2);
});
