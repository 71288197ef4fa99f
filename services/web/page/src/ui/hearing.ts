import type { Events, Who } from "../../../sdk/src/index.js";
import { distance } from "../attention.js";
import type { Page } from "../page.js";
import { foreign, fromTown, label, named } from "../words/town.js";
import { phrase, t, type Words } from "../words/words.js";
import type { Missed } from "./missed.js";
import { announce, toast } from "./notices.js";

/** In tiles. Eight townspeople's remarks from all over town would drown a screen reader. */
const EARSHOT = 6;

/** Puts what others say and show into words: for a screen reader, and for later if a panel is in the way. */
export function hearSpeech({ plaza, sheet }: Page, missed: Missed): void {
  const name = (who: Who): Words => (who.kind === "you" ? t("you") : named(plaza.town, who));
  const tilesTo = ({ id }: Who): number => {
    const other = plaza.figures().find((figure) => figure.id === id);
    return other ? distance(plaza.you, other) : Infinity;
  };

  plaza.on("said", ({ who, line, remark }) => {
    const words = phrase("said", { name: name(who), line: fromTown(plaza.town, line.text) });
    const away = tilesTo(who);
    if (!remark || away <= EARSHOT) announce(words);
    if (sheet.name && who.kind === "collector" && away <= EARSHOT) missed.add({ who, words, away });
  });
  plaza.on("emoted", ({ who, emote }) => {
    announce(phrase("emoted", { name: name(who), emote: label(plaza.town, "emotes", emote) }));
  });

  const shown = async ({ who, card: kind, item, to }: Events["shown"]): Promise<void> => {
    const face = item === undefined ? undefined : await plaza.describe(item);
    const card = face ? foreign(face.name) : label(plaza.town, "cards", kind);
    if (plaza.hidden.some(({ id }) => id === who.id)) return;
    if (to?.kind !== "you") {
      const other = to ? name(to) : t("someone");
      const words = phrase("showed", { name: name(who), other, card });
      return announce(who.kind === "you" ? phrase("youShowed", { other, card }) : words);
    }
    const words = phrase("showsYou", { name: name(who), card });
    if (!sheet.name) return toast(words);
    announce(words);
    missed.add({ who, words, away: -1 });
  };
  plaza.on("shown", (event) => void shown(event));
}
