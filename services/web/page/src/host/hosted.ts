import { areasOf } from "../../../sdk/src/area.js";
import type { Layout, PageMethods } from "../../../sdk/src/embed/messages.js";
import { type Handlers, Rpc } from "../../../sdk/src/embed/rpc.js";
import type { Plaza } from "../../../sdk/src/index.js";
import { ifAllowed } from "../device.js";
import type { RunningPage } from "../options.js";
import { startPage } from "../start.js";
import { NATIVE, openChannel } from "./channel.js";
import { type Bridge, loginFrom, optionsFrom } from "./settings.js";

const FORGETFUL = 'This browser gives the town no storage, so a hide ends with the visit. Pass "storage".';

function layoutOf({ town }: Plaza): Layout {
  return Object.fromEntries(Object.entries(town).filter(([name]) => name !== "drawing")) as Layout;
}

/** The names that a host gave and the town lacks would otherwise fail in silence. */
function strayDoors({ town }: Plaza, named: string[]): string[] {
  const doors = [...new Set(areasOf(town).flatMap(({ doors }) => doors.map(({ name }) => name)))];
  const stray = named.filter((name) => !doors.includes(name));
  return stray.map((name) => `This town has no door "${name}". It has: ${doors.join(", ")}.`);
}

/** A web view has no tabs: a link would do nothing, or would take the town's place. */
function handLinksToApp(bridge: Bridge): void {
  addEventListener("click", (event) => {
    const url = (event.target as Element).closest("a")?.href;
    if (!url) return;
    event.preventDefault();
    bridge.call("open", { url }).catch(() => open(url));
  });
}

/** The page inside a host's game, told everything over the bridge. */
export function startHosted(host: string, address: URLSearchParams): Promise<RunningPage> {
  const items = new Map<string, string>();
  const handlers: Handlers<PageMethods> = {
    walkTo: async ({ x, y, run, map = null }) => (await running).game.walkTo(x, y, { run, map }),
    goInside: async () => (await running).game.doors.goInside(),
    rejoin: async () => (await running).plaza.rejoin(),
    pause: async () => (await running).game.pause(),
    resume: async () => (await running).game.resume(),
    async changeLogin(given) {
      const page = await running;
      try {
        page.changeLogin(loginFrom(bridge, given));
      } catch (error) {
        // The next player must not go on as the last one.
        page.plaza.close();
        throw error;
      }
    },
    reachLevel: async ({ level }) => void (await running).plaza.reachLevel(level),
    layout: async () => layoutOf((await running).plaza),
    async stored({ key, value }) {
      items.set(key, value);
      (await running).wake();
    },
    close: async () => (await running).plaza.close(),
  };
  const post = openChannel(host, (data) => bridge.receive(data));
  const bridge: Bridge = new Rpc(post, handlers);
  if (host === NATIVE) handLinksToApp(bridge);

  const running = bridge.call("settings").then(async (settings = {}) => {
    const extra = [...address.keys()].find((name) => name !== "host" && name !== "debug");
    if (extra || location.hash) throw new RangeError(`With ?host, give "${extra ?? "#"}" in the settings instead.`);
    const page = await startPage(optionsFrom(bridge, settings, items));
    for (const message of strayDoors(page.plaza, settings.doors ?? [])) bridge.notify("fault", { message });
    if (settings.stored == null && !ifAllowed(() => localStorage)) bridge.notify("fault", { message: FORGETFUL });
    return page;
  });
  running.catch(({ message }: Error) => {
    bridge.notify("fault", { message });
    bridge.notify("status", { status: "ended", reason: "closed" });
  });
  return running;
}
