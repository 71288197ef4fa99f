// The second tap of a double tap must not land on whatever the first has brought under the finger.

import { byId, byKey } from "./dom.js";

/** The longest that a double tap takes, by the systems' own defaults. */
const DOUBLE_TAP_MS = 500;

let tap = { x: 0, y: 0, at: -Infinity };
let timer: number | undefined;

/** Call it when what is on the screen has changed. Taps elsewhere, and keys, work at once. */
export function shieldLastTap(): void {
  if (performance.now() - tap.at > DOUBLE_TAP_MS) return;
  const shield = byId("shield");
  shield.style.transform = `translate(${tap.x}px, ${tap.y}px)`;
  shield.hidden = false;
  clearTimeout(timer);
  timer = window.setTimeout(() => (shield.hidden = true), DOUBLE_TAP_MS);
}

export function guardAgainstRepeats(): void {
  const note = ({ clientX: x, clientY: y }: MouseEvent): void => void (tap = { x, y, at: performance.now() });
  addEventListener("click", (event) => byKey(event) || note(event), true);
  // A third tap is no more meant than the second.
  byId("shield").addEventListener("click", shieldLastTap);
  byId("shield").addEventListener("mousedown", (event) => event.preventDefault());
  // A held Enter would press each button that takes the focus.
  addEventListener("keydown", (event) => event.repeat && ["Enter", " "].includes(event.key) && event.preventDefault());
}
