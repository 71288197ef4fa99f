// Builds the page into one flat folder: node build.mjs OUT_DIR
import { build } from "esbuild";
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

await build({
  entryPoints: {
    plaza: join(page, "src/main.ts"),
    embed: join(page, "src/embed.ts"),
    index: join(page, "index.html"),
    icon: join(page, "icon.svg"),
    ...Object.fromEntries(languages.map((tag) => [`words-${tag}`, join(page, "words", `${tag}.json`)])),
  },
  outdir: resolve(out),
  loader: { ".html": "copy", ".svg": "copy", ".json": "copy", ".otf": "file" },
  define: { LANGUAGES: JSON.stringify(languages) },
  assetNames: "[name]",
  banner: { js: `/*! Includes @msgpack/msgpack:\n${notice}*/` },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "safari16"],
  // Only the page and the SDK are at hand when cargo builds this, so no tsconfig is read.
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
  logLevel: "warning",
});
