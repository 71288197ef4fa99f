import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, it, onTestFinished } from "vitest";
import { drawn, enter } from "./support/browser.js";
import { serve, soon, useChromium } from "./support/fixture.js";
import { arrives, floorOf, runTo, SMALL } from "./support/indoors.js";
import { ROOT, scratch } from "./support/server.js";

const device = useChromium();

it("with --watch, each save shows where you stand indoors, with no word of reconnecting", async () => {
  const town = scratch();
  onTestFinished(() => rmSync(town, { recursive: true }));
  cpSync(join(ROOT, "shared/town/builtin"), town, { recursive: true });
  const server = await serve({ town, watch: "" });
  const context = await device(SMALL);
  const page = await enter(context, server.url);
  const [x, y] = floorOf(await server.bot(), "hall");
  await runTo(page, x, y, "hall");
  await arrives(page, "hall");
  // Read as the status changes, since a slow restart is rightly mentioned later.
  const banners = await page.evaluateHandle(() => {
    const seen = new Set<string | null>();
    plaza.on("status", () => seen.add(document.getElementById("banner")!.textContent));
    return seen;
  });

  const map = join(town, "hall.tmx");
  writeFileSync(map, readFileSync(map, "utf8").replace(/backgroundcolor="#\w+"/, 'backgroundcolor="#123456"'));
  await soon(async () => (await drawn(page)).interior?.drawing.background).toBe("#123456");

  const tiles = PNG.sync.read(readFileSync(join(town, "indoor_tiles.png")));
  tiles.data.fill(Buffer.from([0, 255, 0, 255]));
  writeFileSync(join(town, "indoor_tiles.png"), PNG.sync.write(tiles));
  const green = async () => {
    const { data } = PNG.sync.read(await page.locator("#world").screenshot());
    return data.filter((value, n) => n % 4 === 1 && value > 150 && data[n - 1] < 60).length / (data.length / 4);
  };
  await soon(green).toBeGreaterThan(0.2);
  expect((await drawn(page)).figures[0]).toMatchObject({ x, y });
  expect(await banners.evaluate((seen) => [...seen])).toEqual([""]);
});
