// Waiting to try again. The network's return, the tab's, and "Try now" end every such wait at once.

import { retryDelay } from "../../sdk/src/connection.js";

/** A try that has been under way for this long may be hanging on the network that went. */
const HUNG_MS = 1_000;

const waking = new Set<() => void>();

/** Returns a function that stops listening. */
export function onWake(listener: () => void): () => void {
  waking.add(listener);
  return () => void waking.delete(listener);
}

export function wakeAll(): void {
  for (const listener of [...waking]) listener();
}

export function wakeWithTheDevice(): void {
  for (const name of ["online", "pageshow"]) addEventListener(name, wakeAll);
  document.addEventListener("visibilitychange", () => document.hidden || wakeAll());
}

export function backOff(ms: number): Promise<void> {
  return new Promise((done) => {
    const end = (): void => {
      clearTimeout(timer);
      stop();
      done();
    };
    const timer = setTimeout(end, ms);
    const stop = onWake(end);
  });
}

/** Tries until it works. `waiting` is told how long each wait is to be, and 0 when it is over. */
export async function persist<T>(
  attempt: (signal: AbortSignal) => Promise<T>,
  waiting?: (ms: number) => void,
): Promise<T> {
  for (let failures = 0; ;) {
    const [hung, began] = [new AbortController(), performance.now()];
    const stop = onWake(() => performance.now() - began >= HUNG_MS && hung.abort());
    try {
      return await attempt(hung.signal).finally(stop);
    } catch {
      if (hung.signal.aborted) continue;
      const ms = retryDelay(failures++, Math.random());
      waiting?.(ms);
      await backOff(ms);
      waiting?.(0);
    }
  }
}
