// The language in force, and making phrases in it.

import { en } from "./en.js";

export type Key = keyof typeof en;
export type Catalogue = Partial<Record<Key, string>>;

/** Text that is not the page's own, and so may be in another language. An empty `lang` is an unknown one. */
export interface Quoted {
  text: string;
  lang: string;
}
export type Words = string | Quoted | readonly Words[];

type Blanks<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Blanks<Rest> : never;
type Values<K extends Key> = [Blanks<(typeof en)[K]>] extends [never] ? [] : [Record<Blanks<(typeof en)[K]>, Words>];
/** The keys of phrases with nothing to fill in. */
export type PlainKey = { [K in Key]: Values<K> extends [] ? K : never }[Key];

const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)\b/;
const RIGHT_TO_LEFT_LETTER = /[\u0590-\u08ff]/;

/** `locale` is the player's own variety of `tag`, for times and lists. */
export const language = { tag: "en", locale: "en", dir: "ltr" };
let catalogue: Catalogue = en;
const listeners: (() => void)[] = [];

export function speak(tag: string, locale: string, words: Catalogue): void {
  Object.assign(language, { tag, locale, dir: RIGHT_TO_LEFT.test(tag) ? "rtl" : "ltr" });
  catalogue = words;
  for (const listener of listeners) listener();
}

/** For whatever stays on the screen, since a language may arrive late. */
export function onLanguage(listener: () => void): void {
  listeners.push(listener);
}

export function phrase<K extends Key>(key: K, ...[values]: Values<K>): Words {
  const filling: Record<string, Words | undefined> = values ?? {};
  return (catalogue[key] ?? en[key]).split(/\{(\w+)\}/).map((part, n) => (n % 2 ? (filling[part] ?? "") : part));
}

/** For an attribute. Where directions mix, Unicode's isolates do what `<bdi>` does in an element. */
export function plain(words: Words): string {
  if (typeof words === "string") return words;
  if (!("text" in words)) return words.map(plain).join("");
  return language.dir === "rtl" || RIGHT_TO_LEFT_LETTER.test(words.text) ? `\u2068${words.text}\u2069` : words.text;
}

export const t = <K extends Key>(key: K, ...values: Values<K>): string => plain(phrase(key, ...values));

export const numeral = (count: number): string => count.toLocaleString(language.locale);

/** Such as "Moss and Dawn". */
export function listOf(items: Quoted[]): Words {
  const parts = new Intl.ListFormat(language.locale).formatToParts(items.map(({ text }) => text));
  let next = 0;
  return parts.map(({ type, value }) => (type === "element" ? items[next++] : value));
}
