// Figures and handles, built from a town's lists.

import { pick } from "./platform.js";
import type { Slot, TownView } from "./protocol.js";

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

/** The first layer of a figure that the town does not have, if there is one. */
export function unknownLayer(town: TownView, figure: string): string | undefined {
  if (figure === town.default_figure) return undefined;
  const fits = (layer: string, { names, dyes }: Slot): boolean =>
    names.some((name) => layer === name || dyes.some((dye) => layer === `${name}.${dye}`));
  return figure.split("+").find((layer) => !town.pieces.some((slot) => fits(layer, slot)));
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

/** What to show or announce: the handle, and the number that tells apart two collectors who share it. */
export function nameOf({ handle, namesake }: { handle: string; namesake?: number | undefined }): string {
  return namesake ? `${handle} ${namesake}` : handle;
}
