// What the curtain says when you are not in the town.

import type { Plaza, TokenFault } from "../../../sdk/src/index.js";
import { hasOwn } from "../../../sdk/src/own.js";
import type { Page } from "../page.js";
import { whenIs } from "../words/time.js";
import { foreign, label } from "../words/town.js";
import { phrase, type PlainKey, t } from "../words/words.js";
import type { Curtain } from "./curtain.js";

const TICKETS: Partial<Record<TokenFault, PlainKey>> = { expired: "ticketExpired", not_yet_valid: "ticketEarly" };

export function inside({ plaza, options: { doors = {} } }: Page): Curtain {
  const door = plaza.door?.name;
  const title = door === undefined ? t("plaza") : label(plaza.town, "places", door);
  if (door !== undefined && hasOwn(doors, door)) return { title, text: t("inside") };
  return { title, text: t("restInside"), way: { label: t("stepBackOut"), go: () => plaza.rejoin() } };
}

export function ending(plaza: Plaza): Curtain {
  const curtain = (title: PlainKey, text: PlainKey, way?: PlainKey): Curtain => ({
    title: t(title),
    text: t(text),
    way: way && { label: t(way), go: () => plaza.rejoin() },
  });
  switch (plaza.reason) {
    case "under_age":
      return { title: phrase("hello", { name: foreign(plaza.you.handle) }), text: t("underAge") };
    case "replaced":
      return curtain("twice", "twiceText", "playHere");
    case "kicked":
      return curtain("kicked", "kickedText", "comeBack");
    case "banned": {
      const until = plaza.bannedUntil && { text: t("bannedUntil", { when: whenIs(plaza.bannedUntil) }) };
      return { ...curtain("banned", "bannedAWhile", "tryGate"), ...until };
    }
    case "age_required":
      return curtain("shut", "ageRequired", "tryAgain");
    case "token_refused":
      return curtain("shut", "tokenRefused", "tryAgain");
    case "bad_identity":
      return curtain("shut", (plaza.detail && TICKETS[plaza.detail]) ?? "unknownYou", "tryAgain");
    case "closed":
      return curtain("left", "seeYou");
    default:
      return curtain("left", "wentWrong", "comeBack");
  }
}
