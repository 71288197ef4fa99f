import { button, byId, el } from "./dom.js";
import { privacyLink } from "./privacy.js";

export interface Curtain {
  title: string;
  text: string;
  picture?: Node;
  way?: { label: string; go: () => void };
}

/** A frame must not pull the keyboard, or the scroll, away from the page around it. */
function offerFocus(element: HTMLElement | undefined): void {
  if (self === top || document.hasFocus()) element?.focus({ preventScroll: true });
}

/** Covers the town, for when you are not in it. */
export function dropCurtain({ title, text, picture, way }: Curtain): void {
  const onward = way && button("button primary", way.go, way.label);
  const card = el(
    "section",
    { className: "panel", role: "alert" },
    picture,
    el("h2", {}, title),
    el("p", {}, text),
    onward,
    privacyLink("note small"),
  );
  byId("game").inert = true;
  byId("curtain").hidden = false;
  byId("curtain").replaceChildren(card);
  offerFocus(onward);
}

export function raiseCurtain(): void {
  if (byId("curtain").hidden) return;
  byId("curtain").hidden = true;
  byId("curtain").replaceChildren();
  byId("game").inert = false;
  offerFocus(byId("world"));
}
