import { globals } from "./platform.js";
import type { Plaza } from "./plaza.js";

/** A page that is still here by then may be staying, as after a link to a download. */
const STAYING_MS = 1_000;

/** The part of a browser's `window` that this needs. */
export interface PageWindow {
  addEventListener(type: "beforeunload" | "pagehide" | "pageshow", listener: () => void): void;
}

/** Suspends as the page goes, and wakes if it comes back from the back/forward cache. */
export function holdSeatOnUnload(plaza: Pick<Plaza, "suspend" | "wake">, window: PageWindow): void {
  let staying: unknown;
  const suspend = (): void => {
    globals.clearTimeout(staying);
    plaza.suspend();
  };
  window.addEventListener("pagehide", suspend);
  window.addEventListener("pageshow", () => plaza.wake());
  // Firefox alone closes a page's sockets ahead of `pagehide`, with a code that frees the seat.
  if (!("mozInnerScreenX" in window)) return;
  window.addEventListener("beforeunload", () => {
    suspend();
    staying = globals.setTimeout(() => plaza.wake(), STAYING_MS);
  });
}
