import type { CardFace, OwnCard } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { button, el, fitted, labelled, titled } from "./dom.js";

const PER_PAGE = 6;
const LEAP = 10;

/** One of the town's kinds, or one of the game's own cards. */
export type Pick = string | OwnCard;

export function showCard({ plaza }: Page, pick: Pick, to: string): Promise<boolean> {
  return typeof pick === "string" ? Promise.resolve(plaza.show(pick, to)) : plaza.showOwn(pick, to);
}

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
      button("button card", () => pick(card), fitted(art.icon(`card_${card}`), 48), el("span", {}, titled(card))),
    );
    return el("div", { className: "cards", role: "group", ariaLabel: "Your cards" }, ...kinds);
  }

  const root = el("div", { className: "stack" });
  const say = (text: string, ...more: HTMLElement[]): void =>
    root.replaceChildren(el("p", { className: "note", role: "status" }, text), ...more);
  const load = (): void => {
    say("Finding your cards…");
    plaza.ownCards().then(
      (cards) => (cards.length > 0 ? leafThrough(page, root, cards, pick) : say("You have no cards yet.")),
      () => say("Your cards could not be found just now.", button("button primary", load, "Try again")),
    );
  };
  load();
  return root;
}

/** A page at a time, so the host is asked about no more cards than are in view. */
function leafThrough(page: Page, root: HTMLElement, all: OwnCard[], pick: (card: OwnCard) => void): void {
  const kinds = page.plaza.town.cards.filter((kind) => all.some(({ card }) => card === kind));
  let kind: string | undefined;
  let at = 0;

  const tile = (own: OwnCard): HTMLElement => {
    const parts = (face?: CardFace): HTMLElement[] => [
      cardPicture(page, own.card, face),
      el("span", { className: "name", dir: "auto" }, face?.name ?? titled(own.card)),
    ];
    const element = button("button card", () => pick(own), ...parts());
    void page.plaza.describe(own.item).then((face) => face && element.replaceChildren(...parts(face)));
    return element;
  };

  const control = (label: string, child: Node | string, change: () => void): HTMLElement => {
    const press = (): void => {
      change();
      paint();
      [...root.querySelectorAll("button")].find(({ title }) => title === label)?.focus();
    };
    return labelled(label, button("button square", press, child));
  };

  const paint = (): void => {
    const cards = all.filter(({ card }) => kind === undefined || card === kind);
    const pages = Math.ceil(cards.length / PER_PAGE);
    const turn = (label: string, sign: string, by: number): HTMLElement | false =>
      pages > Math.abs(by) && control(label, sign, () => (at = (at + by + pages) % pages));
    const filters = kinds.map((each) => {
      const choose = (): void => {
        kind = kind === each ? undefined : each;
        at = 0;
      };
      const filter = control(`Only ${titled(each)}`, fitted(page.art.icon(`card_${each}`), 32), choose);
      return Object.assign(filter, { ariaPressed: String(kind === each) });
    });
    const tiles = cards.slice(at * PER_PAGE, (at + 1) * PER_PAGE).map(tile);
    const pager = el(
      "div",
      { className: "pager", hidden: pages < 2 },
      turn("Ten pages back", "<<", -LEAP),
      turn("Previous page", "<", -1),
      el("span", { role: "status" }, `${at + 1}/${pages}`),
      turn("Next page", ">", 1),
      turn("Ten pages on", ">>", LEAP),
    );
    root.replaceChildren(
      el("div", { className: "pager", hidden: all.length <= PER_PAGE || kinds.length < 2 }, ...filters),
      el("div", { className: "cards own", role: "group", ariaLabel: "Your cards" }, ...tiles),
      pager,
    );
  };

  paint();
  if (root.isConnected) root.querySelector<HTMLElement>(".card")?.focus();
}
