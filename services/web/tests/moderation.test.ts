import { join } from "node:path";
import { decode } from "@msgpack/msgpack";
import type { Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import { nameOf, type Plaza, type ToClient } from "../sdk/src/index.js";
import { enter, settled } from "./support/browser.js";
import { control, figureIn, idOf, serve, soon, useChromium } from "./support/fixture.js";
import { ROOT } from "./support/server.js";

const device = useChromium();
const SMALL = { viewport: { width: 420, height: 560 }, reducedMotion: "reduce" } as const;
const sees = (bot: Plaza, id: string) => bot.figures().some((figure) => figure.id === id);
const sheet = (page: Page) => page.locator("#sheet").innerText();

describe("a report", () => {
  it("names nobody by default, and is called sent only after the server's answer", async () => {
    const server = await serve();
    const peer = await server.bot();
    const context = await device(SMALL);
    const held: (() => void)[] = [];
    let drop = () => {};
    await context.routeWebSocket(/plaza$/, (page) => {
      drop = () => void page.close();
      page.connectToServer().onMessage((bytes) => {
        if ((decode(bytes as Buffer) as ToClient).t === "reported") held.push(() => page.send(bytes));
        else page.send(bytes);
      });
    });
    const page = await enter(context, server.url);
    await page.locator(".plate.collector").press("Enter");
    await control(page, "Report").click();
    expect(await sheet(page)).toMatch(new RegExp(`does not name you or ${peer.you.handle}.*tell a grown-up`, "s"));

    await page.locator(".choice").first().click();
    await soon(() => held).toHaveLength(1);
    expect(await sheet(page)).toContain("Sending…");
    drop();
    await soon(() => sheet(page)).toMatch(/may not have arrived.*tell a grown-up/s);
    await settled(page);
    await control(page, "Try again").click();
    await soon(() => held).toHaveLength(2);
    held[1]();
    await soon(() => sheet(page)).toMatch(/was sent.*does not name.*tell a grown-up/s);
  });

  it("can be made about someone who spoke and left, and lists no mere visitor", async () => {
    const server = await serve();
    const [peer, visitor] = [await server.bot(), await server.bot()];
    const page = await enter(await device(SMALL), server.url);
    await peer.sendLine(peer.lineBook[0].lines[0].id);
    visitor.close();
    peer.close();
    await soon(() => figureIn(page, visitor.you.id)).toBeUndefined();
    await soon(() => figureIn(page, peer.you.id)).toBeUndefined();
    for (const name of ["Settings", "They have left"]) await control(page, name).click();
    expect(await page.locator("#sheet .card").allTextContents()).toEqual([peer.you.handle]);
    await control(page, peer.you.handle).click();
    await page.locator(".choice").first().click();
    await soon(() => sheet(page)).toContain("was sent");
  });
});

it("a hide takes the player out of the hidden one's sight too, after a reload as well, and they can still report", async () => {
  const server = await serve();
  const [pest, other] = [await server.bot(), await server.bot()];
  const page = await enter(await device(SMALL), server.url);
  const id = await idOf(page);
  await soon(() => sees(pest, id)).toBe(true);
  await page.getByLabel(`Meet ${pest.you.handle}`, { exact: true }).press("Enter");
  await control(page, "Hide").click();
  await soon(() => sees(pest, id)).toBe(false);

  const heard = new Map([pest, other].map((bot) => [bot, [] as string[]]));
  for (const [bot, list] of heard) {
    bot.on("joined", (who) => list.push(`joined ${who.id}`));
    bot.on("emoted", ({ who }) => list.push(`emoted ${who.id}`));
  }
  await page.reload();
  await settled(page);
  await page.keyboard.press("1");
  await soon(() => heard.get(other)).toContain(`emoted ${id}`);
  other.emote("wave");
  await soon(() => heard.get(pest)).toEqual([`emoted ${other.you.id}`]);

  for (const name of ["Settings", `Report ${pest.you.handle}`]) await control(page, name).click();
  await page.locator(".choice").first().click();
  await soon(() => sheet(page)).toContain("was sent");
});

it("collectors who share a handle have different names", async () => {
  // This town can make only 16 handles.
  const server = await serve({ town: join(ROOT, "tests/fixtures/harbour") });
  const bots = await Promise.all(Array.from({ length: 17 }, () => server.bot()));
  const page = await enter(await device(SMALL), server.url);
  await soon(() => page.locator(".plate.collector").count()).toBe(17);
  const names = await page.locator(".plate.collector, .plate.you").allTextContents();
  expect(new Set(names).size).toBe(18);
  expect(names).toEqual(expect.arrayContaining(bots.map(({ you }) => nameOf(you))));
});

it.each([
  ["the town", "", "#game"],
  ["the quiet town", "multiplayer_restricted", "#game"],
  ["the screen for under 13", "age=9", "#curtain"],
  ["a shut gate", "#token=not.a.token", "#curtain"],
])("%s links to the privacy notice", async (_, query, screen) => {
  const server = await serve();
  const context = await device(SMALL);
  const page = await enter(context, server.url, query);
  const [notice] = await Promise.all([context.waitForEvent("page"), page.locator(`${screen} a.privacy`).click()]);
  await notice.getByRole("heading", { name: "Privacy in the plaza" }).waitFor();
});
