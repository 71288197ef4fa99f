import type { Age, Options } from "../../sdk/src/index.js";

const AGES: readonly Age[] = ["under_13", "13_to_15", "16_plus"];

export interface Flags {
  options: Options;
  level: number | undefined;
  debug: boolean;
}

function ageOf(text: string): Age {
  if (/^\d{1,3}$/.test(text)) return Number(text) < 13 ? "under_13" : Number(text) < 16 ? "13_to_15" : "16_plus";
  const age = AGES.find((age) => age === text);
  // A mistyped band must not pass for an adult.
  if (!age) throw new RangeError(`The address says age=${text}. It can be a number, or one of ${AGES.join(", ")}.`);
  return age;
}

/** What the host says in the page's address. The token is in the fragment, which no server or proxy is sent. */
export function readFlags(address: URL): Flags {
  // A flag that was spelt another way must still restrict.
  const tidy = (name: string): string => name.trim().toLowerCase().replaceAll("-", "_");
  const flags = new URLSearchParams([...address.searchParams].map(([name, value]) => [tidy(name), value]));
  const text = (name: string): string | undefined => flags.get(name) || undefined;
  const on = (name: string): boolean => flags.getAll(name).some((value) => !/^(0|false)$/i.test(value));
  const ages = flags.getAll("age").filter(Boolean).map(ageOf);
  return {
    options: {
      age: AGES.find((age) => ages.includes(age)),
      underage: on("underage"),
      communication_restricted: on("communication_restricted"),
      multiplayer_restricted: on("multiplayer_restricted"),
      zone: text("zone"),
      room: text("room"),
      lang: text("lang"),
      token: new URLSearchParams(address.hash.slice(1)).get("token") ?? undefined,
    },
    level: Number(text("level")) || undefined,
    debug: on("debug"),
  };
}
