import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { drawn, enter, settled, spot } from "./support/browser.js";
import {
  control,
  echoesIn,
  figureIn,
  leaveEcho,
  openRow,
  serve,
  soon,
  useChromium,
  watched,
} from "./support/fixture.js";
import { WEB } from "./support/server.js";

const device = useChromium();
const RECORDED = { age: "16_plus" } as const;

describe("echoes", () => {
  it("E3 a lone collector sees echoes, and taps pass through them", async () => {
    const server = await serve();
    const walker = await server.bot(RECORDED);
    await leaveEcho(walker, openRow(walker, 5), 2);
    const page = await enter(await device(), server.url);
    await soon(async () => (await echoesIn(page)).filter(({ moving }) => moving).length).toBe(1);
    expect(await page.locator(".plate.collector").count()).toBe(0);

    // Pressing within the frame makes sure that the echo is still under the finger.
    const tap = await page.evaluate(
      () =>
        new Promise<{ figure: string; walks: boolean }>((done) => {
          game.onFrame = ({ figures }) => {
            const echo = figures.find(({ pale, x }) => pale && Math.abs(x - plaza.you.x) > 1);
            const { art } = game.page;
            const feet = echo && art.feetToScreen(echo.key);
            if (!feet) return;
            game.onFrame = undefined;
            const press = { clientX: feet.x, clientY: feet.y - art.tilePixels / 2, isPrimary: true, bubbles: true };
            for (const type of ["pointerdown", "pointerup", "click"]) {
              document.getElementById("world")!.dispatchEvent(new PointerEvent(type, press));
            }
            done({ figure: echo.figure, walks: plaza.goal !== undefined });
          };
        }),
    );
    expect(walker.town.echo_figures).toContain(tap.figure);
    expect([tap.walks, await page.getByRole("dialog").count()]).toEqual([true, 0]);
  });
});

describe("modes", () => {
  it("S2 with multiplayer restricted the page opens no socket and draws no echo", async () => {
    const server = await serve();
    const walker = await server.bot(RECORDED);
    await leaveEcho(walker, openRow(walker, 5));
    const peer = await server.bot();
    const { page, sockets, requests } = await watched(await device(), server.url, "multiplayer_restricted&zone=UTC");
    await page.evaluate(([x, y]) => plaza.walkTo(x + 4, y), openRow(peer, 5));

    const keys = (await drawn(page)).figures.map(({ key }) => key);
    expect(keys).toEqual(["you", ...peer.town.townspeople.map(({ id }) => id)]);
    expect(await page.locator("#banner").textContent()).toContain("quiet");
    expect([sockets, await page.locator("#dock").isVisible()]).toEqual([[], false]);
    expect(requests.filter((url) => url.includes("quiet"))).toEqual([`${server.url}/v1/quiet?zone=UTC&can=maps`]);
  });

  it.each(["underage", "communication_restricted"])("S3 with %s there are emotes and no line book", async (flag) => {
    const server = await serve();
    const peer = await server.bot();
    const { page, sent } = await watched(await device(), server.url, flag);
    expect([await page.locator("#branches button").count(), await page.locator("#emotes button").count()]).toEqual([
      0, 8,
    ]);

    await control(page, "Wave").click();
    await page.keyboard.press("t");
    peer.say(peer.lineBook[0].lines[0].id);
    peer.emote("heart");
    await soon(() => page.getByRole("log").textContent()).toContain(`${peer.you.handle}: (Heart)`);
    expect([await page.locator(".bubble.collector").count(), sent]).toEqual([0, ["hello", "emote"]]);

    await page.locator(".plate.collector").press("Enter");
    expect(await page.locator("#sheet .button").allTextContents()).toEqual(["Hide", "Report"]);
  });

  it("S1 under 13 there is a handle and no plaza", async () => {
    const server = await serve();
    const { page, sockets, requests } = await watched(await device(), server.url, "age=under_13");
    const heading = await page.locator("#curtain h2").textContent();
    expect(heading).toMatch(/^Hello, \S+ \S+!$/);
    expect([sockets, requests.filter((url) => url.includes("quiet")), (await drawn(page)).figures]).toEqual([
      [],
      [],
      [],
    ]);
    await page.reload();
    await settled(page);
    expect(await page.locator("#curtain h2").textContent()).toBe(heading);
  });
});

describe("hiding and reporting", () => {
  it("S4 hiding someone takes away their figure and their echo, until it is undone", async () => {
    const server = await serve();
    const guest = "the one who will be hidden";
    const [walker, other] = [await server.bot({ ...RECORDED, guest }), await server.bot(RECORDED)];
    const [x, y] = openRow(walker, 5);
    await other.walkTo(x + 4, y);
    await Promise.all([leaveEcho(walker, [x, y]), other.walkTo(x, y, { run: true })]);
    other.close();
    const peer = await server.bot({ guest });
    await peer.walkTo(x + 2, y);

    const page = await enter(await device(), server.url);
    await soon(async () => (await echoesIn(page)).length).toBe(2);
    const { x: left, y: top } = await spot(page, peer.you.id);
    await page.mouse.click(left, top);
    await control(page, "Hide").click();

    // Two walks would have been on at once by the time that one of them plays again.
    const watch = () =>
      page.evaluate(
        (id) =>
          new Promise((done) => {
            const plays = new Set<string>();
            let most = 0;
            let peerDrawn = false;
            game.onFrame = ({ figures }) => {
              const echoes = figures.filter(({ pale }) => pale);
              for (const { key } of echoes) plays.add(key);
              most = Math.max(most, echoes.length);
              peerDrawn ||= figures.some(({ key }) => key === id);
              if (plays.size >= 2) done({ most, peerDrawn });
            };
          }),
        peer.you.id,
      );
    peer.say(peer.lineBook[0].lines[0].id);
    expect(await watch()).toEqual({ most: 1, peerDrawn: false });
    expect(await page.getByRole("log").textContent()).not.toContain(peer.you.handle);
    await page.goto(`${server.url}/?debug&age=14`);
    await settled(page);
    expect(await watch()).toEqual({ most: 1, peerDrawn: false });

    await control(page, "Settings").click();
    await control(page, `Un-hide ${peer.you.handle}`).click();
    await soon(() => figureIn(page, peer.you.id)).toBeDefined();
    await soon(async () => (await echoesIn(page)).length).toBe(2);
  });

  it("sends a report, and then offers to hide", async () => {
    const server = await serve({}, { RUST_LOG: "info" });
    const peer = await server.bot();
    const page = await enter(await device(), server.url);
    await page.locator(".plate.collector").press("Enter");
    await control(page, "Report").click();
    await page.locator(".choice").first().click();
    await soon(() => server.log).toContain(peer.town.report_reasons[0]);
    peer.close();
    await soon(() => figureIn(page, peer.you.id)).toBeUndefined();
    await control(page, "Hide").click();
    expect(await page.evaluate(() => plaza.hidden)).toEqual([{ id: peer.you.id, handle: peer.you.handle }]);
  });
});

describe("privacy", () => {
  it("S7 the page has no text input, asks no other origin and sets no cookie", async () => {
    const server = await serve();
    await server.bot();
    const context = await device();
    const { page, requests, sockets } = await watched(context, server.url);
    for (const opener of await page.locator("header button, #branches button, .plate.collector").all()) {
      await opener.press("Enter");
      await page.getByRole("dialog").waitFor();
      expect(await page.locator("input, textarea, select, [contenteditable], iframe").count()).toBe(0);
    }
    const hosts = new Set(
      [...requests, ...sockets].filter((url) => !/^(data|blob):/.test(url)).map((url) => new URL(url).host),
    );
    expect([[...hosts], await context.cookies()]).toEqual([[new URL(server.url).host], []]);
  });

  it("S7 what is shipped depends on a codec, a bundler and a socket, and on nothing else", () => {
    const read = (path: string) => JSON.parse(readFileSync(join(WEB, path), "utf8"));
    const installed = Object.entries<{ dev?: boolean }>(read("package-lock.json").packages);
    const shipped = installed.filter(([path, { dev }]) => path && !dev && !path.includes("@esbuild/"));
    expect(shipped.map(([path]) => path.replace("node_modules/", ""))).toEqual(["@msgpack/msgpack", "esbuild"]);
    expect(Object.keys(read("sdk/package.json").dependencies)).toEqual(["@msgpack/msgpack", "ws"]);
  });

  it("S8 the notice is reached from the settings, and states the five facts", async () => {
    const server = await serve();
    const context = await device();
    const page = await enter(context, server.url);
    await control(page, "Settings").click();
    const [notice] = await Promise.all([
      context.waitForEvent("page"),
      page.getByRole("link", { name: "Privacy notice" }).click(),
    ]);
    await notice.waitForURL("**/privacy");
    const text = (await notice.locator("body").innerText()).replace(/\s+/g, " ");
    expect(text).toMatch(/in memory only|only in memory/i);
    expect(text).toMatch(/walks?[^.]*tags?[^.]*(7|seven) days/i);
    expect(text).toMatch(/hide lists?[^.]*(not|never) (kept|stored)/i);
    expect(text).toMatch(/address(es)?[^.]*(not|never) logged/i);
    expect(text).toMatch(/reports?[^.]*reason and room/i);
  });
});
