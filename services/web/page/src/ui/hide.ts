import type { HiddenCollector } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { named } from "../words/town.js";
import { phrase, t, type Words } from "../words/words.js";
import { button, el } from "./dom.js";
import { toast } from "./notices.js";

/** An old hide list has ids alone. */
export const nameIn = ({ plaza }: Page, who: HiddenCollector): Words =>
  who.handle ? named(plaza.town, who) : t("aCollector");

/** Hides at once, and stays open so that it can be undone. `report` is offered if one has not just been made. */
export function hideCollector(page: Page, who: HiddenCollector, report?: () => void): void {
  const { plaza, sheet } = page;
  const name = nameIn(page, who);
  const undo = (): void => {
    plaza.unhide(who.id);
    sheet.close();
    toast(phrase("unhidden", { name }));
  };
  plaza.hide(who.id, who.handle, who.namesake);
  const ways = [
    button("button primary", () => sheet.close(), t("done")),
    button("button", undo, t("undo")),
    report && button("button", report, t("report")),
  ];
  sheet.open({
    name: `collector ${who.id}`,
    title: name,
    body: [el("p", { role: "alert" }, phrase("isHidden", { name })), el("div", { className: "row" }, ...ways)],
  });
}
