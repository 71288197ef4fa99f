import type { Who } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { cardPicker } from "./cards.js";
import { button, el, fitted, titled } from "./dom.js";
import { toast } from "./notices.js";

/** Another collector's panel. It stays open if they leave, so they can still be hidden or reported. */
export function openCollector(page: Page, who: Who): void {
  const { plaza, sheet } = page;
  const open = (title: string, ...body: HTMLElement[]): void =>
    sheet.open({ name: `collector ${who.id}`, title, body });
  const done = (text: string): void => {
    sheet.close();
    toast(text);
  };

  const show = (card: string): void => {
    if (plaza.show(card, who.id)) sheet.close();
    else if (plaza.cooldown("show", who.id) > 0)
      done(`${who.handle} has just seen a card. Try again in a little while.`);
    else done(`${who.handle} is not here just now.`);
  };

  const hide = (): void => {
    plaza.hide(who.id, who.handle);
    done(`${who.handle} is hidden. You can undo that in the settings.`);
  };

  const report = (reason: string): void => {
    const text = plaza.report(who.id, reason)
      ? "Thank you for telling us. You can hide them too, and then you will not see them again."
      : "That report could not be sent just now. You can still hide them.";
    const ways = [button("button primary", hide, "Hide"), button("button", () => sheet.close(), "Done")];
    open(who.handle, el("p", { role: "alert" }, text), el("div", { className: "row" }, ...ways));
  };

  const askWhy = (): void => {
    const reasons = plaza.town.report_reasons.map((reason) => button("choice", () => report(reason), titled(reason)));
    open(
      `Report ${who.handle}`,
      el("p", { className: "note" }, "What happened?"),
      el("div", { className: "choices" }, ...reasons),
    );
  };

  const cards = plaza.mode.chat && plaza.town.cards.length > 0;
  const ways = el(
    "div",
    { className: "stack" },
    cards && button("button primary", () => open(`Show ${who.handle}`, cardPicker(page, show)), "Show a card"),
    el("div", { className: "row" }, button("button", hide, "Hide"), button("button", askWhy, "Report")),
  );
  const portrait = el("div", { className: "portrait" }, fitted(page.art.portrait(who.figure), 96));
  open(who.handle, el("div", { className: "meeting" }, portrait, ways));
}
