import { nameOf, type Who } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { cardPicker, type Pick, showCard } from "./cards.js";
import { button, el, fitted } from "./dom.js";
import { MUTED, toast } from "./notices.js";
import { hideCollector, openReport } from "./report.js";

/** Another collector's panel. It stays open if they leave, so they can still be hidden or reported. */
export function openCollector(page: Page, who: Who): void {
  const { plaza, sheet } = page;
  const name = nameOf(who);
  const open = (title: string, ...body: HTMLElement[]): void =>
    sheet.open({ name: `collector ${who.id}`, title, body });

  const show = async (card: Pick): Promise<void> => {
    sheet.close();
    if (await showCard(page, card, who.id)) return;
    if (plaza.mutedUntil) toast(MUTED);
    else if (plaza.cooldown("show", who.id) > 0) toast(`${name} has just seen a card. Try again in a little while.`);
    else if (plaza.figures().some(({ id }) => id === who.id)) toast("That card could not be shown just now.");
    else toast(`${name} is not here just now.`);
  };
  const hide = (): void => hideCollector(page, who);
  const askWhy = (): void => openReport(page, who);

  const cards = plaza.mode.chat && !plaza.mutedUntil && plaza.town.cards.length > 0;
  const ways = el(
    "div",
    { className: "stack" },
    cards && button("button primary", () => open(`Show ${name}`, cardPicker(page, show)), "Show a card"),
    el("div", { className: "row" }, button("button", hide, "Hide"), button("button", askWhy, "Report")),
  );
  const portrait = el("div", { className: "portrait" }, fitted(page.art.portrait(who.figure), 96));
  open(name, el("div", { className: "meeting" }, portrait, ways));
}
