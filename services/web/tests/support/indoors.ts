import type { Page } from "playwright-core";
import { expect } from "vitest";
import type { Door, MapName, Plaza } from "../../sdk/src/index.js";
import { drawn } from "./browser.js";
import { soon } from "./fixture.js";

export const SMALL = { viewport: { width: 520, height: 520 } };

/** The door of that name on the map that the page is on. */
export const doorIn = (page: Page, name: string): Promise<Door> =>
  page.evaluate((name) => plaza.map.doors.find((door) => door.name === name)!, name);

export const mapOf = (page: Page): Promise<MapName> => page.evaluate(() => plaza.map.name);

/** Waits until that map is drawn, and the page takes taps again. */
export async function arrives(page: Page, map: MapName): Promise<void> {
  const there = (map: MapName) => plaza.map.name === map && game.page.interiors.has(map) && !game.doors.busy;
  await soon(() => page.evaluate(there, map)).toBe(true);
  expect((await drawn(page)).interior === undefined).toBe(map === null);
}

/** Runs there, with the camera, and not by the player's hand. */
export async function runTo(page: Page, x: number, y: number, map?: MapName): Promise<void> {
  await page.evaluate(({ x, y, map }) => game.walkTo(x, y, { run: true, map }), { x, y, map });
}

/** A tile's middle on the screen, once the camera has come to rest. */
export async function onScreen(page: Page, { x, y }: { x: number; y: number }): Promise<[number, number]> {
  for (let last = ""; ;) {
    for (let frames = 0; frames < 4; frames++) await drawn(page);
    const point = await page.evaluate(([x, y]) => game.page.art.tileToScreen(x, y), [x, y]);
    if (JSON.stringify(point) === last) return [point.x, point.y];
    last = JSON.stringify(point);
  }
}

/** Two tiles in from an interior's own door. */
export function floorOf({ town }: Plaza, map: string): [number, number] {
  const [door] = town.maps!.find(({ name }) => name === map)!.doors;
  return [door.x, door.y - 2];
}
