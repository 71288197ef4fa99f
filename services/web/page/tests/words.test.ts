import { readdirSync, readFileSync } from "node:fs";
import { afterEach, expect, it } from "vitest";
import type { TownView } from "../../sdk/src/index.js";
import { en } from "../src/words/en.js";
import { choose } from "../src/words/languages.js";
import { whenIs } from "../src/words/time.js";
import { foreign, label } from "../src/words/town.js";
import { listOf, phrase, plain, speak, t } from "../src/words/words.js";

const PAGE = new URL("..", import.meta.url);
const read = (path: string): string => readFileSync(new URL(path, PAGE), "utf8");
const blanksOf = (words: Record<string, string>) =>
  Object.fromEntries(Object.entries(words).map(([key, text]) => [key, text.trim() && new Set(text.match(/\{.*?\}/g))]));

afterEach(() => speak("en", "en", {}));

it.each(readdirSync(new URL("words", PAGE)))("%s has every key, with the same blanks, and no other", (file) => {
  expect(blanksOf(JSON.parse(read(`words/${file}`)))).toEqual(blanksOf(en));
});

it("has every key that index.html names, and none that nothing uses", () => {
  const html = read("index.html");
  const named = [...html.matchAll(/data-(?:text|label|content)="(\w+)"/g)].map(([, key]) => key);
  expect(named.filter((key) => !(key in en))).toEqual([]);
  const files = readdirSync(new URL("src", PAGE), { recursive: true, encoding: "utf8" });
  const code =
    html +
    read("../build.mjs").replace(/\.(tooOld\w*)/g, '"$1"') +
    files.flatMap((file) => (file.endsWith(".ts") ? read(`src/${file}`) : [])).join();
  // A day-part is its own key.
  const unused = Object.keys(en).filter(
    (key) => !code.includes(`"${key}"`) && !/^(morning|day|evening|night)$/.test(key),
  );
  expect(unused).toEqual([]);
});

it.each([
  [["fr-CA", "en"], "fr", "fr-CA"],
  [["de", "en-GB", "fr"], "en", "en-GB"],
  [["pt_br"], "pt-BR", "pt-BR"],
  [["pt-PT"], "pt", "pt-PT"],
  [["fry"], "en", "en"],
  [["fr-!"], "fr", "fr"],
])("for %s chooses %s, with times as in %s", (wanted, tag, locale) => {
  expect(choose(wanted, ["fr", "pt", "pt-BR"])).toEqual({ tag, locale });
});

it("keeps a name whole, whatever it holds, and isolates it where directions mix", () => {
  expect(phrase("meet", { name: foreign("{name} $&") })).toContainEqual(foreign("{name} $&"));
  expect(t("meet", { name: foreign("Otter") })).toBe("Meet Otter");
  expect(t("meet", { name: foreign("قمر") })).toBe("Meet \u2068قمر\u2069");
  speak("ar", "ar", { meet: "قابل {name}" });
  expect([t("meet", { name: foreign("Otter 2") }), t("hide")]).toEqual(["قابل \u2068Otter 2\u2069", "Hide"]);
});

it("writes lists and times in the language", () => {
  speak("fr", "fr-FR", {});
  expect(plain(listOf(["Moss", "Dawn"].map(foreign)))).toBe("Moss et Dawn");
  expect(whenIs(new Date(2031, 4, 20, 15, 39, 1), new Date(2031, 4, 14))).toMatch(/^mardi 20 mai.* 15:40$/);
});

it("shows a town's thing by its label, or else by its name", () => {
  const town = { lang: "fr", labels: { cards: { holo: "Brillante" } } } as unknown as TownView;
  const shown = ["holo", "full_art", "constructor"].map((card) => label(town, "cards", card));
  expect(shown).toEqual([{ text: "Brillante", lang: "fr" }, foreign("Full art"), foreign("Constructor")]);
});
