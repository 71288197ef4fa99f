import type { Page } from "../page.js";
import { button, el, fitted, titled } from "./dom.js";

export function cardPicker({ plaza, art }: Page, pick: (card: string) => void): HTMLElement {
  const cards = plaza.town.cards.map((card) =>
    button("button card", () => pick(card), fitted(art.icon(`card_${card}`), 48), el("span", {}, titled(card))),
  );
  return el("div", { className: "cards", role: "group", ariaLabel: "Your cards" }, ...cards);
}
