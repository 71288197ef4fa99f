import { type Facing, figureOf, type Outfit, outfitOf, randomFigure, type Slot } from "../../../sdk/src/index.js";
import type { Page } from "../page.js";
import { label, named } from "../words/town.js";
import { plain, t, type Words } from "../words/words.js";
import { button, byId, type Child, el, fitted, labelled } from "./dom.js";

const TURN: Facing[] = ["down", "left", "up", "right"];

/** Choosing your figure. Each choice is shown on you as you are, and worn at once. */
export function openWardrobe(page: Page): void {
  const { plaza, art, sheet } = page;
  const { town } = plaza;
  const slots = town.pieces.filter(({ names, dyes, optional }) => names.length > 1 || dyes.length > 1 || optional);
  // It opens on the foremost layer that everyone wears, which shows a change best.
  let slot = slots.filter(({ optional }) => !optional).pop() ?? (slots[0] as Slot | undefined);
  let turn = 0;
  const root = el("div", { className: "wardrobe" });

  const option = (words: Words, className: string, chosen: boolean, pick: () => void, child?: Child): HTMLElement => {
    const choose = (): void => {
      pick();
      paint();
    };
    return Object.assign(labelled(plain(words), button(className, choose, child)), { ariaPressed: String(chosen) });
  };

  const choices = ({ slot: name, names, dyes, optional }: Slot): HTMLElement[] => {
    const outfit = outfitOf(town, plaza.you.figure);
    const worn = outfit[name];
    const wearing = (piece: Outfit[string]): string => figureOf(town, { ...outfit, [name]: piece });
    // A hat would hide the hair that is being chosen.
    const bare = Object.fromEntries(
      town.pieces.map(({ slot, optional }) => [slot, optional ? undefined : outfit[slot]]),
    );
    const pieces = (optional ? [undefined, ...names] : names).map((piece) => {
      const figure = wearing(piece === undefined ? undefined : { name: piece, dye: worn?.dye });
      const words = piece === undefined ? t("none") : label(town, "pieces", piece, piece.replace(`${name}_`, ""));
      const shown = figureOf(town, { ...bare, [name]: outfitOf(town, figure)[name] });
      const picture = fitted(art.portrait(shown, TURN[turn]), 64);
      return option(words, "piece", piece === worn?.name, () => page.wear(figure), picture);
    });
    const swatches = (worn ? dyes : []).map((dye) => {
      const swatch = option(label(town, "dyes", dye), "swatch", dye === worn?.dye, () =>
        page.wear(wearing(worn && { ...worn, dye })),
      );
      swatch.style.backgroundColor = town.dyes.find((known) => known.name === dye)?.colour ?? "";
      return swatch;
    });
    return [
      el("div", { className: "pieces", role: "group", ariaLabel: t("pieces") }, ...(pieces.length > 1 ? pieces : [])),
      el("div", { className: "swatches", role: "group", ariaLabel: t("colours") }, ...swatches),
    ];
  };

  const paint = (): void => {
    const controls = (): Element[] => [...root.querySelectorAll("button")];
    const focused = controls().findIndex((control) => control === document.activeElement);
    const mirror = option(
      t("turnRound"),
      "portrait",
      false,
      () => (turn = (turn + 1) % TURN.length),
      fitted(art.portrait(plaza.you.figure, TURN[turn]), 128),
    );
    const surprise = option(t("shuffle"), "button shuffle", false, () => page.wear(randomFigure(town)), t("shuffle"));
    mirror.ariaPressed = surprise.ariaPressed = null;
    const tabs = slots.map((each) => {
      const words = label(town, "slots", each.slot);
      return option(words, "button", each === slot, () => (slot = each), words);
    });
    root.replaceChildren(
      el("div", { className: "meeting" }, mirror, el("div", { className: "slots" }, ...tabs, surprise)),
      ...(slot ? choices(slot) : []),
    );
    (controls()[focused] as HTMLElement | undefined)?.focus();
  };

  paint();
  sheet.open({ name: "wardrobe", title: named(town, plaza.you), opener: byId("wardrobe"), body: [root] });
}
