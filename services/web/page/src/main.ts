import { readFlags } from "./flags.js";
import type { RunningPage } from "./options.js";
import { showFault, startPage } from "./start.js";

/** The link names the room and nothing else: your flags and token are not your friend's. */
const invite = (room: string): string => new URL(`?${new URLSearchParams({ room })}`, location.href).href;

/** The page on its own, told everything by its address. */
async function startFromAddress(): Promise<RunningPage> {
  const { options, fault, debug } = readFlags(new URL(location.href));
  const starting = startPage({ ...options, invite }, fault);
  // A new fragment loads no new page.
  addEventListener("hashchange", ({ newURL }) => {
    const next = readFlags(new URL(newURL)).options;
    options.token = next.token ?? options.token;
    const login = { ...next, token: options.token };
    starting.then(
      (running) => running.changeLogin(login),
      () => location.reload(),
    );
  });
  const running = await starting;
  if (debug) Object.assign(globalThis, { plaza: running.plaza, game: running.game });
  return running;
}

startFromAddress().catch(showFault);
