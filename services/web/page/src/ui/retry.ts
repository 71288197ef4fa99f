import { wakeAll } from "../waits.js";
import { inSeconds } from "../words/time.js";
import { t } from "../words/words.js";
import { button, el } from "./dom.js";

const TICK_MS = 250;

/** When the next try is, and a button that has it now. `wait` gives the milliseconds left, or 0 during a try. */
export function retrying(wait: () => number): HTMLElement {
  // A live region would read out every second.
  const countdown = el("span", { className: "countdown", ariaHidden: "true" });
  const tick = (): void => {
    const text = wait() > 0 ? t("nextTry", { when: inSeconds(wait()) }) : t("trying");
    if (text !== countdown.textContent) countdown.textContent = text;
  };
  const timer = setInterval(() => (countdown.isConnected ? tick() : clearInterval(timer)), TICK_MS);
  tick();
  return el("span", { className: "retry" }, countdown, button("button primary", wakeAll, t("tryNow")));
}
