// Figures and handles, built from a town's lists.

import { pick } from "./platform.js";
import type { TownView } from "./protocol.js";

/** By slot. A slot that is left out is empty. */
export type Outfit = Record<string, { name: string; dye?: string | undefined } | undefined>;

export function outfitOf(town: TownView, figure: string): Outfit {
  const layers = figure.split("+").map((layer) => layer.split("."));
  return Object.fromEntries(
    town.pieces.flatMap(({ slot, names }) => {
      const [name, dye] = layers.find(([name]) => names.includes(name ?? "")) ?? [];
      return name === undefined ? [] : [[slot, { name, dye }]];
    }),
  );
}

/** Always a figure that the town accepts: what is missing or unknown becomes its slot's first choice. */
export function figureOf(town: TownView, outfit: Outfit): string {
  const layers = town.pieces.flatMap(({ slot, names, dyes, optional }) => {
    const worn = outfit[slot];
    const name = names.find((name) => name === worn?.name) ?? (optional ? undefined : names[0]);
    const dye = dyes.find((dye) => dye === worn?.dye) ?? dyes[0];
    return name === undefined ? [] : [dye === undefined ? name : `${name}.${dye}`];
  });
  return layers.join("+") || town.default_figure;
}

export function randomFigure(town: TownView, random: () => number = Math.random): string {
  const outfit = town.pieces.map(({ slot, names, dyes, optional }) => {
    const name = optional && random() < 0.5 ? undefined : pick(names, random);
    return [slot, name === undefined ? undefined : { name, dye: pick(dyes, random) }] as const;
  });
  return figureOf(town, Object.fromEntries(outfit));
}

export function randomHandle({ handle_words: { first, second } }: TownView, random: () => number): string {
  return `${pick(first, random)} ${pick(second, random)}`;
}
