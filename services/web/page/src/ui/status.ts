import type { Displacement, Plaza } from "../../../sdk/src/index.js";
import { type Page, touchScreen } from "../page.js";
import { named } from "../words/town.js";
import { onLanguage, phrase, type PlainKey, t } from "../words/words.js";
import { dropCurtain, raiseCurtain } from "./curtain.js";
import { byId, el, fill, fitted } from "./dom.js";
import { ending, inside } from "./endings.js";
import { post, toast } from "./notices.js";
import { retrying } from "./retry.js";

/** A server that says it is restarting is usually back by then, and needs no mention. */
const RESTART_GRACE_MS = 2_000;

function banner({ status, reason }: Plaza): PlainKey | undefined {
  if (status === "quiet") return "quiet";
  if (status !== "connecting" && status !== "reconnecting") return undefined;
  return reason === "full" ? "full" : status;
}

/** Being in another room matters until you have read it. Another tile you can see for yourself. */
export function showDisplacement(plaza: Plaza): void {
  const show = (lost: Displacement): void => {
    if (lost === "tile") toast(t("placeLost"));
    else post("whereabouts", t(lost === "room" ? "roomLost" : "friendMissed"));
  };
  plaza.on("displaced", show);
  if (plaza.displaced) show(plaza.displaced);
}

/** Keeps the banner and the curtain true to the connection. */
export function showStatus(page: Page): void {
  const { plaza, sheet } = page;
  let greeted = false;
  let grace: number | undefined;
  const showBanner = (): void => {
    const key = banner(plaza);
    const waits = key && key !== "quiet" && plaza.reason !== undefined;
    if (byId("banner").contains(document.activeElement)) byId("world").focus();
    fill(byId("banner"), [key && el("span", {}, t(key)), waits && retrying(() => plaza.retryIn ?? 0)]);
    byId("world").classList.toggle("cut-off", plaza.status === "reconnecting");
  };
  const show = (): void => {
    const { status, reason, you } = plaza;
    document.body.dataset.status = status;
    clearTimeout(grace);
    if (status === "reconnecting" && reason === "restarting") grace = window.setTimeout(showBanner, RESTART_GRACE_MS);
    else showBanner();
    if (status === "inside" || status === "ended") {
      sheet.close();
      const picture = fitted(page.art.portrait(you.figure), 128);
      return dropCurtain({ ...(status === "inside" ? inside(page) : ending(plaza)), picture });
    }
    raiseCurtain();
    if (greeted || (status !== "live" && status !== "quiet")) return;
    greeted = true;
    const welcome = phrase(touchScreen.matches ? "welcomeTouch" : "welcomeKeys", { name: named(plaza.town, you) });
    if (!byId("toast").textContent) toast(welcome);
  };
  plaza.on("status", show);
  onLanguage(show);
  show();
}
