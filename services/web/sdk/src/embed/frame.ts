import { HUNG_MS, retryDelay } from "../back-off.js";
import { globals } from "../platform.js";
import type { Message } from "./rpc.js";
import { type Frame, type MessageEvent, window } from "./window.js";

/** A frame that was refused or not found loads too, and the only sign is that it says nothing. */
const SPEAKS_WITHIN_MS = 3_000;
/** For one whose request hangs. */
const LOADS_WITHIN_MS = 30_000;
const WAKES = ["online", "visibilitychange"] as const;
const STYLE = "display: block; width: 100%; height: 100%; min-height: 320px; border: 0; visibility: hidden";

/** Any element. */
export interface Container {
  append(frame: never): void;
}

export interface FrameEvents {
  /** A page has started in the frame. It happens again if the element is moved, which reloads its frames. */
  started(): void;
  message(data: unknown): void;
  /** No page has started. Another try follows. */
  failed(attempts: number): void;
}

/** The page's frame: it keeps trying until the page is there, and talks to the plaza's origin alone. */
export class PageFrame {
  readonly #frame: Frame = window.document.createElement("iframe");
  readonly #origin: string;
  readonly #address: string;
  /** Loads less pages that have spoken. A page's first word may come before its `load`, or after. */
  #silentLoads = 0;
  #attempts = 0;
  #triedAt = 0;
  /** Undefined while a page is there. */
  #timer: unknown;

  constructor(
    container: Container,
    server: string,
    private readonly events: FrameEvents,
  ) {
    this.#origin = new window.URL(server).origin;
    this.#address = `${server.replace(/\/+$/, "")}/?host=${encodeURIComponent(window.origin)}`;
    Object.assign(this.#frame, { title: "The town", allow: "clipboard-write" });
    this.#frame.style.cssText = STYLE;
    this.#frame.addEventListener("load", () => {
      if (++this.#silentLoads > 0) this.#after(SPEAKS_WITHIN_MS, () => this.#retry());
    });
    window.addEventListener("message", this.#hear);
    for (const name of WAKES) window.addEventListener(name, this.#wake);
    this.#load();
    container.append(this.#frame as never);
  }

  post(message: Message): void {
    this.#frame.contentWindow?.postMessage(message, this.#origin);
  }

  focus(): void {
    this.#frame.focus({ preventScroll: true });
  }

  /** Out of sight at once, while the page has its last words. */
  hide(): void {
    this.#frame.style.display = "none";
  }

  remove(): void {
    globals.clearTimeout(this.#timer);
    window.removeEventListener("message", this.#hear);
    for (const name of WAKES) window.removeEventListener(name, this.#wake);
    this.#frame.remove();
  }

  readonly #hear = ({ origin, source, data }: MessageEvent): void => {
    if (origin !== this.#origin || source !== this.#frame.contentWindow) return;
    if ((data as Message | null)?.method === "settings") {
      globals.clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#silentLoads--;
      this.#frame.style.visibility = "";
      this.events.started();
    }
    this.events.message(data);
  };

  readonly #wake = (): void => {
    if (this.#timer === undefined || window.document.hidden) return;
    this.#after(this.#triedAt + HUNG_MS - globals.performance.now(), () => this.#load());
  };

  #load(): void {
    this.#triedAt = globals.performance.now();
    this.#silentLoads = 0;
    this.#frame.src = this.#address;
    this.#after(LOADS_WITHIN_MS, () => this.#retry());
  }

  #retry(): void {
    this.#after(retryDelay(this.#attempts, Math.random()), () => this.#load());
    this.events.failed(++this.#attempts);
  }

  #after(ms: number, action: () => void): void {
    globals.clearTimeout(this.#timer);
    this.#timer = globals.setTimeout(action, ms);
  }
}
