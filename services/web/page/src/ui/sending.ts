// Lines, emotes and cards on their way. The SDK draws each once the server has it; this tells of those that wait or fail.

import type { Delivery, Line, OwnCard, Plaza, Who } from "../../../sdk/src/index.js";
import { fromTown, label, named } from "../words/town.js";
import { phrase, t, type Words } from "../words/words.js";
import { byId, el } from "./dom.js";
import { toast } from "./notices.js";

const arrived = (outcome: Delivery): boolean => outcome === "sent" || outcome === "answered";

async function deliver(plaza: Plaza, line: Words, send: () => Promise<Delivery>): Promise<void> {
  const wasLive = plaza.status === "live";
  const outcome = await send();
  if (arrived(outcome)) return;
  if (plaza.mutedUntil) return toast(t("unsentMuted"));
  if (!wasLive) return toast(t("unsentAway"));
  toast(phrase(outcome === "unreachable" ? "unsureLine" : "unsentLine", { line }));
}

export async function sendLine(plaza: Plaza, { id, text }: Line): Promise<void> {
  const line = fromTown(plaza.town, text);
  const waiting = el("span", {}, phrase("waitingTurn", { line }));
  if (plaza.cooldown("say") > 0) byId("queue").append(waiting);
  await deliver(plaza, line, () => plaza.sendLine(id));
  waiting.remove();
}

export function sendEmote(plaza: Plaza, emote: string): Promise<void> {
  return deliver(plaza, label(plaza.town, "emotes", emote), () => plaza.sendEmote(emote));
}

/** Resolves to whether they saw it. */
export async function sendCard(plaza: Plaza, card: string | OwnCard, to: Who): Promise<boolean> {
  const wasLive = plaza.status === "live";
  const outcome = await plaza.sendCard(card, to.id);
  if (arrived(outcome)) return true;
  const name = named(plaza.town, to);
  const here = plaza.figures().some(({ id }) => id === to.id);
  if (plaza.mutedUntil) toast(t("unsentMuted"));
  else if (outcome === "unreachable") toast(t(wasLive ? "cardUnsure" : "unsentAway"));
  else if (!here) toast(phrase("cardNobody", { name }));
  else toast(outcome === "too_fast" ? phrase("cardTooSoon", { name }) : t("cardFailed"));
  return false;
}
