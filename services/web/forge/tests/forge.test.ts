import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { POSES } from "../src/figures/poses";
import { SLOTS } from "../src/figures/wardrobe";
import { BUILT_IN_TOWN, forge } from "../src/forge";
import { Picture, typed } from "../src/kit/picture";
import { encodePng } from "../src/kit/png";

const files = forge();

function decode(bytes: Buffer): Picture {
  const { width, height, data } = PNG.sync.read(bytes);
  return new Picture(width, height).fill((x, y) => data.readUInt32BE((y * width + x) * 4));
}

// Pixels are compared, since another zlib may pack the same ones differently.
it.each([...files.keys()])("the committed %s is what the forge makes (if not, run `npm run forge`)", (name) => {
  const made = files.get(name);
  const committed = readFileSync(join(BUILT_IN_TOWN, name));
  expect(
    typeof made === "string" ? made === committed.toString() : made?.fingerprint() === decode(committed).fingerprint(),
  ).toBe(true);
});

it("the built-in town has no art that the forge does not make", () => {
  const art = readdirSync(BUILT_IN_TOWN, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.(png|json|tsx|tmx)$/.test(name),
  );
  expect(art.filter((name) => !files.has(name.replaceAll("\\", "/")))).toEqual([]);
});

it("a palette PNG keeps see-through colours, and refuses more than it can hold", () => {
  const gradient = (colours: number): Picture => new Picture(colours, 1).fill((x) => (x << 16) + 0x80);
  expect(decode(encodePng(gradient(256)))).toEqual(gradient(256));
  expect(() => encodePng(gradient(257))).toThrow("257 colours");
});

it("a slip in a typed picture is named", () => {
  expect(() => typed("kk k")).toThrow("not as long");
  expect(() => typed("k?")).toThrow("letter ?");
});

it("no two pieces of a slot look alike from the front", () => {
  for (const { sprites } of SLOTS)
    expect(new Set(sprites.map(([, paint]) => paint(POSES[0]).fingerprint())).size).toBe(sprites.length);
});
