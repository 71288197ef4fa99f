import type { Age } from "../../sdk/src/index.js";
import { ageBand, AGES, FLAGS } from "../../sdk/src/mode.js";
import type { PageOptions } from "./options.js";

/** Names, in letters and digits alone, that were surely meant for a signal, though it is not clear how. */
const SUSPECT =
  /restrict|underage|^(amp)?(multiplayer|communication|minor$|child$|kids?$)|^(user|player|amp)?(age|aeg)(\d|s?$|e$|band|range|group|years)/;
const SLIPS_MAX = 2;

export interface Flags {
  options: PageOptions;
  /** Why the page should not start. */
  fault: string | undefined;
  debug: boolean;
}

const squeeze = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");
const isOff = (value: string): boolean => /^(0|false)$/i.test(value);

/** The edit distance. */
function slips(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, n) => n);
  for (const [i, letter] of [...a].entries()) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++)
      next.push(Math.min(row[j] + Number(letter !== b[j]), row[j + 1] + 1, next[j] + 1));
    row = next;
  }
  return row[b.length];
}

/** What the host says in the page's address. The token is in the fragment, which no server or proxy is sent. */
export function readFlags(address: URL): Flags {
  // A signal counts after a second `?`, or in the fragment, too.
  const parts = (text: string): { name: string; value: string }[] =>
    [...new URLSearchParams(text.replace(/[?#;]/g, "&"))].map(([name, value]) => ({ name: squeeze(name), value }));
  const [query, fragment] = [parts(address.search), parts(address.hash)];
  const text = (name: string, among = query): string | undefined =>
    among.find((part) => part.name === name)?.value || undefined;
  const options: PageOptions = {
    zone: text("zone"),
    room: text("room"),
    lang: text("lang"),
    level: Number(text("level")) || undefined,
    token: text("token", fragment),
  };

  const ages: (Age | undefined)[] = [];
  let fault: string | undefined;
  for (const { name, value } of [...query, ...fragment]) {
    const flag = FLAGS.find((flag) => slips(name, squeeze(flag)) <= SLIPS_MAX);
    if (flag) {
      // Only the right name lifts.
      if (!isOff(value)) options[flag] = true;
      else if (name === squeeze(flag)) options[flag] ??= false;
    } else if (name === "age" && value) {
      ages.push(ageBand(value));
      if (!ageBand(value)) fault = `The address says age=${value}. It can be a number, or one of ${AGES.join(", ")}.`;
    } else if (name === "under13" && !isOff(value)) {
      ages.push("under_13");
    } else if (SUSPECT.test(name) || (name === "token" && !options.token)) {
      options.unsure = true;
    }
  }
  options.age = AGES.find((age) => ages.includes(age));
  if (fault) options.unsure = true;
  return { options, fault, debug: query.some(({ name, value }) => name === "debug" && !isOff(value)) };
}
