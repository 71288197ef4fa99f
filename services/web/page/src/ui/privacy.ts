import { t } from "../words/words.js";
import { el } from "./dom.js";

/** The fragment hides the notice's link back to the plaza. */
const ONE_WAY = "privacy#one-way";
let href = ONE_WAY;

export function privacyLink(className: string): HTMLAnchorElement {
  return el("a", { className: `${className} privacy`, href, hreflang: "en", target: "_blank" }, t("privacyNotice"));
}

/** The way back is the bare address, so it is offered only where a new tab would find this one's restrictions. */
export function offerWayBack(offered: boolean): void {
  href = offered ? "privacy" : ONE_WAY;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a.privacy")) link.href = href;
}
