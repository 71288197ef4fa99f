import type { BrowserContext, Page, Route } from "playwright-core";
import { describe, expect, it } from "vitest";
import { drawn, enter } from "./support/browser.js";
import { serve, soon, useChromium } from "./support/fixture.js";
import { arrives, floorOf, runTo, SMALL } from "./support/indoors.js";
import { NIGHT } from "./support/server.js";
import { sign, TOKENS } from "./support/tokens.js";

const device = useChromium();
const STILL = { ...SMALL, reducedMotion: "reduce" } as const;
const ART = /\/v1\/town\/art\//;

declare global {
  /** The true `getImageData`, where a test has replaced it. */
  var truly: CanvasRenderingContext2D["getImageData"] | undefined;
  var everyPicture: HTMLCanvasElement[];
}

function pixelsOf(page: Page, selector: string): Promise<number[]> {
  const json = page
    .locator(selector)
    .first()
    .evaluate((canvas: HTMLCanvasElement) => {
      const [width, height] = [canvas.width, Math.min(canvas.height, 32)];
      const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")!;
      pen.drawImage(canvas, 0, 0);
      return JSON.stringify([...(window.truly ?? pen.getImageData).call(pen, 0, 0, width, height).data]);
    });
  return json.then(JSON.parse);
}

/** An icon, your portrait, and the top of the town, where nobody walks. */
async function looks(page: Page): Promise<number[][]> {
  await drawn(page);
  return Promise.all(["#emotes canvas", "#wardrobe canvas", "#world canvas"].map((each) => pixelsOf(page, each)));
}

/** The most by which any channel differs. */
async function differs(page: Page, wanted: number[][]): Promise<number> {
  const [now, then] = [(await looks(page)).flat(), wanted.flat()];
  return now.length === then.length
    ? now.reduce((most, value, i) => Math.max(most, Math.abs(value - then[i])), 0)
    : 255;
}

/** The same figure on the same tile, at an hour when lamps are lit and the town is nearly empty. */
async function stand(context: BrowserContext, url: string): Promise<Page> {
  const page = await enter(context, url);
  await page.evaluate(() => plaza.dress(plaza.town.default_figure));
  await runTo(page, 19, 9);
  return page;
}

async function reference(): Promise<{ url: string; wanted: number[][] }> {
  const { url } = await serve({ "start-at": NIGHT });
  const page = await stand(await device(STILL), url);
  const wanted = await looks(page);
  await page.close();
  return { url, wanted };
}

describe("pictures", () => {
  it("that fail time after time are drawn once they come, icons and portraits too", async () => {
    const { url, wanted } = await reference();
    const context = await device(STILL);
    let refused = 0;
    await context.route(ART, (route) => route.fulfill({ status: 502 }).then(() => refused++));
    const page = await stand(context, url);
    const files = await page.evaluate(() => plaza.town.drawing.images.length);
    await soon(() => refused).toBeGreaterThanOrEqual(3 * files);
    expect(await differs(page, wanted)).toBeGreaterThan(0);
    await context.unroute(ART);
    await soon(() => differs(page, wanted)).toBe(0);
  });

  it("of an interior that hang are asked for again when the network returns", async () => {
    const server = await serve({}, TOKENS);
    const token = sign({ sub: "sam" });
    const former = await server.bot({ token, maps: true });
    await former.walkTo(...floorOf(former, "shop"), { map: "shop", run: true });
    const context = await device(STILL);
    const hung: Route[] = [];
    let back = false;
    await context.route(/\/art\/indoor_tiles/, (route) => (back ? route.continue() : hung.push(route)));
    const page = await enter(context, server.url, `#token=${token}`);
    await soon(() => hung.length).toBeGreaterThan(0);
    expect(await page.evaluate(() => game.page.interiors.has("shop"))).toBe(false);
    back = true;
    await page.evaluate(() => {
      // No timer may help from here on.
      for (let timer = window.setTimeout(() => {}); timer > 0; timer--) clearTimeout(timer);
      dispatchEvent(new Event("online"));
    });
    await arrives(page, "shop");
  });

  it.each([
    ["says so", true],
    ["says nothing, as Safari does", false],
  ])("come back when the browser empties its canvases and %s", async (_, told) => {
    const context = await device(STILL);
    await context.addInitScript(() => {
      // As on iOS 15, where all that is kept is a canvas or an image.
      Object.assign(window, { everyPicture: [] });
      Object.assign(window, { OffscreenCanvas: undefined, createImageBitmap: undefined });
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, ...given: ["2d"]) {
        everyPicture.push(this);
        return getContext.apply(this, given);
      } as typeof getContext;
    });
    const page = await stand(context, (await serve({ "start-at": NIGHT })).url);
    const wanted = await looks(page);
    await page.evaluate((told) => {
      // Where the event comes, it must be enough, so no later look may notice the loss.
      if (told) window.setTimeout = (() => 0) as unknown as typeof setTimeout;
      for (const canvas of everyPicture) Object.assign(canvas, { width: canvas.width });
      if (told) for (const canvas of [...everyPicture]) canvas.dispatchEvent(new Event("contextrestored"));
    }, told);
    await soon(() => differs(page, wanted)).toBe(0);
  });

  it("keep their dyes and lights where reading a canvas adds noise", async () => {
    const { url, wanted } = await reference();
    const context = await device(STILL);
    await context.addInitScript(() => {
      const read = (window.truly = CanvasRenderingContext2D.prototype.getImageData);
      CanvasRenderingContext2D.prototype.getImageData = function (...area) {
        const image = read.apply(this, area);
        image.data.forEach((value, at) => (image.data[at] = value + Math.round(Math.random() * 6 - 3)));
        return image;
      };
    });
    const page = await stand(context, url);
    await soon(() => differs(page, wanted)).toBeLessThan(10);
  });
});
