import { type Events, nameOf, type Plaza, type Who } from "../../../sdk/src/index.js";
import { button, byId, el, titled } from "./dom.js";
import { whenIs } from "./time.js";

export const MUTED = "Nobody can hear you just now, so that was not sent.";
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
  const name = (who: Who): string => (who.kind === "you" ? "You" : nameOf(who));
  const inEarshot = ({ id }: Who): boolean => {
    const { x, y } = plaza.you;
    return plaza.figures().some((other) => other.id === id && Math.hypot(other.x - x, other.y - y) <= EARSHOT);
  };
  plaza.on("said", ({ who, line, remark }) => {
    if (!remark || inEarshot(who)) announce(`${name(who)}: ${line.text}`);
  });
  plaza.on("emoted", ({ who, emote }) => announce(`${name(who)}: (${titled(emote)})`));
  const shown = async ({ who, card, item, to }: Events["shown"]): Promise<void> => {
    const face = item === undefined ? undefined : await plaza.describe(item);
    const title = face?.name ?? titled(card);
    if (plaza.hidden.some(({ id }) => id === who.id)) return;
    if (to?.kind === "you") toast(`${name(who)} shows you a card: ${title}`);
    else announce(`${name(who)} showed ${to ? nameOf(to) : "someone"} a card: ${title}`);
  };
  plaza.on("shown", (event) => void shown(event));
  plaza.on("refused", ({ what }) => {
    if (plaza.mutedUntil && ["say", "emote", "show"].includes(what)) toast(MUTED);
    else if (what === "show") toast("That card could not be shown just now.");
  });
}

/** A townsperson's gift is shown in the talk, so this is for a level's. */
export function toastUnlocks(plaza: Plaza): void {
  plaza.on("unlocked", ({ text, unlock }) => {
    if (plaza.mode.chat && unlock && "level" in unlock) toast(`★ New in your line book: ${text}`);
  });
}

/** A mute shows for as long as it lasts, and a notice until it is put away. */
export function showOperator(plaza: Plaza): void {
  const showMute = (): void => {
    const until = plaza.mutedUntil;
    const what = plaza.mode.chat ? "lines, emotes and cards" : "emotes";
    byId("muted").textContent = until
      ? `The people who look after the plaza have paused your ${what} until ${whenIs(until)}. You can still walk and talk to townspeople.`
      : "";
  };
  const showNotice = (): void => {
    const putAway = (): void => {
      byId("notice").replaceChildren();
      byId("world").focus();
    };
    if (!plaza.notice) return;
    byId("notice").replaceChildren(el("span", { dir: "auto" }, plaza.notice.text), button("button", putAway, "OK"));
  };
  plaza.on("muted", ({ until }) => {
    showMute();
    // A mute also goes when another account takes over, and by then the status has changed.
    queueMicrotask(() => !until && plaza.status === "live" && toast("Your break is over. Welcome back!"));
  });
  plaza.on("notice", showNotice);
  showMute();
  showNotice();
}
