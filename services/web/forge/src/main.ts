// `npm run forge [-- FOLDER]` writes the built-in town's art.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BUILT_IN_TOWN, forge } from "./forge";
import { encodePng } from "./kit/png";

const folder = process.argv[2] ?? BUILT_IN_TOWN;
for (const [name, content] of forge()) {
  const path = join(folder, name);
  const bytes = typeof content === "string" ? Buffer.from(content) : encodePng(content);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  console.log(`${String(bytes.length).padStart(7)}  ${path}`);
}
