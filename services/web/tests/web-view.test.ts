// The test plays a native app: it has the page's JSON, and answers by running a line of script.

import type { BrowserContext } from "playwright-core";
import { expect, it } from "vitest";
import type { Message } from "../sdk/src/embed/rpc.js";
import { control, serve, soon, useChromium } from "./support/fixture.js";
import type { Server } from "./support/server.js";
import { sign, TOKENS } from "./support/tokens.js";

const device = useChromium();
const SMALL = { viewport: { width: 375, height: 500 }, reducedMotion: "reduce" } as const;
const PORTS = {
  Android: "globalThis.plazaHost = { postMessage: toApp }",
  iOS: "globalThis.webkit = { messageHandlers: { plazaHost: { postMessage: toApp } } }",
};

async function app(context: BrowserContext, server: Server, port: string, answers: Record<string, () => object>) {
  const page = await context.newPage();
  const inbox: Message[] = [];
  const send = (message: object) =>
    page.evaluate(`plazaPage.postMessage(${JSON.stringify({ jsonrpc: "2.0", ...message })})`);
  await page.exposeFunction("toApp", (json: string) => {
    const message = JSON.parse(json) as Message;
    const answer = answers[message.method ?? ""];
    inbox.push(message);
    if (answer) void send({ id: message.id, ...answer() });
  });
  await page.addInitScript(port);
  await page.goto(`${server.url}/?host=app`);
  const last = (method: string) => inbox.findLast((message) => message.method === method);
  async function call(method: string, params?: object) {
    const id = `call ${inbox.length}`;
    await send({ id, method, params });
    await soon(() => inbox.some((message) => message.id === id)).toBe(true);
    return inbox.find((message) => message.id === id)!;
  }
  return { page, inbox, send, last, call };
}

it.each(Object.entries(PORTS))("an app on %s signs in, stores, opens its shop and takes the links", async (_, port) => {
  const server = await serve({}, TOKENS);
  const friend = await server.bot({ token: sign({ sub: "friend" }) });
  const shop = friend.town.doors.find(({ name }) => name === "shop")!;
  let token: object = { result: sign({ sub: "kim" }) };
  const context = await device(SMALL);
  const { page, inbox, send, last, call } = await app(context, server, port, {
    settings: () => ({
      result: { token: true, communication_restricted: true, age: null, doors: ["shop"], stored: {} },
    }),
    token: () => token,
    open: () => ({ result: null }),
  });
  await soon(() => last("status")?.params).toEqual({ status: "live", room: friend.room });
  expect(inbox.filter(({ method }) => method === "store").map(({ params }) => params)).toContainEqual({
    key: "plaza.signals",
    value: '{"communication_restricted":true}',
  });
  await control(page, "Wave").waitFor();
  expect(await page.locator("#branches button").count()).toBe(0);

  await page.getByRole("link", { name: "Privacy" }).click();
  await soon(() => last("open")?.params).toEqual({ url: `${server.url}/privacy#one-way` });
  expect(context.pages()).toHaveLength(1);

  expect((await call("dance")).error?.code).toBe(-32601);
  expect((await call("walkTo", { x: "far" })).error?.code).toBe(-32602);
  expect((await call("walkTo", { x: shop.x, y: shop.y, run: true })).result).toBe(true);
  await control(page, "Step inside: Shop").click();
  await soon(() => last("screen")?.params).toEqual({ door: "shop" });
  token = { error: { code: 403, message: "signed out" } };
  await send({ id: last("screen")!.id, result: null });
  await soon(() => last("status")?.params).toEqual({ status: "ended", reason: "token_refused" });
});

it("an app's misspelt signal keeps the gate shut, and the app is told", async () => {
  const server = await serve();
  const { page, last } = await app(await device(SMALL), server, PORTS.Android, {
    settings: () => ({ result: { isUnderage: true } }),
  });
  await soon(() => last("status")?.params).toEqual({ status: "ended", reason: "closed" });
  expect(last("fault")?.params).toEqual({ message: expect.stringContaining('There is no option "isUnderage"') });
  expect(await page.locator("#curtain h2").textContent()).toBe("The gate is stuck");
});
