// Turns what a host says into the page's options.

import type { HostLogin, HostMethods, PageMethods, Rule, Settings } from "../../../sdk/src/embed/messages.js";
import { checked, FLAG, LOOK_RULES, SIGNAL_RULES } from "../../../sdk/src/embed/messages.js";
import type { Rpc } from "../../../sdk/src/embed/rpc.js";
import type { CardSource, ProfileStorage } from "../../../sdk/src/index.js";
import type { PageLogin, PageOptions } from "../options.js";

export type Bridge = Rpc<PageMethods, HostMethods>;

const allText = (values: unknown[]): boolean => values.every((value) => typeof value === "string");
const LOGIN_RULES: Record<keyof HostLogin, Rule> = { token: FLAG, ...SIGNAL_RULES };
const RULES: Record<keyof Settings, Rule> = {
  ...LOGIN_RULES,
  ...LOOK_RULES,
  doors: ["a list of names", (value) => Array.isArray(value) && allText(value)],
  cards: FLAG,
  stored: [
    "an object of strings, or false",
    (value) => value === false || (typeof value === "object" && allText(Object.values(value!))),
  ],
};

export function loginFrom(bridge: Bridge, given: HostLogin): PageLogin {
  const { token, ...signals } = checked(given, LOGIN_RULES);
  return { ...signals, token: token ? () => bridge.call("token") : undefined };
}

/** The page reads its storage without waiting, so it works on a copy of the host's, and sends each change. */
function mirror(bridge: Bridge, items: Map<string, string>): ProfileStorage {
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem(key, value) {
      if (items.get(key) === value) return;
      items.set(key, value);
      bridge.notify("store", { key, value });
    },
  };
}

function unreadable(): never {
  throw new Error("The host could not read its storage.");
}

function cardsFrom(bridge: Bridge): CardSource {
  return {
    list: () => bridge.call("cards"),
    pass: async (item) => (await bridge.call("pass", { item })) ?? "",
    describe: (item) => bridge.call("describe", { item }),
  };
}

/** `items` is filled with what the host has stored. */
export function optionsFrom(bridge: Bridge, settings: Settings, items: Map<string, string>): PageOptions {
  const { zone, room, lang, level, figure, invite, doors = [], cards, stored, ...login } = checked(settings, RULES);
  // Anything that is there already came from another window since.
  for (const [key, value] of Object.entries(stored || {})) if (!items.has(key)) items.set(key, value);
  return {
    ...loginFrom(bridge, login),
    ...{ zone, room, lang, level, figure },
    hosted: true,
    storage: stored === false ? { getItem: unreadable, setItem: unreadable } : stored && mirror(bridge, items),
    cards: cards ? cardsFrom(bridge) : undefined,
    doors: Object.fromEntries(doors.map((door) => [door, () => bridge.call("screen", { door })])),
    invite: invite === undefined ? undefined : (room) => invite.replaceAll("{room}", encodeURIComponent(room)),
    onStatus: (status, standing) => bridge.notify("status", { status, ...standing }),
    onDoor: (door) => bridge.notify("door", { door }),
    onReport: (report) => bridge.notify("report", report),
    onUnlock: (line) => bridge.notify("unlock", line),
  };
}
