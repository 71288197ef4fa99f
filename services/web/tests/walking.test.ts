import { join } from "node:path";
import { PNG } from "pngjs";
import { describe, expect, it } from "vitest";
import { drawn, enter, PHONE, settled } from "./support/browser.js";
import { control, figureIn, idOf, openRow, serve, soon, useChromium } from "./support/fixture.js";
import { NIGHT, ROOT } from "./support/server.js";

const device = useChromium();

describe("walking", () => {
  it("P3 someone who walks to the right never slips left", async () => {
    const server = await serve();
    const peer = await server.bot();
    const [x, y] = openRow(peer, 11);
    await peer.walkTo(x, y);
    const page = await enter(await device(), server.url);
    await soon(() => figureIn(page, peer.you.id)).toMatchObject({ x, y });

    const log = await page.evaluateHandle((id) => {
      const xs: number[] = [];
      game.onFrame = ({ figures }) => xs.push(figures.find(({ key }) => key === id)!.x);
      return xs;
    }, peer.you.id);
    await peer.walkTo(x + 5, y);
    await peer.walkTo(x + 10, y, { run: true });
    await soon(() => log.evaluate((xs) => xs.at(-1))).toBe(x + 10);

    const xs = await log.jsonValue();
    expect(xs).toEqual([...xs].sort((a, b) => a - b));
    expect(xs.some((each) => !Number.isInteger(each))).toBe(true);
    expect(xs.every((each) => Number.isInteger(each * 16))).toBe(true);
  });

  it("goes by arrow keys and by WASD, runs with Shift, and is seen by others", async () => {
    const server = await serve();
    const peer = await server.bot();
    const page = await enter(await device(), server.url);
    const id = await idOf(page);
    const seen = () => peer.figures().find((figure) => figure.id === id);
    const [x, y] = openRow(peer, 11);
    await page.evaluate(([x, y]) => plaza.walkTo(x, y), [x, y]);

    await page.keyboard.press("ArrowRight");
    await soon(() => seen()?.x).toBeGreaterThanOrEqual(x + 1);
    await page.keyboard.down("Shift");
    await page.keyboard.down("KeyD");
    await soon(() => seen()?.running).toBe(true);
    await page.keyboard.up("KeyD");
    await page.keyboard.up("Shift");
    await soon(async () => seen()?.moving === false && seen()?.x === (await figureIn(page, id))?.x).toBe(true);
  });

  it("goes to a tapped tile on a phone, where the picture is scaled by a whole number and nothing overflows", async () => {
    const server = await serve();
    const page = await enter(await device(PHONE), server.url);
    const [x, y] = openRow(await server.bot(), 3);
    const point = await page.evaluate(([x, y]) => game.page.art.tileToScreen(x + 2, y), [x, y]);
    await page.touchscreen.tap(point.x, point.y);
    await soon(async () => (await drawn(page)).figures[0]).toMatchObject({ x: x + 2, y, moving: false });

    expect((await page.evaluate(() => game.page.art.tilePixels * devicePixelRatio)) % 16).toBe(0);
    await control(page, "Emotes").tap();
    for (const button of await page.locator("header button, #dock button").all()) {
      const box = (await button.boundingBox())!;
      expect([box.x >= 0, box.x + box.width <= 375, box.y + box.height <= 667]).toEqual([true, true, true]);
    }
  });

  it("goes in at a door with no map behind it, and steps back out of it", async () => {
    const server = await serve({ town: join(ROOT, "tests/fixtures/harbour") });
    const peer = await server.bot();
    const page = await enter(await device(), server.url);
    const id = await idOf(page);
    const seen = () => peer.figures().find((figure) => figure.id === id);
    const { x, y } = peer.town.doors.find(({ to }) => to === undefined)!;
    await page.evaluate(([x, y]) => plaza.walkTo(x, y, { run: true }), [x, y]);
    await page.getByRole("button", { name: "Step inside" }).click();
    await soon(seen).toBeUndefined();
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await settled(page);
    await soon(seen).toMatchObject({ x, y });
  });
});

describe("the town's clock", () => {
  it("T4 the light is the room's, wherever the device is", async () => {
    const brightness = async (start: string, dayPart: string, timezoneId: string) => {
      const server = await serve({ "start-at": start });
      const context = await device({ viewport: { width: 640, height: 480 }, timezoneId });
      await context.clock.setFixedTime(start);
      const page = await enter(context, server.url);
      expect((await drawn(page)).dayPart).toBe(dayPart);
      const { data } = PNG.sync.read(await page.locator("#world").screenshot());
      return data.reduce((sum, value, index) => sum + (index % 4 === 1 ? value : 0), 0);
    };
    // In Auckland these are eleven in the morning, and midnight.
    const night = await brightness(NIGHT, "night", "Pacific/Auckland");
    expect(night).toBeLessThan(0.9 * (await brightness("2031-05-14T12:00:00Z", "day", "Pacific/Auckland")));
  });

  it("stills the scene for reduced motion", async () => {
    const server = await serve();
    const page = await enter(await device({ reducedMotion: "reduce" }), server.url);
    await control(page, "Settings").click();
    expect([(await drawn(page)).reducedMotion, await page.evaluate(() => document.getAnimations().length)]).toEqual([
      true,
      0,
    ]);
  });
});
