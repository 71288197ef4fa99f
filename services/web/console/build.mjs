// Builds the operator's console into one flat folder: node console/build.mjs OUT_DIR
import { build } from "esbuild";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));

await build({
  entryPoints: { console: join(here, "src/main.ts"), index: join(here, "index.html") },
  outdir: resolve(process.argv[2] ?? join(here, "dist")),
  loader: { ".html": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "safari16"],
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
  logLevel: "warning",
});
