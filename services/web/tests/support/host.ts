// A studio's page, on another site, with the town mounted in it.

import type { BrowserContext, Page } from "playwright-core";
import type * as embed from "../../page/src/embed.js";
import type { MountedPlaza, MountOptions } from "../../sdk/src/index.js";
import { soon } from "./fixture.js";
import type { Server } from "./server.js";
import { site } from "./site.js";

declare global {
  const town: MountedPlaza;
  /** What the host has been told, in order. */
  const heard: { statuses: string[]; errors: string[]; doors: string[]; reports: unknown[]; unlocks: string[] };
  /** Mounts the town, with listeners that write to `heard`. */
  const mount: (options: MountOptions) => void;
  const TokenRefused: typeof embed.TokenRefused;
}

export const hostHtml = ({ url }: Server, more = ""): string => `<!doctype html><title>Host</title>
  <div id="town" style="width: 480px; height: 420px"></div><div id="elsewhere"></div>${more}
  <script type="module">
    import { mountPlaza, TokenRefused } from "${url}/embed.js";
    const heard = { statuses: [], errors: [], doors: [], reports: [], unlocks: [] };
    const listeners = {
      onStatus: (status, { reason }) => heard.statuses.push(reason ? status + " " + reason : status),
      onError: (error) => heard.errors.push(error.message),
      onDoor: (door) => heard.doors.push(door),
      onReport: (report) => heard.reports.push(report),
      onUnlock: (line) => heard.unlocks.push(line.text),
    };
    const mount = (options) => {
      globalThis.town = mountPlaza(document.getElementById("town"), { ...listeners, storage: localStorage, ...options });
    };
    Object.assign(globalThis, { heard, mount, TokenRefused });
  </script>`;

/** Opens the host's page. Nothing is mounted yet. */
export async function openHost(device: BrowserContext, server: Server, more = ""): Promise<Page> {
  const page = await device.newPage();
  await page.goto(await site(() => hostHtml(server, more)));
  return page;
}

export const frameOf = (page: Page) => page.frameLocator("iframe[title='The town']");
export const reaches = (page: Page, status: string) =>
  soon(() => page.evaluate(() => heard.statuses.at(-1))).toBe(status);
