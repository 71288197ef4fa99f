// Choosing a language, and fetching its words.

import { getJson } from "../../../sdk/src/http.js";
import { ifAllowed } from "../device.js";
import { persist } from "../waits.js";
import { type Catalogue, speak } from "./words.js";

/** The names of the files in `page/words`, from the build. */
declare const LANGUAGES: readonly string[];

/** The first wanted language that is on offer, at its most exact: `pt-BR` before `pt`. */
export function choose(wanted: readonly string[], offered: readonly string[]): { tag: string; locale: string } {
  const exactFirst = ["en", ...offered].sort((a, b) => b.length - a.length);
  for (const each of wanted) {
    const asked = each.replaceAll("_", "-");
    const tag = exactFirst.find((tag) => `${asked}-`.toLowerCase().startsWith(`${tag.toLowerCase()}-`));
    // `Intl` throws on a malformed tag, and an address can hold anything.
    if (tag) return { tag, locale: ifAllowed(() => new Intl.Locale(asked).toString()) ?? tag };
  }
  return { tag: "en", locale: "en" };
}

/** Resolves once the page speaks it, however many tries that takes. English is built in. */
export async function learnLanguage(server: string, wanted: readonly string[]): Promise<void> {
  const { tag, locale } = choose(wanted, LANGUAGES);
  const fetchWords = (signal: AbortSignal): Promise<Catalogue> => getJson(`${server}words-${tag}.json`, { signal });
  speak(tag, locale, tag === "en" ? {} : await persist(fetchWords));
}
