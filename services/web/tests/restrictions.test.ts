import { decode } from "@msgpack/msgpack";
import type { BrowserContext, Frame, Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import type { ToClient } from "../sdk/src/index.js";
import { enter } from "./support/browser.js";
import { serve, soon, useChromium } from "./support/fixture.js";
import { site } from "./support/site.js";
import { sign, TOKENS } from "./support/tokens.js";

const device = useChromium();
const SMALL = { viewport: { width: 400, height: 400 }, reducedMotion: "reduce" } as const;
const BOTH = { auth: "guest,token" };
const SETTLED = "body:is([data-status=live], [data-status=quiet], [data-status=ended])";

/** What the server let each of a device's sockets do, in the order that they were opened. */
function grants(context: BrowserContext): string[] {
  const granted: string[] = [];
  context.on("page", (page) =>
    page.on("websocket", (socket) => {
      const index = granted.push("a socket") - 1;
      socket.on("framereceived", ({ payload }) => {
        const message = decode(payload as Buffer) as ToClient;
        if (message.t === "welcome") granted[index] = `chat ${message.chat}, recorded ${message.recorded}`;
      });
    }),
  );
  return granted;
}

/** Every address that a player can reach from this screen: its links, and the link for a friend. */
async function linksOn(frame: Frame): Promise<string[]> {
  if (await frame.locator("#game").count()) {
    await frame.locator(SETTLED).waitFor();
    if (await frame.locator("#curtain").isHidden()) await frame.locator("#settings").press("Enter");
  }
  const links = frame.locator("a[href]:visible, .link:visible");
  const all = await links.evaluateAll((all) => all.map((link) => (link as HTMLAnchorElement).href ?? link.textContent));
  return all.filter((link) => link.startsWith("http"));
}

/** Opens every link in a new tab, then every link there, and so on. Returns the paths that it came to. */
async function followEveryLink(context: BrowserContext, start: Frame): Promise<string[]> {
  const links = new Set(await linksOn(start));
  for (const link of links) {
    const tab = await context.newPage();
    await tab.goto(link);
    for (const next of await linksOn(tab.mainFrame())) links.add(next);
    await tab.close();
  }
  return [...new Set([...links].map((link) => link.replace(/^http:\/\/[^/]+|=.*$/g, "")))].sort();
}

/** The end of the address, and what the server may grant. */
const MODES: [string, string, string[]][] = [
  ["no signal", "", ["chat true, recorded true"]],
  ["age 14", "?age=14", ["chat true, recorded false"]],
  ["underage", "?underage", ["chat false, recorded false"]],
  ["communication restricted", "?communication_restricted", ["chat false, recorded true"]],
  ["multiplayer restricted", "?multiplayer_restricted", []],
  ["under 13", "?age=under_13", []],
  ["a misspelt flag", "?under-age", ["chat false, recorded false"]],
  ["an empty age", "?age=", ["chat false, recorded false"]],
  ["an underage token", `#token=${sign({ sub: "kim", underage: true })}`, ["chat false, recorded false"]],
  ["an under-13 token", `#token=${sign({ sub: "kim", age: "under_13" })}`, []],
];

describe("following every link sheds no restriction", () => {
  it.each(MODES)("with %s", async (_, address, allowed) => {
    const server = await serve(BOTH, TOKENS);
    const context = await device(SMALL);
    const granted = grants(context);
    const page = await context.newPage();
    await page.goto(`${server.url}/${address}`);
    const reached = await followEveryLink(context, page.mainFrame());
    expect(reached).toEqual(allowed.length > 0 ? ["/", "/?room", "/privacy"] : ["/", "/privacy"]);
    expect([...new Set(granted)]).toEqual(allowed);
  });

  // A new tab knows nothing of these players, so no link may lead from them to the town.
  const restricted = MODES.slice(1, 6);

  it("in another site's frame", async () => {
    const server = await serve();
    for (const [, address, allowed] of restricted) {
      const context = await device(SMALL);
      const granted = grants(context);
      const page = await context.newPage();
      await page.goto(await site(() => `<iframe width="380" height="380" src="${server.url}/${address}"></iframe>`));
      expect(await followEveryLink(context, page.frames()[1])).toEqual(["/privacy#one-way"]);
      expect([...new Set(granted)]).toEqual(allowed);
      await page.close();
    }
  });

  it("where nothing can be stored", async () => {
    const server = await serve();
    const context = await device(SMALL);
    await context.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("blocked", "SecurityError");
      };
    });
    for (const [, address] of restricted) {
      const page = await context.newPage();
      await page.goto(`${server.url}/${address}`);
      expect(await followEveryLink(context, page.mainFrame())).toEqual(["/privacy#one-way"]);
      await page.close();
    }
  });
});

describe("a restriction", () => {
  const standing = (page: Page) => page.evaluate(() => `${plaza.status}, chat ${plaza.mode.chat}`);

  it("reaches a tab that is open, and is lifted by a value or by a token that the server takes", async () => {
    const server = await serve(BOTH, TOKENS);
    const context = await device(SMALL);
    const visit = async (query: string) => {
      const page = await enter(context, server.url, query);
      return standing(page).finally(() => page.close());
    };
    const open = await enter(context, server.url);
    await visit("underage");
    await soon(() => standing(open)).toBe("live, chat false");
    await open.close();

    expect(await visit(`#token=${sign({ sub: "kim" }, "a key that a child made up")}`)).toMatch(/^ended/);
    expect(await visit("")).toBe("live, chat false");
    await visit(`#token=${sign({ sub: "kim" })}`);
    expect(await visit("")).toBe("live, chat true");
    await visit("underage");
    await visit("underage=0");
    expect(await visit("")).toBe("live, chat true");
  });

  it("follows a new token in an open tab at once", async () => {
    const server = await serve({}, TOKENS);
    const context = await device(SMALL);
    const granted = grants(context);
    const page = await enter(context, server.url, `#token=${sign({ sub: "parent" })}`);
    const turns: [object, string][] = [
      [{ sub: "teen", underage: true }, "live, chat false"],
      [{ sub: "child", age: "under_13" }, "ended, chat false"],
      [{ sub: "teen", multiplayer_restricted: true }, "quiet, chat false"],
      [{ sub: "parent" }, "live, chat true"],
    ];
    for (const [claims, expected] of turns) {
      await page.evaluate((token) => (location.hash = `token=${token}`), sign(claims));
      await soon(() => standing(page)).toBe(expected);
      expect(await page.locator("#branches button").count()).toBe(expected.endsWith("true") ? 6 : 0);
    }
    expect(granted).toEqual(["chat true, recorded true", "chat false, recorded false", "chat true, recorded true"]);
  });
});
