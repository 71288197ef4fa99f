// Served as `/embed.js`, and run in a host's page.

import { mountPlaza as mount } from "../../sdk/src/embed/mount.js";
import type { MountOptions } from "../../sdk/src/embed/options.js";

export { TokenRefused } from "../../sdk/src/token.js";

export function mountPlaza(element: Element | null, options: MountOptions = {}): ReturnType<typeof mount> {
  return mount(element, { ...options, server: options.server ?? new URL(".", import.meta.url).href });
}
