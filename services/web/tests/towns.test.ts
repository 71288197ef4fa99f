import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { describe, expect, it, onTestFinished } from "vitest";
import { drawn, enter, PHONE, settled } from "./support/browser.js";
import { control, idOf, openRow, serve, soon, useChromium } from "./support/fixture.js";
import { binary, ROOT, scratch } from "./support/server.js";

const device = useChromium();
const HARBOUR = join(ROOT, "tests/fixtures/harbour");

describe("another town", () => {
  it("is drawn with its own art and language, and can be walked", async () => {
    const server = await serve({ town: HARBOUR });
    const peer = await server.bot();
    const { town } = peer;
    const page = await enter(await device({ ...PHONE, locale: "fr-CA" }), server.url);
    expect(await page.title()).toBe(town.name);
    expect(town.drawing.tile_size).not.toBe(16);
    expect((await page.evaluate(() => game.page.art.tilePixels * devicePixelRatio)) % town.drawing.tile_size).toBe(0);

    // By day the ground is its tileset's own colours.
    const colours = ({ data }: PNG) => Array.from({ length: data.length / 4 }, (_, n) => data.readUInt32BE(n * 4));
    const own = new Set(
      town.drawing.images.flatMap((path) => colours(PNG.sync.read(readFileSync(join(HARBOUR, path))))),
    );
    const shown = colours(PNG.sync.read(await page.locator("#world").screenshot()));
    expect(shown.filter((colour) => own.has(colour)).length / shown.length).toBeGreaterThan(0.5);

    const id = await idOf(page);
    const [x, y] = openRow(peer, 3);
    const point = await page.evaluate(([x, y]) => game.page.art.tileToScreen(x + 2, y), [x, y]);
    await page.touchscreen.tap(point.x, point.y);
    await soon(() => peer.figures().find((figure) => figure.id === id)).toMatchObject({ x: x + 2, y });
    expect((await drawn(page)).figures.map(({ key }) => key)).toEqual(
      expect.arrayContaining(town.townspeople.map(({ id }) => id)),
    );

    const [english] = peer.lineBook[0].lines;
    const french = await page.evaluate((id) => plaza.town.lines.find((line) => line.id === id)!.text, english.id);
    expect(french).not.toBe(english.text);
    peer.say(english.id);
    await page.locator(".bubble", { hasText: french }).waitFor();
    for (const opener of ["#wardrobe", "#settings"]) await page.locator(opener).press("Enter");
  });

  it("takes the first one's place in an open page, when the server comes back with it", async () => {
    const server = await serve();
    const page = await enter(await device(), server.url);
    await server.halt();
    await server.run({ town: HARBOUR });
    const peer = await server.bot();
    await soon(() => page.title()).toBe(peer.town.name);
    await settled(page);
    const id = await idOf(page);
    const [x, y] = openRow(peer, 3);
    await page.evaluate(([x, y]) => plaza.walkTo(x + 2, y), [x, y]);
    await soon(() => peer.figures().find((figure) => figure.id === id)).toMatchObject({ x: x + 2, y });
  });

  it("has its text shown as text", async () => {
    const folder = scratch();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const town = join(folder, "town");
    execFileSync(binary(), ["town", "init", town]);
    // The translations name the branch that is renamed below.
    rmSync(join(town, "lang"), { recursive: true, force: true });
    const [name, branch, person] = ["Square", "Hi", "Pip"].map((word) => `<u>${word}</u> &lt;`);
    // The server refuses angle brackets in a line, but an entity would show markup being read just as well.
    const line = "Hello &lt; there";
    const toml = readFileSync(join(town, "town.toml"), "utf8")
      .replace(/^name = .*$/m, `name = "${name}"`)
      .replace("[book.Hellos]", `[book."${branch}"]`)
      .replace(/^101 = .*$/m, `101 = "${line}"`)
      .replace('= "Pebble"', `= "${person}"`);
    writeFileSync(join(town, "town.toml"), toml);

    const server = await serve({ town });
    const page = await enter(await device(), server.url);
    await control(page, branch).click();
    await control(page, line).click();
    expect(await page.locator(".bubble.you").textContent()).toBe(line);
    await page.locator(".plate", { hasText: person }).press("Enter");
    expect(await page.locator("#sheet h2").textContent()).toBe(person);
    expect([await page.title(), await page.locator("#sign > :last-child").textContent()]).toEqual([name, name]);
    expect(await page.locator("u").count()).toBe(0);
  });
});
