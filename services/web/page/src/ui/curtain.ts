import { button, byId, el } from "./dom.js";
import { privacyLink } from "./privacy.js";

export interface Curtain {
  title: string;
  text: string;
  picture?: Node;
  way?: { label: string; go: () => void };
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
  onward?.focus();
}

export function raiseCurtain(): void {
  if (byId("curtain").hidden) return;
  byId("curtain").hidden = true;
  byId("curtain").replaceChildren();
  byId("game").inert = false;
  byId("world").focus();
}
