import { Picture } from "./picture";

interface Place {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** Packs pictures in shelves, tallest first. Equal pictures share a place. */
function pack(pictures: readonly Picture[], width: number): { sheet: Picture; places: Place[] } {
  const placed = new Map<string, Place & { picture: Picture }>();
  let [x, y, bottom] = [0, 0, 0];
  for (const picture of [...pictures].sort((a, b) => b.height - a.height)) {
    if (placed.has(picture.fingerprint())) continue;
    if (x + picture.width > width) [x, y] = [0, bottom];
    placed.set(picture.fingerprint(), { x, y, w: picture.width, h: picture.height, picture });
    x += picture.width;
    bottom = Math.max(bottom, y + picture.height);
  }
  const sheet = new Picture(width, bottom);
  for (const place of placed.values()) sheet.put(place.picture, place.x, place.y);
  const places = pictures.map((picture) => {
    const { x, y, w, h } = placed.get(picture.fingerprint()) as Place;
    return { x, y, w, h };
  });
  return { sheet, places };
}

/** `NAME.png` and `NAME.json`, in the form that Aseprite and TexturePacker write. */
export function spriteSheet(
  name: string,
  frames: ReadonlyMap<string, Picture>,
  width: number,
): [string, Picture | string][] {
  const { sheet, places } = pack([...frames.values()], width);
  const lines = [...frames.keys()].map((frame, i) => `"${frame}":${JSON.stringify({ frame: places[i] })}`);
  return [
    [`sprites/${name}.png`, sheet],
    [`sprites/${name}.json`, `{"frames":{\n${lines.join(",\n")}\n},\n"meta":{"image":"${name}.png"}}\n`],
  ];
}
