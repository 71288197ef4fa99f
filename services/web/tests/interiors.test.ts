import { decode } from "@msgpack/msgpack";
import type { Page, WebSocketRoute } from "playwright-core";
import { describe, expect, it } from "vitest";
import { drawn, enter, PHONE, settled } from "./support/browser.js";
import { control, echoesIn, figureIn, idOf, leaveEcho, openRow } from "./support/fixture.js";
import { serve, soon, useChromium, watched } from "./support/fixture.js";
import { frameOf, openHost, reaches } from "./support/host.js";
import { arrives, doorIn, floorOf, mapOf, onScreen, runTo, SMALL } from "./support/indoors.js";
import { sign, TOKENS } from "./support/tokens.js";

const device = useChromium();
/** Several townspeople are in the hall. */
const EVENING = "2031-05-14T21:00:00Z";
const DRAWINGS = "**/v1/town/maps/*";

async function beforeTheHall(page: Page) {
  const door = await doorIn(page, "hall");
  await runTo(page, door.x, door.y + 1);
  return door;
}

describe("a door", () => {
  it("takes a held key through and on into the room, and a key toward it leads back out", async () => {
    const server = await serve();
    const { page, sent, requests } = await watched(await device(SMALL), server.url);
    expect(requests.filter((url) => /\/maps\/|indoor/.test(url))).toEqual([]);
    await beforeTheHall(page);
    await page.keyboard.down("ArrowUp");
    await arrives(page, "hall");
    const { y } = await doorIn(page, "hall");
    await soon(() => page.evaluate(() => plaza.you.y)).toBeLessThan(y - 1);
    await page.keyboard.up("ArrowUp");
    expect(await page.locator("#sign").textContent()).toContain("Hall");
    expect(await page.getByRole("log").textContent()).toContain("You are inside: Hall.");

    await page.keyboard.down("ArrowDown");
    await arrives(page, null);
    await page.keyboard.up("ArrowDown");
    expect(sent.filter((t) => t === "enter")).toHaveLength(2);
    expect(requests.filter((url) => url.includes("/maps/"))).toHaveLength(1);
  });

  it("opens for a walk that begins before any frame has seen the last one end", async () => {
    const page = await enter(await device(SMALL), (await serve()).url);
    const door = await doorIn(page, "hall");
    await runTo(page, door.x, door.y + 2);
    await page.evaluate(() => {
      const key = (type: string) => dispatchEvent(new KeyboardEvent(type, { code: "ArrowUp", key: "ArrowUp" }));
      key("keydown");
      key("keyup");
      // One frame that outlasts the step.
      for (const end = performance.now() + 400; performance.now() < end;);
      key("keydown");
    });
    await arrives(page, "hall");
  });

  it.each(["", "multiplayer_restricted"])(
    "takes a double tap through once, and then a key or a tap (%s)",
    async (query) => {
      const server = await serve({ "start-at": EVENING });
      const { page, sockets } = await watched(await device(PHONE), server.url, query);
      const maps = await page.evaluateHandle(() => {
        const seen: unknown[] = [];
        plaza.on("map", ({ name }) => seen.push(name));
        return seen;
      });
      const people = async () => (await drawn(page)).figures.slice(1).map(({ key }) => key);
      const outside = await people();
      await page.mouse.dblclick(...(await onScreen(page, await beforeTheHall(page))));
      await arrives(page, "hall");
      const inside = await people();
      expect([inside.length >= 3, inside.filter((id) => outside.includes(id))]).toEqual([true, []]);

      await page.keyboard.press("ArrowDown");
      await arrives(page, null);
      await page.touchscreen.tap(...(await onScreen(page, await doorIn(page, "hall"))));
      await arrives(page, "hall");
      await control(page, "Step outside").tap();
      await arrives(page, null);
      expect([await maps.jsonValue(), sockets.length]).toEqual([["hall", null, "hall", null], query ? 0 : 1]);
    },
  );

  it("says so while its room is slow to come or fails to, and opens when it has", async () => {
    const server = await serve();
    const page = await enter(await device(SMALL), server.url);
    let answer = (): void => {};
    const held = new Promise<void>((done) => (answer = done));
    await page.route(DRAWINGS, (route) => held.then(() => route.abort()));
    await beforeTheHall(page);
    await page.keyboard.press("ArrowUp");
    await page.getByText("Opening the door…").waitFor();
    answer();
    await page.getByText("The door is stuck").waitFor();
    expect(await mapOf(page)).toBe(null);
    await page.unroute(DRAWINGS);
    await control(page, "Step inside: Hall").click();
    await arrives(page, "hall");
  });

  it.each([true, false])("leaves you on one side of it when the socket drops (heard: %s)", async (heard) => {
    const server = await serve();
    const context = await device(SMALL);
    const sockets: WebSocketRoute[] = [];
    await context.routeWebSocket(/plaza$/, (socket) => {
      const back = socket.connectToServer();
      if (sockets.push(socket) > 1) return;
      const [from, to, last] = heard ? [back, socket, "entered"] : [socket, back, "enter"];
      from.onMessage((bytes) => {
        if ((decode(bytes as Buffer) as { t: string }).t !== last) return to.send(bytes);
        for (const end of [back, socket]) void end.close({ code: 4000 });
      });
    });
    const page = await enter(context, server.url);
    await beforeTheHall(page);
    await page.keyboard.press("ArrowUp");
    await soon(() => sockets.length).toBe(2);
    await settled(page);
    await arrives(page, heard ? "hall" : null);
    await control(page, heard ? "Step outside" : "Step inside: Hall").click();
    await arrives(page, heard ? null : "hall");
  });
});

describe("an interior", () => {
  it("shows and announces only those who are in it, and no echo", async () => {
    const server = await serve();
    const walker = await server.bot({ age: "16_plus" });
    await leaveEcho(walker, openRow(walker, 5), 2);
    const [friend, old] = [await server.bot({ maps: true }), await server.bot()];
    const page = await enter(await device(SMALL), server.url);
    const [id, door] = [await idOf(page), await doorIn(page, "hall")];
    await soon(() => echoesIn(page)).not.toEqual([]);
    const [x, y] = floorOf(friend, "hall");
    await friend.walkTo(x + 1, y, { map: "hall", run: true });
    await soon(() => figureIn(page, friend.you.id)).toBeUndefined();

    await runTo(page, x, y, "hall");
    await arrives(page, "hall");
    expect(await figureIn(page, friend.you.id)).toMatchObject({ x: x + 1, y });
    expect([await echoesIn(page), await page.locator(".plate.collector").count()]).toEqual([[], 1]);
    await soon(() => old.figures().find((figure) => figure.id === id)).toMatchObject({ x: door.x, y: door.y });
    const [unheard, heard] = old.lineBook[0].lines;
    const relayed = new Promise((done) => old.on("said", ({ who }) => who.id === friend.you.id && done(who)));
    old.say(unheard.id);
    friend.say(heard.id);
    await relayed;
    await soon(() => page.getByRole("log").textContent()).toContain(heard.text);
    expect(await page.getByRole("log").textContent()).not.toContain(`${old.you.handle}: ${unheard.text}`);
  });

  it("is open in a full room, and a reload there keeps your place", async () => {
    const server = await serve();
    const page = await enter(await device(SMALL), server.url);
    const [friend] = await Promise.all(Array.from({ length: 39 }, () => server.bot({ maps: true })));
    await runTo(page, ...floorOf(friend, "shop"), "shop");
    await arrives(page, "shop");
    expect(await page.evaluate(() => plaza.room)).toBe(friend.room);
    await page.reload();
    await settled(page);
    await arrives(page, "shop");
    expect(await page.evaluate(() => [plaza.you.x, plaza.you.y])).toEqual(floorOf(friend, "shop"));
  });

  it("is where you are welcomed if your seat is there, even before it can be drawn", async () => {
    const server = await serve({}, TOKENS);
    const token = sign({ sub: "sam" });
    const former = await server.bot({ token, maps: true });
    const [x, y] = floorOf(former, "shop");
    await former.walkTo(x, y, { map: "shop", run: true });
    const context = await device(SMALL);
    await context.route(DRAWINGS, (route) => route.abort());
    const page = await enter(context, server.url, `#token=${token}`);
    expect([await mapOf(page), (await drawn(page)).figures[0]]).toMatchObject(["shop", { x, y }]);
    await page.getByText("still being lit").waitFor();
    await control(page, "Find the way out").waitFor();
    await context.unroute(DRAWINGS);
    await arrives(page, "shop");
    expect((await drawn(page)).interior?.drawing.layers).not.toEqual([]);
  });
});

it("a host keeps the door that it claims, and its walks are on the plaza unless it names a map", async () => {
  const server = await serve();
  const friend = await server.bot({ maps: true });
  const [shop, hall] = ["shop", "hall"].map((name) => friend.town.doors.find((door) => door.name === name)!);
  const page = await openHost(await device(SMALL), server);
  const sign = () => frameOf(page).locator("#sign").textContent();
  await page.evaluate(() => mount({ doors: { shop: () => new Promise(() => {}) } }));
  const wentIn = await page.evaluate(async ({ x, y }) => {
    await town.walkTo(x, y, { run: true });
    return [...(await Promise.all([town.goInside(), town.goInside()])), await town.goInside()];
  }, hall);
  expect(wentIn).toEqual([true, false, false]);
  expect(await page.evaluate(([x, y]) => town.walkTo(x, y, { map: "hall" }), floorOf(friend, "hall"))).toBe(true);
  await soon(sign).toContain("Hall");

  expect(await page.evaluate(({ x, y }) => town.walkTo(x, y + 1, { run: true }), shop)).toBe(true);
  await page.evaluate(() => town.focus());
  await page.keyboard.press("ArrowUp");
  await control(frameOf(page), "Step inside: Shop").click();
  await reaches(page, "inside");
  expect(await sign()).toContain(friend.town.name);
  expect(await page.evaluate(() => heard)).toMatchObject({ doors: ["hall", "shop"], errors: [] });
});
