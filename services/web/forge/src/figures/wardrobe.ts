// Writes the sprite sheets, and figures.toml, which says what collectors may wear.

import type { Picture } from "../kit/picture";
import { spriteSheet } from "../kit/sheet";
import { PETALS } from "../town/occasions/spring";
import { FLAKES } from "../town/occasions/winter";
import { BODY, BOTTOMS, EXTRAS, TOPS } from "./clothes";
import { HAIR } from "./hair";
import { ICONS } from "./icons";
import { CLOTHS, DYES, HAIR_COLOURS, SKINS } from "./inks";
import { ECHOES, TOWNSPEOPLE } from "./people";
import type { Piece } from "./piece";
import { FRAME, POSES, type Pose } from "./poses";

const DEFAULT_FIGURE = "body.peach+bottom_trousers.denim+top_tee.cherry+hair_crop.cocoa";

function slot(name: string, pieces: Record<string, Piece>, dyes: string[], optional = false) {
  const sprites = Object.entries(pieces).map(([piece, paint]): [string, Piece] => [
    piece === name ? name : `${name}_${piece}`,
    paint,
  ]);
  return { name, sprites, dyes, optional };
}

export const SLOTS = [
  slot("body", { body: BODY }, Object.keys(SKINS)),
  slot("bottom", BOTTOMS, ["denim", "slate", "coal", "cocoa", "fern", "lagoon", "cherry", "violet", "cream"]),
  slot("top", TOPS, Object.keys(CLOTHS)),
  slot("hair", HAIR, [...Object.keys(HAIR_COLOURS), "rose", "denim", "lagoon", "violet"]),
  slot("extra", EXTRAS, Object.keys(CLOTHS), true),
];

function frames(sprites: [string, Piece][], poses: readonly Pose[]): [string, Picture][] {
  return sprites.flatMap(([sprite, paint]) =>
    poses.map((pose): [string, Picture] => [`${sprite}_${pose.name}`, paint(pose)]),
  );
}

function falling(occasion: string, pictures: Picture[]): [string, Picture][] {
  return pictures.map((picture, i) => [`falling_${occasion}${i}`, picture]);
}

function figuresToml(): string {
  const list = (names: string[]): string => `[${names.map((name) => `"${name}"`).join(", ")}]`;
  const slots = SLOTS.map(
    ({ name, sprites, dyes, optional }) =>
      `[[slots]]\nslot = "${name}"\nnames = ${list(sprites.map(([sprite]) => sprite))}\ndyes = ${list(dyes)}\noptional = ${optional}\n`,
  );
  return `# A figure is its layers, back to front, joined by +. A layer is a sprite, or sprite.dye.
default = "${DEFAULT_FIGURE}"
echoes = ${list(Object.keys(ECHOES))}

# A dye colours the pure greys of a sprite. The grey #c0c0c0 becomes the dye itself.
[dyes]
${Object.entries(DYES)
  .map(([name, colour]) => `${name} = "${colour}"`)
  .join("\n")}

# What a collector may wear, back to front.
${slots.join("\n")}
# A frame's height in tiles, and where the feet are in it: a share of the way down, and across.
[sizes.default]
height = ${(FRAME.height / 16).toFixed(1)}
foot = ${FRAME.foot / FRAME.height}
centre = 0.5
`;
}

export function figureFiles(): [string, Picture | string][] {
  const strolling = POSES.filter((pose) => /idle|walk/.test(pose.name));
  const people = [...frames(Object.entries(TOWNSPEOPLE), POSES), ...frames(Object.entries(ECHOES), strolling)];
  return [
    ["figures.toml", figuresToml()],
    ...spriteSheet(
      "pieces",
      new Map(
        frames(
          SLOTS.flatMap(({ sprites }) => sprites),
          POSES,
        ),
      ),
      24 * FRAME.width,
    ),
    ...spriteSheet("people", new Map(people), 24 * FRAME.width),
    ...spriteSheet("icons", new Map([...ICONS, ...falling("winter", FLAKES), ...falling("spring", PETALS)]), 176),
  ];
}
