// Makes page/font/plaza.otf from the bitmaps in page/font/glyphs.txt.

import { readFileSync, writeFileSync } from "node:fs";
import opentype from "opentype.js";

/** Ten pixels to the em, so the type is crisp at 20px and 40px. */
const PIXEL = 100;
const CEDILLA = "\u0327";

interface Shape {
  width: number;
  top: number;
  dots: [number, number][];
}

const folder = new URL("../page/font/", import.meta.url);
const shapes = new Map<string, Shape>([..." \u00a0"].map((space) => [space, { width: 2, top: 0, dots: [] }]));
for (const line of readFileSync(new URL("glyphs.txt", folder), "utf8").split("\n")) {
  if (line === "" || line.startsWith("//")) continue;
  const [name, height, ...rows] = line.split(" ");
  const top = Number(height);
  const dots = rows.flatMap((row, y) =>
    [...row].flatMap((cell, x): Shape["dots"] => (cell === "#" ? [[x, top - y - 1]] : [])),
  );
  const char = name.startsWith("U+") ? String.fromCodePoint(parseInt(name.slice(2), 16)) : name;
  shapes.set(char, { width: rows[0].length, top, dots });
}

for (let code = 0xc0; code < 0x180; code++) {
  const char = String.fromCodePoint(code);
  const [letter, accent] = char.normalize("NFD");
  const [base, mark] = [shapes.get(letter === "i" ? "ı" : letter), shapes.get(accent)];
  if (!base || !mark) continue;
  const [left, lift] = [Math.ceil((base.width - mark.width) / 2), accent === CEDILLA ? 0 : base.top + 1];
  shapes.set(char, {
    ...base,
    dots: [...base.dots, ...mark.dots.map(([x, y]): [number, number] => [x + left, y + lift])],
  });
}

function glyph(char: string, { width, dots }: Shape): opentype.Glyph {
  const path = new opentype.Path();
  for (const [x, y] of dots) {
    path.moveTo(x * PIXEL, y * PIXEL);
    path.lineTo((x + 1) * PIXEL, y * PIXEL);
    path.lineTo((x + 1) * PIXEL, (y + 1) * PIXEL);
    path.lineTo(x * PIXEL, (y + 1) * PIXEL);
    path.close();
  }
  const unicode = char.charCodeAt(0);
  return new opentype.Glyph({ name: `u${unicode.toString(16)}`, unicode, advanceWidth: (width + 1) * PIXEL, path });
}

const letters = [...shapes].filter(([char]) => !/\p{Mark}/u.test(char));
const font = new opentype.Font({
  familyName: "Plaza",
  styleName: "Regular",
  unitsPerEm: 10 * PIXEL,
  ascender: 9 * PIXEL,
  descender: -2 * PIXEL,
  createdTimestamp: 1,
  glyphs: [
    new opentype.Glyph({ name: ".notdef", advanceWidth: 5 * PIXEL, path: new opentype.Path() }),
    ...letters.map(([char, shape]) => glyph(char, shape)),
  ],
});
writeFileSync(new URL("plaza.otf", folder), Buffer.from(font.toArrayBuffer()));
