import { readFlags } from "./flags.js";
import { startHosted } from "./host/hosted.js";
import type { RunningPage } from "./options.js";
import { startPage } from "./start.js";
import { showFault } from "./ui/curtain.js";

/** The link names the room and nothing else: your flags and token are not your friend's. */
const invite = (room: string): string => new URL(`?${new URLSearchParams({ room })}`, location.href).href;

/** The page on its own, told everything by its address. */
function startFromAddress(): Promise<RunningPage> {
  const { options, fault } = readFlags(new URL(location.href));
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
  return starting;
}

async function start(): Promise<void> {
  const address = new URL(location.href);
  const host = address.searchParams.get("host");
  const { plaza, game } = await (host === null ? startFromAddress() : startHosted(host, address.searchParams));
  if (readFlags(address).debug) Object.assign(globalThis, { plaza, game });
}

if (!("tooOld" in document.documentElement.dataset)) start().catch(showFault);
