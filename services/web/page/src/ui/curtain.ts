import { onLanguage, t, type Words } from "../words/words.js";
import { button, byId, el } from "./dom.js";
import { privacyLink } from "./privacy.js";
import { shieldLastTap } from "./shield.js";

export interface Curtain {
  title: Words;
  text: Words;
  picture?: Node;
  way?: { label: string; go: () => void };
  /** In place of a way on. */
  wait?: Node;
}

/** A frame must not pull the keyboard, or the scroll, away from the page around it. */
function offerFocus(element: HTMLElement): void {
  if (self === top || document.hasFocus()) element.focus({ preventScroll: true });
}

/** Covers the town, for when you are not in it. The focus is on no button, so that a second Enter presses none. */
export function dropCurtain({ title, text, picture, way, wait }: Curtain): void {
  const card = el(
    "section",
    { className: "panel", role: "alert", tabIndex: -1 },
    picture,
    el("h2", { ariaLevel: "1" }, title),
    el("p", {}, text),
    way && button("button primary", way.go, way.label),
    wait,
    privacyLink("note small"),
  );
  byId("game").toggleAttribute("inert", true);
  byId("curtain").hidden = false;
  byId("curtain").replaceChildren(card);
  shieldLastTap();
  if (way) offerFocus(card);
}

export function raiseCurtain(): void {
  if (byId("curtain").hidden) return;
  byId("curtain").hidden = true;
  byId("curtain").replaceChildren();
  byId("game").toggleAttribute("inert", false);
  shieldLastTap();
  offerFocus(byId("world"));
}

/** The cause goes to the console: it is for a developer, and may quote the address, which anyone can write. */
export function showFault(error: unknown): void {
  console.error(error);
  const show = (): void => dropCurtain({ title: t("stuck"), text: t("stuckText") });
  onLanguage(show);
  show();
}
