import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import { type Plaza, randomFigure } from "../sdk/src/index.js";
import { control, serve, soon, useChromium } from "./support/fixture.js";
import { frameOf, hostHtml, openHost, reaches } from "./support/host.js";
import { WEB } from "./support/server.js";
import { site } from "./support/site.js";
import { sign, TOKENS } from "./support/tokens.js";

declare global {
  /** The game's back end. */
  const backEnd: (item?: string) => Promise<string>;
  let leaveShop: (() => void) | undefined;
}

const device = useChromium();
const SMALL = { viewport: { width: 520, height: 460 }, reducedMotion: "reduce" } as const;
const company = (bot: Plaza) => bot.figures().filter(({ kind }) => kind === "collector");
const press = (page: Page, name: string) => control(frameOf(page), name).press("Enter");

describe("a host", () => {
  it("opens its own screen at a door, and the collector steps out to their friend in a room that filled", async () => {
    const server = await serve({}, TOKENS);
    const friend = await server.bot({ token: sign({ sub: "friend" }) });
    const [shop, hall] = ["shop", "hall"].map((name) => friend.town.doors.find((door) => door.name === name)!);
    const page = await openHost(await device(SMALL), server);
    let tokens = 0;
    await page.exposeFunction("backEnd", () => (tokens++, sign({ sub: "player" })));
    // The calls are made before the town is there.
    const wentIn = await page.evaluate(async ({ x, y }) => {
      const shop = () => new Promise((leave) => Object.assign(globalThis, { leaveShop: leave }));
      mount({ token: () => backEnd(), doors: { shop, hall: () => Promise.reject(new Error("no hall today")) } });
      const early = await town.goInside();
      await town.walkTo(x, y, { run: true });
      return [early, ...(await Promise.all([town.goInside(), town.goInside()]))];
    }, shop);
    expect(wentIn).toEqual([false, true, false]);
    await soon(() => company(friend)).toEqual([]);

    const strangers = await Promise.all(Array.from({ length: 39 }, (_, sub) => server.bot({ token: sign({ sub }) })));
    expect(strangers.filter(({ room }) => room === friend.room)).toHaveLength(38);
    await page.evaluate(() => leaveShop!());
    await soon(() => company(friend).filter(({ x, y }) => x === shop.x && y === shop.y)).toHaveLength(1);
    for (const stranger of strangers) stranger.close();
    await reaches(page, "live");
    expect([tokens, await page.evaluate(() => town.standing.room)]).toEqual([2, friend.room]);

    await page.evaluate(({ x, y }) => town.walkTo(x, y, { run: true }).then(() => town.goInside()), hall);
    await soon(() => tokens).toBe(3);
    await reaches(page, "live");
    const visit = ["inside", "connecting", "live"];
    expect(await page.evaluate(() => heard)).toMatchObject({
      statuses: ["connecting", "live", ...visit, ...visit],
      doors: ["shop", "hall"],
      errors: ["no hall today"],
    });
  });

  it("is asked again after its token function fails, and not after it refuses", async () => {
    const server = await serve({}, TOKENS);
    const page = await openHost(await device(SMALL), server);
    await page.evaluate(
      (token) => {
        const errors = [new Error("503"), new TokenRefused("signed out")];
        mount({ token: () => (errors.length > 0 ? Promise.reject(errors.shift()) : token) });
      },
      sign({ sub: "kim" }),
    );
    await reaches(page, "ended token_refused");
    expect(await page.evaluate(() => heard.errors)).toEqual(["503"]);
    expect(await frameOf(page).locator("#curtain").textContent()).toContain("Your game can't let you into the plaza");
    await press(page, "Try again");
    await reaches(page, "live");

    await page.evaluate((token) => town.changeLogin({ token }), sign({ sub: "kim", exp: 1 }));
    await reaches(page, "ended bad_identity");
    expect(await page.evaluate(() => town.standing.detail)).toBe("expired");
  });

  it("gives signals, a figure, a level and a room, hears of reports and unlocks, and can pause and close", async () => {
    const server = await serve({ zones: "UTC,Asia/Tokyo" });
    const friend = await server.bot({ zone: "Asia/Tokyo" });
    const figure = randomFigure(friend.town);
    const page = await openHost(await device(SMALL), server);
    await page.evaluate((look) => mount({ ...look, age: 14, level: 99, invite: "https://game.test/join/{room}" }), {
      figure,
      room: friend.room,
    });
    await soon(() => company(friend)).toMatchObject([{ figure }]);
    await soon(() => page.evaluate(() => heard.unlocks)).toHaveLength(1);

    await press(page, "Settings");
    const settings = frameOf(page).locator("#sheet");
    expect(await settings.locator(".link").textContent()).toBe(
      `https://game.test/join/${encodeURIComponent(friend.room!)}`,
    );
    expect(await settings.textContent()).toContain("never recorded");
    expect(await settings.getByRole("link").getAttribute("href")).toBe("privacy#one-way");
    await frameOf(page).locator(".plate.collector").press("Enter");
    await press(page, "Report");
    await frameOf(page).locator(".choice").first().click();
    const reason = friend.town.report_reasons[0];
    await soon(() => page.evaluate(() => heard.reports)).toEqual([{ id: friend.you.id, reason, outcome: "sent" }]);
    await press(page, "Done");

    const emotes: string[] = [];
    friend.on("emoted", ({ emote }) => emotes.push(emote));
    const walked = await page.evaluate(async () => {
      const [door] = (await town.layout()).doors;
      const walking = town.walkTo(door.x, door.y);
      town.pause();
      return walking;
    });
    await page.keyboard.press("1");
    await page.evaluate(() => (town.resume(), town.focus(), town.layout()));
    await page.keyboard.press("2");
    await soon(() => emotes).toEqual([friend.town.emotes[1]]);
    expect(walked).toBe(false);

    expect(await page.evaluate(() => (town.close(), town.close(), town.walkTo(1, 1)))).toBe(false);
    await soon(() => company(friend)).toEqual([]);
    await soon(() => page.locator("iframe").count()).toBe(0);
    expect(await page.evaluate(() => heard)).toMatchObject({
      statuses: ["connecting", "live", "ended closed"],
      errors: [],
    });
  });

  it("is told of its own mistakes, and keeps its town when the element is moved", async () => {
    const server = await serve();
    const page = await openHost(await device(SMALL), server);
    const mounting = (options: object) => page.evaluate((options) => mount(options), options);
    await expect(mounting({ underAge: true })).rejects.toThrow('There is no option "underAge"');
    await expect(mounting({ underage: "yes" })).rejects.toThrow('"underage" must be true or false');
    await expect(mounting({ age: "teen" })).rejects.toThrow('"age" must be a number of years');
    expect(await page.locator("iframe").count()).toBe(0);

    await page.evaluate(() => mount({ doors: { shpo: () => {} } }));
    await expect(page.evaluate(() => town.walkTo(1.5, 2))).rejects.toThrow("(1.5, 2) is not a tile");
    await reaches(page, "live");
    expect(await page.evaluate(() => heard.errors)).toEqual([expect.stringMatching(/no door "shpo". It has: .*shop/)]);

    await page.evaluate(() => document.getElementById("elsewhere")!.append(document.getElementById("town")!));
    await soon(() => page.evaluate(() => heard.statuses)).toEqual(["connecting", "live", "connecting", "live"]);
    expect(await page.evaluate(async () => town.walkTo(...(await town.layout()).arrival))).toBe(true);
  });

  it("keeps a profile for each account in its own storage, and the first takes over a version-1 profile", async () => {
    const server = await serve({}, TOKENS);
    const pest = await server.bot({ token: sign({ sub: "pest" }) });
    const released = readFileSync(join(WEB, "sdk/tests/samples/profile-v1.json"), "utf8");
    const page = await openHost(await device(SMALL), server);
    await page.evaluate((profile) => localStorage.setItem("plaza.profile", profile), released);
    const hidden = async () => {
      await press(page, "Settings");
      return frameOf(page).locator("#sheet li span").allTextContents();
    };
    const signIn = async (sub: string) => {
      await page.reload();
      await page.evaluate((token) => {
        const later = <T>(action: () => T) => new Promise((go) => setTimeout(go, 5)).then(action);
        const getItem = (key: string) => later(() => localStorage.getItem(key));
        mount({ token, storage: { getItem, setItem: (key, value) => later(() => localStorage.setItem(key, value)) } });
      }, sign({ sub }));
      await reaches(page, "live");
    };

    await signIn("ada");
    await soon(() => company(pest)).toHaveLength(1);
    const [ada] = company(pest);
    await frameOf(page).locator(".plate.collector").press("Enter");
    await press(page, "Hide");
    await soon(() => page.evaluate(() => JSON.stringify(localStorage))).toContain(pest.you.id);
    await signIn("ben");
    expect(await hidden()).toEqual(["Brisk Heron"]);
    await signIn("ada");
    expect(await hidden()).toEqual(["Brisk Heron", pest.you.handle]);

    await press(page, `Un-hide ${pest.you.handle}`);
    await soon(() => company(pest)).toMatchObject([{ id: ada.id, figure: ada.figure }]);
    expect(await page.evaluate(() => localStorage.getItem("plaza.profile"))).toBe(released);
  });

  it("lists 5,000 cards, is asked about those in view, and one that is not owned can't be shown", async () => {
    const server = await serve({}, TOKENS);
    const friend = await server.bot({ token: sign({ sub: "friend" }) });
    const shown: unknown[] = [];
    friend.on("shown", ({ card, item }) => shown.push([card, item]));
    const page = await openHost(await device(SMALL), server);
    const pass = (item: string) => sign({ sub: item === "n0" ? "friend" : "kim", use: "card", card: "holo", item });
    await page.exposeFunction("backEnd", pass);
    const asked = await page.evaluateHandle(
      (token) => {
        const asked: string[] = [];
        const list = () => Array.from({ length: 5000 }, (_, n) => ({ card: "holo", item: `n${n}` }));
        const describe = (item: string) => (asked.push(item), { name: `<b>Fox</b> ${item}` });
        mount({ token, cards: { list, describe, pass: (item) => backEnd(item) } });
        return asked;
      },
      sign({ sub: "kim" }),
    );

    await frameOf(page).locator(".plate.collector").press("Enter");
    await press(page, "Show a card");
    await press(page, "<b>Fox</b> n0");
    await frameOf(page).getByText("That card could not be shown").waitFor();
    // Cards go out a second apart, so a quick second try may have to be made again.
    await soon(async () => {
      await frameOf(page).locator(".plate.collector").press("Enter");
      await press(page, "Show a card");
      await press(page, "Previous page");
      await press(page, "<b>Fox</b> n4999");
      return shown;
    }).toEqual([["holo", "n4999"]]);
    expect(await asked.jsonValue()).toHaveLength(8);
  });
});

describe("a host that gives no storage", () => {
  it("is told where the frame has none, and its guests then have no chat", async () => {
    const server = await serve();
    const context = await device(SMALL);
    await context.addInitScript(() => {
      const get = () => {
        throw new DOMException("blocked", "SecurityError");
      };
      if (self !== top) Object.defineProperty(globalThis, "localStorage", { get });
    });
    const page = await openHost(context, server);
    await page.evaluate(() => mount({ storage: undefined }));
    await soon(() => page.evaluate(() => heard.errors)).toEqual([expect.stringContaining('Pass "storage"')]);
    await frameOf(page).getByRole("button", { name: "Wave" }).waitFor();
    expect(await frameOf(page).locator("#branches button").count()).toBe(0);
  });
});

describe("origins", () => {
  it("neither the host nor the page takes a message from anyone else", async () => {
    const server = await serve({}, TOKENS);
    const page = await openHost(
      await device(SMALL),
      server,
      `<iframe src="${await site(() => "An advert")}"></iframe>`,
    );
    const advert = page.frames()[1];
    let tokens = 0;
    await page.exposeFunction("backEnd", () => (tokens++, sign({ sub: "kim" })));
    await page.evaluate(() => mount({ token: () => backEnd() }));
    await reaches(page, "live");

    // Each window's own listener comes after the SDK's, so it shows that the message was delivered.
    const listen = () => ({
      got: new Promise((got) => addEventListener("message", ({ data }) => data.id === 99 && got(0))),
    });
    const listeners = await Promise.all([page, page.frames()[2]].map((frame) => frame.evaluateHandle(listen)));
    await advert.evaluate(() => {
      parent.postMessage({ jsonrpc: "2.0", id: 99, method: "token" }, "*");
      for (const n of [0, 1]) parent[n].postMessage({ jsonrpc: "2.0", id: 99, method: "close" }, "*");
    });
    for (const listener of listeners) await listener.evaluate(({ got }) => got);
    await page.evaluate(() => town.layout());
    expect([tokens, await page.evaluate(() => town.status)]).toEqual([1, "live"]);
  });

  it("--frame-ancestors lets in the pages that it lists, and the others are told why not", async () => {
    let html = "";
    const [listed, other] = [await site(() => html), await site(() => html)];
    const server = await serve({ "frame-ancestors": `https://*.game.test,${listed}` });
    html = hostHtml(server);
    const context = await device(SMALL);
    // The refusal is a breach of the content policy, which would fail the test.
    context.removeAllListeners("console");
    const page = await context.newPage();
    for (const [origin, status] of [
      [listed, "live"],
      [other, "connecting unreachable"],
    ]) {
      await page.goto(origin);
      await page.evaluate(() => mount({}));
      await reaches(page, status);
    }
    expect(await page.evaluate(() => heard.errors)).toEqual([
      expect.stringContaining(`--frame-ancestors leaves out ${other}`),
    ]);
  });
});
