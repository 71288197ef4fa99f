export type Rgb = readonly [number, number, number];

/** Reads `#rrggbb`; anything else is white. */
export function parseColour(text: string): Rgb {
  const n = /^#[0-9a-f]{6}$/i.test(text) ? parseInt(text.slice(1), 16) : 0xffffff;
  return [n >> 16, (n >> 8) & 255, n & 255];
}

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const at = (i: number): number => from[i] + (to[i] - from[i]) * share;
  return [at(0), at(1), at(2)];
}

/** The grey that becomes the dye itself. */
export const DYE_GREY = 0xc0;

/** What a grey becomes under a dye. Shades lean to plum and highlights to cream, as a painter's would. */
export function dyed(grey: number, dye: Rgb): Rgb {
  if (grey >= DYE_GREY) return mix(dye, [255, 250, 225], ((grey - DYE_GREY) / (255 - DYE_GREY)) * 0.5);
  const light = grey / DYE_GREY;
  const depth = 1 - light;
  return [dye[0] * light ** 0.8 + 22 * depth, dye[1] * light ** 1.25 + 12 * depth, dye[2] * light ** 1.05 + 38 * depth];
}
