import type { CardFace, OwnCard } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { foreign, label } from "../words/town.js";
import { numeral, t } from "../words/words.js";
import { button, el, fitted, labelled } from "./dom.js";

const PER_PAGE = 6;
const LEAP = 10;

/** One of the town's kinds, or one of the game's own cards. */
export type Pick = string | OwnCard;

/** The host's picture, or else the icon of the card's kind. No other origin is ever asked for one. */
export function cardPicture({ art }: Page, card: string, face?: CardFace): HTMLElement {
  const icon = (): HTMLElement => fitted(art.icon(`card_${card}`), 48);
  const given = face?.picture;
  const own = given instanceof Blob ? URL.createObjectURL(given) : undefined;
  const src = own ?? (typeof given === "string" && /^(data|blob):/i.test(given) ? given : undefined);
  if (!src) return el("span", { className: "picture" }, icon());
  const image = el("img", { src, alt: "", draggable: false });
  image
    .decode()
    .catch(() => image.replaceWith(icon()))
    .finally(() => own && URL.revokeObjectURL(own));
  return el("span", { className: "picture" }, image);
}

/** The town's kinds, or the player's own cards where the host has any. */
export function cardPicker(page: Page, pick: (card: Pick) => void): HTMLElement {
  const { plaza, art } = page;
  if (!page.options.cards) {
    const kinds = plaza.town.cards.map((card) =>
      button(
        "button card",
        () => pick(card),
        fitted(art.icon(`card_${card}`), 48),
        el("span", {}, label(plaza.town, "cards", card)),
      ),
    );
    return el("div", { className: "cards", role: "group", ariaLabel: t("yourCards") }, ...kinds);
  }

  const root = el("div", { className: "stack" });
  const say = (text: string, ...more: HTMLElement[]): void =>
    root.replaceChildren(el("p", { className: "note", role: "status" }, text), ...more);
  const load = (): void => {
    say(t("findingCards"));
    plaza.ownCards().then(
      (cards) => (cards.length > 0 ? leafThrough(page, root, cards, pick) : say(t("noCards"))),
      () => say(t("cardsLost"), button("button primary", again, t("tryAgain"))),
    );
  };
  const again = (): void => {
    page.sheet.settle();
    load();
  };
  load();
  return root;
}

/** A page at a time, so the host is asked about no more cards than are in view. */
function leafThrough(page: Page, root: HTMLElement, all: OwnCard[], pick: (card: OwnCard) => void): void {
  const { town } = page.plaza;
  const kinds = town.cards.filter((kind) => all.some(({ card }) => card === kind));
  let kind: string | undefined;
  let at = 0;

  const tile = (own: OwnCard): HTMLElement => {
    const parts = (face?: CardFace): HTMLElement[] => [
      cardPicture(page, own.card, face),
      el("span", { className: "name" }, face ? foreign(face.name) : label(town, "cards", own.card)),
    ];
    const element = button("button card", () => pick(own), ...parts());
    void page.plaza.describe(own.item).then((face) => face && element.replaceChildren(...parts(face)));
    return element;
  };

  const control = (name: string, child: Node | string, change: () => void): HTMLElement => {
    const press = (): void => {
      change();
      paint();
      [...root.querySelectorAll("button")].find(({ title }) => title === name)?.focus();
    };
    return labelled(name, button("button square", press, child));
  };

  const paint = (): void => {
    const cards = all.filter(({ card }) => kind === undefined || card === kind);
    const pages = Math.ceil(cards.length / PER_PAGE);
    const turn = (name: string, sign: string, by: number): HTMLElement | false =>
      pages > Math.abs(by) && control(name, sign, () => (at = (at + by + pages) % pages));
    const filters = kinds.map((each) => {
      const choose = (): void => {
        kind = kind === each ? undefined : each;
        at = 0;
      };
      const filter = control(
        t("only", { kind: label(town, "cards", each) }),
        fitted(page.art.icon(`card_${each}`), 32),
        choose,
      );
      return Object.assign(filter, { ariaPressed: String(kind === each) });
    });
    const tiles = cards.slice(at * PER_PAGE, (at + 1) * PER_PAGE).map(tile);
    const pager = el(
      "div",
      { className: "pager", hidden: pages < 2 },
      turn(t("tenBack"), "<<", -LEAP),
      turn(t("previousPage"), "<", -1),
      el("span", { role: "status" }, t("pageOf", { page: numeral(at + 1), pages: numeral(pages) })),
      turn(t("nextPage"), ">", 1),
      turn(t("tenOn"), ">>", LEAP),
    );
    root.replaceChildren(
      el("div", { className: "pager", hidden: all.length <= PER_PAGE || kinds.length < 2 }, ...filters),
      el("div", { className: "cards own", role: "group", ariaLabel: t("yourCards") }, ...tiles),
      pager,
    );
  };

  paint();
}
