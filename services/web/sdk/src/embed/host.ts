import { hasOwn } from "../own.js";
import type { CardFace, CardSource, OwnCard } from "../cards.js";
import { isRefusal } from "../token.js";
import type { Status } from "../types.js";
import type { HostLogin, HostMethods, Standing } from "./messages.js";
import type { MountLogin, MountOptions } from "./options.js";
import type { Handlers } from "./rpc.js";
import type { Shelf } from "./shelf.js";
import { window } from "./window.js";

/** What the answers need of the mounted town. */
export interface Mount {
  login(): MountLogin;
  shelf: Shelf | undefined;
  status(status: Status, standing: Standing): void;
  /** A door's screen has closed. */
  steppedOut(): void;
  fault(error: unknown): void;
}

export function hostLogin(login: MountLogin): HostLogin {
  const { token, age, underage, communication_restricted, multiplayer_restricted } = login;
  return { token: token !== undefined, age, underage, communication_restricted, multiplayer_restricted };
}

/** The frame asks no other origin, so a picture's address is fetched here, by the host's own page. */
async function withPicture({ name, picture }: CardFace, fault: Mount["fault"]): Promise<CardFace> {
  if (typeof picture !== "string" || picture.startsWith("data:")) return { name, picture };
  try {
    const response = await window.fetch(picture);
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    return { name, picture: await response.blob() };
  } catch (cause) {
    fault(new Error(`Could not get the card's picture at ${picture}: ${(cause as Error).message}`, { cause }));
    return { name };
  }
}

function cardAnswers(source: CardSource | undefined, fault: Mount["fault"]) {
  let listed: readonly OwnCard[] = [];
  return {
    // Whatever else the game keeps on its cards stays with the game.
    cards: async () => (listed = (await source?.list()) ?? []).map(({ card, item }) => ({ card, item })),
    pass: ({ item }: { item: string }) => source?.pass?.(item) ?? listed.find((own) => own.item === item)?.pass,
    async describe({ item }: { item: string }) {
      const face = await source?.describe(item);
      return face && withPicture(face, fault);
    },
  };
}

/** Answers the page from a host's options. */
export function answers(options: MountOptions, mount: Mount): Handlers<Omit<HostMethods, "open">> {
  const { zone, room, lang, level, figure, invite, doors = {}, cards } = options;
  const unreadable = (error: unknown): false => (mount.fault(error), false);
  const handlers: Handlers<Omit<HostMethods, "open">> = {
    async settings() {
      const stored = await mount.shelf?.readAll().catch(unreadable);
      const look = { zone, room, lang, level, figure, invite };
      return { ...hostLogin(mount.login()), ...look, doors: Object.keys(doors), cards: cards !== undefined, stored };
    },
    async token() {
      const { token } = mount.login();
      const given = typeof token === "function" ? await token() : token;
      if (typeof given !== "string") throw new TypeError("The token function must give a string.");
      return given;
    },
    async screen({ door }) {
      try {
        if (hasOwn(doors, door)) await doors[door]?.();
      } finally {
        mount.steppedOut();
      }
    },
    ...cardAnswers(cards, mount.fault),
    status: ({ status, ...standing }) => mount.status(status, standing),
    door: ({ door }) => options.onDoor?.(door),
    report: (report) => options.onReport?.(report),
    unlock: (line) => options.onUnlock?.(line),
    store: ({ key, value }) => mount.shelf?.write(key, value),
    fault: ({ message }) => mount.fault(new Error(message)),
  };

  // The page learns only that a call failed, so the host's engineer is shown the error itself.
  const watched = Object.entries(handlers).map(([name, handler]) => [
    name,
    async (params: never) => {
      try {
        return await handler(params);
      } catch (error) {
        if (!isRefusal(error)) mount.fault(error);
        throw error;
      }
    },
  ]);
  return Object.fromEntries(watched) as typeof handlers;
}
