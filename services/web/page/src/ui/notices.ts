import type { Plaza, Who } from "../../../sdk/src/index.js";
import { byId, el, titled } from "./dom.js";

const HEARD_MAX = 20;
/** In tiles. Eight townspeople's remarks from all over town would drown a screen reader. */
const EARSHOT = 6;
let toastTimer: number | undefined;

export function toast(text: string): void {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => byId("toast").replaceChildren(), 3_000 + 50 * text.length);
}

export function announce(text: string): void {
  const log = byId("heard");
  log.append(el("p", {}, text));
  if (log.childElementCount > HEARD_MAX) log.firstElementChild?.remove();
}

export function announceSpeech(plaza: Plaza): void {
  const name = (who: Who): string => (who.kind === "you" ? "You" : who.handle);
  const inEarshot = ({ id }: Who): boolean => {
    const { x, y } = plaza.you;
    return plaza.figures().some((other) => other.id === id && Math.hypot(other.x - x, other.y - y) <= EARSHOT);
  };
  plaza.on("said", ({ who, line, remark }) => {
    if (!remark || inEarshot(who)) announce(`${name(who)}: ${line.text}`);
  });
  plaza.on("emoted", ({ who, emote }) => announce(`${name(who)}: (${titled(emote)})`));
  plaza.on("shown", ({ who, card, to }) => {
    if (to?.kind === "you") toast(`${who.handle} shows you a card: ${titled(card)}`);
    else announce(`${name(who)} showed ${to?.handle ?? "someone"} a card: ${titled(card)}`);
  });
}
