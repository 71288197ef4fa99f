import type { Who } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { named } from "../words/town.js";
import { phrase, t, type Words } from "../words/words.js";
import { cardPicker, type Pick } from "./cards.js";
import { button, el, fitted } from "./dom.js";
import { hideCollector } from "./hide.js";
import { openReport } from "./report.js";
import { sendCard } from "./sending.js";

/** Another collector's panel. It stays open if they leave, so they can still be hidden or reported. */
export function openCollector(page: Page, who: Who): void {
  const { plaza, sheet } = page;
  const name = named(plaza.town, who);
  const open = (title: Words, ...body: HTMLElement[]): void => sheet.open({ name: `collector ${who.id}`, title, body });

  const show = (card: Pick): void => {
    sheet.close();
    void sendCard(plaza, card, who);
  };
  const askWhy = (): void => openReport(page, who);
  const hide = (): void => hideCollector(page, who, askWhy);

  const off = page.whatIsOff();
  const cards = plaza.mode.chat && !plaza.mutedUntil && plaza.town.cards.length > 0;
  const ways = el(
    "div",
    { className: "stack" },
    cards && button("button primary", () => open(phrase("showTo", { name }), cardPicker(page, show)), t("showCard")),
    off && el("p", { className: "note small" }, t(off)),
    el("div", { className: "row" }, button("button", hide, t("hide")), button("button", askWhy, t("report"))),
  );
  const portrait = el("div", { className: "portrait" }, fitted(page.art.portrait(who.figure), 96));
  open(name, el("div", { className: "meeting" }, portrait, ways));
}
