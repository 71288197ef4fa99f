// Headless Firefox, by its own WebDriver BiDi.

import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import { type Driver, VIEW } from "./driver.js";
import { type Cleanup, onPath, startProgram } from "./programs.js";
import { scratch } from "./server.js";

const FIREFOX = process.env.FIREFOX || onPath("firefox-esr", "firefox");
export const hasFirefox = FIREFOX !== undefined;

/** Tests stay on loopback, so Firefox need look up nobody. */
const PREFERENCES = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.ipc.processPrelaunch.enabled": false,
};

export async function startFirefox(cleanup: Cleanup): Promise<Driver> {
  const home = scratch();
  cleanup(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(home, "user.js"), lines.join(""));
  const args = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0", "about:blank"];
  const firefox = startProgram(FIREFOX!, args, { HOME: home });
  cleanup(firefox.stop);
  const socket = new WebSocket(
    `${await firefox.until((output) => /listening on (ws:\S+)\s/.exec(output)?.[1])}/session`,
  );
  cleanup(() => socket.terminate());
  await once(socket, "open");

  let calls = 0;
  function call<T>(method: string, params: object): Promise<T> {
    const id = ++calls;
    socket.send(JSON.stringify({ id, method, params }));
    return new Promise((done, fail) => {
      socket.on("message", function hear(data) {
        const answer = JSON.parse(String(data)) as { id?: number; type: string; result: T; message: string };
        if (answer.id !== id) return;
        socket.off("message", hear);
        if (answer.type === "error") fail(new Error(`${method}: ${answer.message}`));
        else done(answer.result);
      });
    });
  }
  const { capabilities } = await call<{ capabilities: { browserVersion: string } }>("session.new", {
    capabilities: {},
  });
  const { context } = await call<{ context: string }>("browsingContext.create", { type: "tab" });
  await call("browsingContext.setViewport", { context, viewport: VIEW });
  return {
    version: capabilities.browserVersion,
    go: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
    reload: () => call("browsingContext.reload", { context, wait: "complete" }),
    async evaluate(expression) {
      const params = { expression, target: { context }, awaitPromise: true };
      const answer = await call<{ result?: { value: string } }>("script.evaluate", params);
      if (!answer.result) throw new Error(JSON.stringify(answer));
      return answer.result.value;
    },
    act: (source) => call("input.performActions", { context, actions: [source] }),
    screenshot: async () => (await call<{ data: string }>("browsingContext.captureScreenshot", { context })).data,
  };
}
