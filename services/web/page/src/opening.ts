// What the page waits for before it shows the town.

import { fetchTown, type Plaza, type TownView } from "../../sdk/src/index.js";
import { dropCurtain } from "./ui/curtain.js";
import { wordFrame } from "./ui/frame.js";
import { retrying } from "./ui/retry.js";
import { persist } from "./waits.js";
import { learnLanguage } from "./words/languages.js";
import { onLanguage, t } from "./words/words.js";

const FIRST_WORD_MS = 3_000;
/** After this the town opens in English, and changes when the words come. */
const LANGUAGE_WITHIN_MS = 3_000;

export const server = new URL(".", location.href).href;

export async function findLanguage(lang: string | undefined): Promise<void> {
  onLanguage(wordFrame);
  const late = new Promise((done) => setTimeout(done, LANGUAGE_WITHIN_MS));
  await Promise.race([learnLanguage(server, lang ? [lang] : navigator.languages), late]);
  wordFrame();
}

export async function findTown(lang: string): Promise<TownView> {
  let nextTry: number | undefined;
  const explain = (): void => {
    const wait = retrying(() => (nextTry ?? 0) - performance.now());
    dropCurtain({ title: t("plaza"), text: t("outOfReach"), wait });
  };
  onLanguage(() => nextTry !== undefined && explain());
  const town = await persist(
    (signal) => fetchTown(server, { lang, signal }),
    (ms) => {
      const first = nextTry === undefined;
      nextTry = performance.now() + ms;
      if (first) explain();
    },
  );
  if (nextTry !== undefined) dropCurtain({ title: t("plaza"), text: t("finding") });
  nextTry = undefined;
  return town;
}

/** Until the server answers, the day-part is unknown, and night would open with a flash of day. */
export function firstWord(plaza: Plaza): Promise<unknown> {
  return new Promise((done) => {
    plaza.on("status", done);
    setTimeout(done, plaza.status === "connecting" ? FIRST_WORD_MS : 0);
  });
}
