// Builds the page into one flat folder: node build.mjs OUT_DIR
import { build, transform } from "esbuild";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const out = process.argv[2];
if (!out) {
  console.error("usage: node build.mjs OUT_DIR");
  process.exit(2);
}
const here = dirname(fileURLToPath(import.meta.url));
const page = join(here, "page");
const notice = readFileSync(join(here, "node_modules/@msgpack/msgpack/LICENSE"), "utf8");
const languages = readdirSync(join(page, "words")).map((file) => basename(file, ".json"));
// Only the page and the SDK are at hand when cargo builds this, so no tsconfig is read.
const tsconfigRaw = { compilerOptions: { verbatimModuleSyntax: true } };
const common = { outdir: resolve(out), minify: true, tsconfigRaw, logLevel: "warning" };

/** What too-old.js says, in each language that has the words. */
async function tooOldWords() {
  const { code } = await transform(readFileSync(join(page, "src/words/en.ts"), "utf8"), { loader: "ts" });
  const { en } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const read = (tag) => JSON.parse(readFileSync(join(page, "words", `${tag}.json`), "utf8"));
  const catalogues = [["en", en], ...languages.map((tag) => [tag, read(tag)])];
  const worded = catalogues.filter(([, words]) => words.tooOld && words.tooOldText);
  return Object.fromEntries(worded.map(([tag, words]) => [tag, { title: words.tooOld, text: words.tooOldText }]));
}

await build({
  ...common,
  entryPoints: {
    plaza: join(page, "src/main.ts"),
    embed: join(page, "src/embed.ts"),
    index: join(page, "index.html"),
    icon: join(page, "icon.svg"),
    ...Object.fromEntries(languages.map((tag) => [`words-${tag}`, join(page, "words", `${tag}.json`)])),
  },
  loader: { ".html": "copy", ".svg": "copy", ".json": "copy", ".otf": "file" },
  define: { LANGUAGES: JSON.stringify(languages) },
  assetNames: "[name]",
  banner: { js: `/*! Includes @msgpack/msgpack:\n${notice}*/` },
  bundle: true,
  format: "esm",
  target: ["safari15", "ios15", "chrome93", "firefox119"],
  // Such a pattern, as one that looks behind, would otherwise be left to throw in the browser.
  logOverride: { "unsupported-regexp": "error" },
});

await build({
  ...common,
  entryPoints: [join(page, "src/too-old.ts")],
  define: { TOO_OLD: JSON.stringify(await tooOldWords()) },
  format: "iife",
  target: "es5",
});
