import { fileURLToPath } from "node:url";
import { figureFiles } from "./figures/wardrobe";
import type { Picture } from "./kit/picture";
import { mapFiles } from "./town/map";

export const BUILT_IN_TOWN = fileURLToPath(new URL("../../../../shared/town/builtin", import.meta.url));

/** Every file that the forge makes, by its path within a town's folder. */
export function forge(): Map<string, Picture | string> {
  return new Map([...mapFiles(), ...figureFiles()]);
}
