import { decode, encode } from "@msgpack/msgpack";
import type { Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import { drawn, enter, settled } from "./support/browser.js";
import { control, openRow, serve, soon, useChromium } from "./support/fixture.js";
import { doorIn, runTo, SMALL } from "./support/indoors.js";

const device = useChromium();
const toast = (page: Page) => page.locator("#toast").innerText();
const placeOf = (page: Page) => page.evaluate(() => [plaza.room, plaza.you.x, plaza.you.y]);

describe("nothing looks done unless it was:", () => {
  it("three quick lines are all heard, in order, and those that wait say so", async () => {
    const server = await serve();
    const peer = await server.bot();
    const heard: number[] = [];
    peer.on("said", ({ who, line }) => who.kind === "collector" && heard.push(line.id));
    const page = await enter(await device(SMALL), server.url);
    const lines = peer.lineBook[0].lines.slice(0, 3);
    const waiting = await page.evaluate(() => {
      for (const line of [0, 1, 2]) {
        document.querySelector<HTMLElement>("#branches button")!.click();
        document.querySelectorAll<HTMLElement>(".choice")[line].click();
      }
      return document.getElementById("queue")!.textContent;
    });
    expect(waiting).toBe(`Up next: ${lines[1].text}Up next: ${lines[2].text}`);
    await soon(() => heard).toEqual(lines.map(({ id }) => id));
    await page.locator("#queue").waitFor({ state: "hidden" });
  });

  it("a refused card or line is never drawn, and the page says so", async () => {
    const server = await serve();
    const peer = await server.bot();
    const context = await device(SMALL);
    await context.routeWebSocket(/plaza$/, (socket) => {
      const back = socket.connectToServer();
      socket.onMessage((bytes) => {
        const { t } = decode(bytes as Buffer) as { t: string };
        if (t !== "show" && t !== "say") return back.send(bytes);
        socket.send(Buffer.from(encode({ t: "refused", what: t, reason: "not_allowed" })));
      });
    });
    const page = await enter(context, server.url);
    await page.locator(".plate.collector").press("Enter");
    for (const name of ["Show a card", "Holo"]) await control(page, name).press("Enter");
    await soon(() => toast(page)).toContain("could not be shown");
    const [{ name, lines }] = peer.lineBook;
    for (const each of [name, lines[0].text]) await control(page, each).press("Enter");
    await soon(() => toast(page)).toContain(`This was not sent: ${lines[0].text}`);
    expect((await drawn(page)).figures[0].card).toBeUndefined();
    expect(await page.getByRole("log").textContent()).not.toMatch(/You:|You showed/);
  });

  it("a friend's link to a full or closed room says so", async () => {
    const server = await serve();
    const [friend] = await Promise.all(Array.from({ length: 40 }, () => server.bot()));
    for (const room of [friend.room, "long-gone"]) {
      const page = await enter(await device(SMALL), server.url, `room=${room}`);
      await page.getByText("Your friend's room is full or has closed").waitFor();
      await control(page, "OK").click();
      expect(await page.locator("#whereabouts").isVisible()).toBe(false);
      await page.close();
    }
  });
});

it("a reload keeps your room and tile, and says nothing of it", async () => {
  const server = await serve();
  const peer = await server.bot();
  const page = await enter(await device(SMALL), server.url);
  const [x, y] = openRow(peer, 5);
  await runTo(page, x + 4, y);
  await page.reload();
  await settled(page);
  expect(await placeOf(page)).toEqual([peer.room, x + 4, y]);
  expect(await page.locator("#notices").innerText()).not.toContain("could not be kept");
});

it("in an outage the door is not lit, the next try is shown and can be had now, and a lost place is told", async () => {
  const server = await serve();
  const page = await enter(await device(SMALL), server.url);
  const door = await doorIn(page, "hall");
  await runTo(page, door.x, door.y);
  await control(page, "Step inside: Hall").waitFor();
  await server.halt("SIGKILL");
  await page.locator("#action:disabled").waitFor();
  await page.getByText(/Next try in \d+ second/).waitFor();
  await soon(() => page.evaluate(() => plaza.retryIn ?? 0)).toBeGreaterThan(3_500);
  await server.run();
  const waitLeft = await page.evaluate(() => {
    document.querySelector<HTMLElement>("#banner button")?.click();
    return plaza.retryIn;
  });
  expect(waitLeft).toBeUndefined();
  await page.getByText("could not be kept").waitFor();
});

it("the network's return ends the wait for the town", async () => {
  const server = await serve();
  const page = await (await device(SMALL)).newPage();
  await page.route("**/v1/town*", (route) => route.abort());
  await page.goto(`${server.url}/?debug`);
  const tryNow = async () => {
    await control(page, "Try now").press("Enter");
    return (await page.getByText("Next try").textContent()) ?? "";
  };
  await soon(tryNow).toMatch(/in 2\d seconds/);
  await page.unroute("**/v1/town*");
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await page.locator("body[data-status=live]").waitFor({ timeout: 10_000 });
});
