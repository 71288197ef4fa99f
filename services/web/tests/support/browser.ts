// The page in real Chromium. With `?debug` it exposes `plaza` and `game`, through which tests see what is drawn.

import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { Point, Scene } from "../../page/src/draw/scene";
import type { Game } from "../../page/src/game.js";
import type { Plaza } from "../../sdk/src/index.js";
import { onPath } from "./programs.js";

declare global {
  const plaza: Plaza;
  const game: Game;
}

export const DESKTOP: BrowserContextOptions = { viewport: { width: 1280, height: 720 } };
export const PHONE: BrowserContextOptions = {
  viewport: { width: 375, height: 667 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

export function launch(): Promise<Browser> {
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  const executablePath = process.env.CHROMIUM || onPath(...names);
  if (!executablePath) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath });
}

export async function enter(device: BrowserContext, url: string, query = ""): Promise<Page> {
  const page = await device.newPage();
  await page.goto(`${url}/?debug&${query}`);
  await settled(page);
  return page;
}

export async function settled(page: Page): Promise<void> {
  await page.locator("body:is([data-status=live], [data-status=quiet], [data-status=ended])").waitFor();
  await drawn(page);
}

/** What the next frame hands to the renderer. */
export function drawn(page: Page): Promise<Scene> {
  return page.evaluate(() => new Promise<Scene>((done) => (game.onFrame = done)));
}

/** The middle of a figure, on the screen. */
export async function spot(page: Page, id: string): Promise<Point> {
  await drawn(page);
  return page.evaluate((id) => {
    const feet = game.page.art.feetToScreen(id);
    if (!feet) throw new Error(`${id} is not drawn`);
    return { x: feet.x, y: feet.y - game.page.art.tilePixels / 2 };
  }, id);
}
