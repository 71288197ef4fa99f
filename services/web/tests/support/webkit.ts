// WebKitGTK's MiniBrowser, by WebDriver, on a display of its own.

import { once } from "node:events";
import { rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { type Driver, VIEW } from "./driver.js";
import { type Cleanup, onPath, startProgram } from "./programs.js";
import { scratch } from "./server.js";

const [DRIVER, XVFB] = [onPath("WebKitWebDriver"), onPath("Xvfb")];
export const hasWebKit = DRIVER !== undefined && XVFB !== undefined;

/** The driver can't pick a port and tell of it. */
async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

export async function startWebKit(cleanup: Cleanup): Promise<Driver> {
  const home = scratch();
  cleanup(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const screen = startProgram(XVFB!, ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x768x24"]);
  cleanup(screen.stop);
  const display = await screen.until((output) => /^(\d+)$/m.exec(output)?.[1]);
  const port = await freePort();
  // With no GPU, compositing would be done by a software OpenGL, at a few frames a second.
  const env = { DISPLAY: `:${display}`, GDK_BACKEND: "x11", HOME: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = startProgram(DRIVER!, [`--port=${port}`], env);
  cleanup(driver.stop);

  async function call<T>(path: string, body?: object): Promise<T> {
    const init = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, init);
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }
  await driver.until(() => call("status").catch(() => undefined));
  // By default the driver runs its own build's MiniBrowser, with --automation.
  const { sessionId, capabilities } = await call<{ sessionId: string; capabilities: { browserVersion: string } }>(
    "session",
    { capabilities: {} },
  );
  const ask = <T>(path: string, body?: object) => call<T>(`session/${sessionId}/${path}`, body);
  await ask("window/rect", VIEW);
  return {
    version: capabilities.browserVersion,
    go: (url) => ask("url", { url }),
    reload: () => ask("refresh", {}),
    evaluate: (expression) => ask("execute/async", { script: `(${expression}).then(arguments[0])`, args: [] }),
    act: (source) => ask("actions", { actions: [source] }),
    screenshot: () => ask("screenshot"),
  };
}
