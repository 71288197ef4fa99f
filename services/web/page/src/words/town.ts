// A town's own words, each marked with its language.

import { nameOf, type TownView, type Who } from "../../../sdk/src/index.js";
import { titled } from "./titled.js";
import type { Quoted } from "./words.js";

type Kind = keyof NonNullable<TownView["labels"]>;

export const fromTown = (town: TownView, text: string): Quoted => ({ text, lang: town.lang ?? "" });

/** From the host's game, or a handle: nothing says which language it is in. */
export const foreign = (text: string): Quoted => ({ text, lang: "" });

/** The words for one of the town's things. One that has none is shown by its name, or by `short`. */
export function label(town: TownView, kind: Kind, name: string, short = name): Quoted {
  const text = town.labels?.[kind]?.[name];
  return typeof text === "string" ? fromTown(town, text) : foreign(titled(short));
}

export function named(town: TownView, who: Pick<Who, "handle" | "namesake"> & Partial<Pick<Who, "kind">>): Quoted {
  return who.kind === "townsperson" ? fromTown(town, who.handle) : foreign(nameOf(who));
}
