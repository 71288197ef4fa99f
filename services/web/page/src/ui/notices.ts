import type { Plaza } from "../../../sdk/src/index.js";
import { whenIs } from "../words/time.js";
import { fromTown } from "../words/town.js";
import { onLanguage, phrase, plain, t, type Words } from "../words/words.js";
import { button, byId, el, fill } from "./dom.js";
import { shieldLastTap } from "./shield.js";

const HEARD_MAX = 20;
const TOASTS_MAX = 3;

/** Each has its own time, so that one piece of news does not wipe out another. */
export function toast(words: Words): void {
  const toasts = byId("toast");
  const line = el("span", {}, words);
  for (const other of [...toasts.children]) if (other.textContent === line.textContent) other.remove();
  toasts.append(line);
  if (toasts.childElementCount > TOASTS_MAX) toasts.firstElementChild?.remove();
  setTimeout(() => line.remove(), 3_000 + 50 * plain(words).length);
}

export function announce(words: Words): void {
  const log = byId("heard");
  log.append(el("p", {}, words));
  if (log.childElementCount > HEARD_MAX) log.firstElementChild?.remove();
}

/** A notice that stays until it is put away. */
export function post(id: "notice" | "whereabouts", words: Words): void {
  const putAway = (): void => {
    byId(id).replaceChildren();
    shieldLastTap();
    byId("world").focus();
  };
  fill(byId(id), [el("span", {}, words), button("button", putAway, t("ok"))]);
}

/** A townsperson's gift is shown in the talk, so this is for a level's. */
export function toastUnlocks(plaza: Plaza): void {
  plaza.on("unlocked", ({ text, unlock }) => {
    const words = phrase("newLine", { line: fromTown(plaza.town, text) });
    if (plaza.mode.chat && unlock && "level" in unlock) toast(["★ ", words]);
  });
}

/** A mute shows for as long as it lasts. */
export function showOperator(plaza: Plaza): void {
  const showMute = (): void => {
    const until = plaza.mutedUntil;
    fill(byId("muted"), [until && phrase(plaza.mode.chat ? "mutedChat" : "mutedEmotes", { when: whenIs(until) })]);
  };
  const showNotice = (): void => plaza.notice && post("notice", fromTown(plaza.town, plaza.notice.text));
  plaza.on("muted", ({ until }) => {
    showMute();
    // A mute also goes when another account takes over, and by then the status has changed.
    queueMicrotask(() => !until && plaza.status === "live" && toast(t("unmuted")));
  });
  plaza.on("notice", showNotice);
  onLanguage(showMute);
  showMute();
  showNotice();
}
