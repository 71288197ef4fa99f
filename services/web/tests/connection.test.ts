import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { drawn, enter, settled } from "./support/browser.js";
import { control, figureIn, idOf, openRow, serve, soon, useChromium } from "./support/fixture.js";
import { binary, type Server } from "./support/server.js";

const device = useChromium();

/** A proxy that serves the plaza under /town, and can let its open sockets go dead. */
async function proxy(server: Server) {
  const port = Number(new URL(server.url).port);
  const inner = (path = "") => (path.startsWith("/town/") ? path.slice("/town".length) : "/outside-the-prefix");
  const pipes: [Socket, Socket][] = [];
  const front = createServer((asked, answer) => {
    request({ host: "127.0.0.1", port, path: inner(asked.url), headers: asked.headers }, (answered) => {
      answered.pipe(answer.writeHead(answered.statusCode!, answered.headers));
    }).end();
  });
  front.on("upgrade", (asked, outer: Socket) => {
    const back = connect(port, "127.0.0.1");
    const headers = Object.entries(asked.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    back.write(`GET ${inner(asked.url)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    for (const socket of [outer, back]) socket.on("error", () => socket.destroy());
    outer.pipe(back).pipe(outer);
    pipes.push([outer, back]);
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of pipes.flat()) socket.destroy();
    front.close().closeAllConnections();
  });
  const deafen = () => pipes.flat().forEach((socket) => socket.unpipe());
  return { url: `http://127.0.0.1:${(front.address() as AddressInfo).port}/town`, deafen, pipes };
}

describe("the connection", () => {
  it("works under a path prefix, and after a silent drop has the same tile with nobody the wiser", async () => {
    const server = await serve();
    const { url, deafen, pipes } = await proxy(server);
    const peer = await server.bot();
    const page = await enter(await device(), url);
    const id = await idOf(page);
    const seen = () => peer.figures().find((figure) => figure.id === id);
    const [x, y] = openRow(peer, 5);
    await page.evaluate(([x, y]) => plaza.walkTo(x + 2, y), [x, y]);
    await soon(seen).toMatchObject({ x: x + 2, y });
    const comings: string[] = [];
    for (const name of ["joined", "left"] as const) peer.on(name, () => comings.push(name));

    deafen();
    await soon(() => pipes.length).toBe(2);
    await settled(page);
    expect(await figureIn(page, id)).toMatchObject({ x: x + 2, y });
    await page.evaluate(([x, y]) => plaza.walkTo(x + 4, y), [x, y]);
    await soon(seen).toMatchObject({ x: x + 4, y });
    expect(comings).toEqual([]);
  });

  it.each(["SIGTERM", "SIGKILL"] as const)("says that it is reconnecting after %s, and comes back", async (signal) => {
    const server = await serve();
    const page = await enter(await device(), server.url);
    const id = await idOf(page);
    await server.halt(signal);
    await page.getByText("Reconnecting…").waitFor();
    await server.run();
    await settled(page);
    expect([await idOf(page), await page.locator("#banner").isVisible()]).toEqual([id, false]);

    const peer = await server.bot();
    const [x, y] = openRow(peer, 3);
    await page.evaluate(([x, y]) => plaza.walkTo(x + 2, y), [x, y]);
    await soon(() => peer.figures().find((figure) => figure.id === id)).toMatchObject({ x: x + 2, y });
  });

  it("says when it has been replaced, and can take the place back", async () => {
    const env = { PLAZA_TOKEN_KEY: "a token key for tests and nothing else" };
    const server = await serve({}, env);
    const token = execFileSync(binary(), ["token", "--sub", "sam"], { env, encoding: "utf8" }).trim();
    const page = await enter(await device(), server.url, `#token=${token}`);
    const twin = await server.bot({ token });
    await control(page, "Play here").click();
    await soon(() => twin.reason).toBe("replaced");
    await settled(page);
    expect(await idOf(page)).toBe(twin.you.id);

    const stranger = await enter(await device(), server.url);
    expect(await stranger.locator("#curtain").textContent()).toContain("could not tell who you are");
  });

  it("stays connected in a hidden tab, and comes back without a sprint", async () => {
    const server = await serve();
    const peer = await server.bot();
    const context = await device();
    // Headless tabs are always visible, so this does what a browser does to a hidden one: no frames, slow timers.
    await context.addInitScript(() => {
      const [frame, interval] = [requestAnimationFrame.bind(window), setInterval.bind(window)];
      const whenShown = (action: () => void) => document.addEventListener("visibilitychange", action, { once: true });
      window.requestAnimationFrame = (draw) =>
        frame((time) => (document.hidden ? whenShown(() => frame(draw)) : draw(time)));
      Object.assign(window, {
        setInterval: (tick: () => void, ms: number) => interval(() => document.hidden || tick(), ms),
      });
    });
    const page = await enter(context, server.url);
    const setHidden = (value: boolean) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    const statuses = await page.evaluateHandle(() => {
      const seen: string[] = [];
      plaza.on("status", (status) => seen.push(status));
      return seen;
    });

    await setHidden(true);
    const [x, y] = openRow(peer, 11);
    for (const end of [x + 10, x, x + 10]) await peer.walkTo(end, y);
    peer.emote("wave");
    // A join is drawn after the steps before it, so by then those are over for the page too.
    const [, witness] = await Promise.all([new Promise((arrived) => peer.on("joined", arrived)), server.bot()]);
    const [first] = await Promise.all([drawn(page), setHidden(false)]);
    expect(first.figures.find(({ key }) => key === peer.you.id)).toMatchObject({ x: x + 10, y, moving: false });
    await soon(() => figureIn(page, witness.you.id)).toBeDefined();
    expect(await statuses.jsonValue()).toEqual([]);
  });
});

describe("company", () => {
  it.each([true, false])("a second tab is a second collector, even after a reload (locks: %s)", async (locks) => {
    const server = await serve();
    const context = await device({ viewport: { width: 480, height: 480 } });
    if (!locks) await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "locks"));
    const [one, two] = [await enter(context, server.url), await enter(context, server.url)];
    const ids = [await idOf(one), await idOf(two)];
    expect(ids[0]).not.toBe(ids[1]);
    await two.reload();
    await settled(two);
    expect([await idOf(one), await idOf(two)]).toEqual(ids);
    await soon(() => figureIn(one, ids[1])).toBeDefined();
    await soon(() => figureIn(two, ids[0])).toBeDefined();
  });

  it("a link brings a friend from another zone, and carries none of your flags", async () => {
    const server = await serve({ zones: "UTC,Asia/Tokyo" });
    const host = await enter(
      await device({ permissions: ["clipboard-read", "clipboard-write"] }),
      server.url,
      "zone=Asia/Tokyo&underage",
    );
    await control(host, "Settings").click();
    await control(host, "Copy the link").click();
    await control(host, "Copied!").waitFor();
    const link = new URL(await host.evaluate(() => navigator.clipboard.readText()));
    expect([...link.searchParams.keys()]).toEqual(["room"]);
    const friend = await enter(await device({ timezoneId: "UTC" }), link.origin, link.search.slice(1));
    await soon(async () => figureIn(host, await idOf(friend))).toBeDefined();
  });

  it("plays with a damaged profile, or with no storage at all", async () => {
    const server = await serve();
    const [damaged, shut] = [await device(), await device()];
    await damaged.addInitScript(() => location.host && localStorage.setItem("plaza.profile", "{oops"));
    await shut.addInitScript(() => {
      const get = () => {
        throw new DOMException("blocked", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
    });
    for (const context of [damaged, shut]) {
      const page = await enter(context, server.url);
      expect(await page.evaluate(() => [plaza.status, plaza.talk("moss").greeting])).toEqual(["live", true]);
    }
  });
});
