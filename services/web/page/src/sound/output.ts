// The audio context: made after a gesture, and running only while sound is wanted and the tab is in view.

import { Synth } from "./synth";

/** Safari starts sound only from within one of these. */
const GESTURES = ["touchend", "pointerup", "click", "keydown"];
/** Long enough for `hush` to fade, since a context that stops in mid-sound clicks. */
const FADE_MS = 120;

export class Output {
  #audio: { context: AudioContext; synth: Synth } | undefined;
  #wanted = false;
  #gestured = false;
  #fading: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    const onGesture = ({ isTrusted }: Event): void => {
      this.#gestured ||= isTrusted;
      this.#settle();
    };
    for (const name of GESTURES) addEventListener(name, onGesture, { capture: true, passive: true });
    for (const name of ["focus", "pageshow"]) addEventListener(name, () => this.#settle());
    document.addEventListener("visibilitychange", () => this.#settle());
  }

  /** Undefined while nothing would be heard, so that no sound is saved up for later. */
  get synth(): Synth | undefined {
    return this.#due && this.#audio?.context.state === "running" ? this.#audio.synth : undefined;
  }

  want(wanted: boolean): void {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#settle();
  }

  get #due(): boolean {
    return this.#wanted && this.#gestured && !document.hidden;
  }

  #settle(): void {
    if (this.#due) this.#start();
    else this.#stop();
  }

  /** After a call or an alarm, iOS leaves a context `interrupted`. If it refuses now, the next gesture asks again. */
  #start(): void {
    clearTimeout(this.#fading);
    this.#fading = undefined;
    const context = (this.#audio ??= this.#open())?.context;
    if (context && context.state !== "running") context.resume().catch(() => {});
  }

  /** An interrupted context is suspended too, or iOS would start it again by itself. */
  #stop(): void {
    if (!this.#audio || this.#audio.context.state === "suspended" || this.#fading !== undefined) return;
    const { context, synth } = this.#audio;
    synth.hush();
    this.#fading = setTimeout(() => {
      this.#fading = undefined;
      context.suspend().catch(() => {});
    }, FADE_MS);
  }

  /** Some privacy browsers have no Web Audio, or refuse it. The town is then silent. */
  #open() {
    try {
      const context = new AudioContext();
      const synth = new Synth(context);
      context.addEventListener("statechange", () => {
        if (context.state !== "running") synth.hush();
        this.#settle();
      });
      return { context, synth };
    } catch {
      return undefined;
    }
  }
}
