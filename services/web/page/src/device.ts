// What the browser keeps, and which of its tabs this is.

const TABS_MAX = 64;
/** A reloaded page's former self may take a moment to let go. */
const RELOAD_WAIT_MS = 700;
/** A hidden tab's timers may run only once a minute. */
const LEASE_MS = 90_000;

/** Even naming `localStorage` throws where storage is blocked, so it is named only inside these calls. */
export const storage = {
  getItem: (key: string): string | null => localStorage.getItem(key),
  setItem: (key: string, value: string): void => localStorage.setItem(key, value),
};

/** This tab's own, which outlives a reload. */
export const tabStorage = {
  getItem: (key: string): string | null => sessionStorage.getItem(key),
  setItem: (key: string, value: string): void => sessionStorage.setItem(key, value),
};

export function ifAllowed<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function lock(tab: number, options: LockOptions): Promise<boolean> {
  return new Promise((taken) => {
    const hold = (held: Lock | null): Promise<never> | undefined => {
      taken(held !== null);
      return held ? new Promise<never>(() => {}) : undefined;
    };
    navigator.locks.request(`plaza.tab.${tab}`, options, hold).catch(() => taken(false));
  });
}

async function claimByLock(former: number): Promise<number> {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), RELOAD_WAIT_MS);
  if (former && (await lock(former, { signal: patience.signal }))) return former;
  for (let tab = 1; tab <= TABS_MAX; tab++) if (await lock(tab, { ifAvailable: true })) return tab;
  return 1;
}

/** Plain HTTP away from localhost has no locks, so there each tab keeps a lease in storage. */
function claimByLease(former: number): number {
  const key = (tab: number): string => `plaza.tab.${tab}`;
  const taken = (tab: number): boolean =>
    Math.abs(Date.now() - Number(ifAllowed(() => storage.getItem(key(tab))))) < LEASE_MS;
  let tab = former && !taken(former) ? former : 1;
  while (taken(tab)) tab++;
  const renew = (): void => ifAllowed(() => storage.setItem(key(tab), String(Date.now())));
  renew();
  setInterval(renew, LEASE_MS / 6);
  addEventListener("pageshow", renew);
  addEventListener("pagehide", () => ifAllowed(() => localStorage.removeItem(key(tab))));
  return tab;
}

/** The lowest number, from 1, that no other open tab has. A tab keeps its number through a reload. */
export async function claimTab(): Promise<number> {
  const former = Number(ifAllowed(() => tabStorage.getItem("plaza.tab"))) || 0;
  const tab = await ("locks" in navigator ? claimByLock(former) : claimByLease(former));
  ifAllowed(() => tabStorage.setItem("plaza.tab", String(tab)));
  return tab;
}
