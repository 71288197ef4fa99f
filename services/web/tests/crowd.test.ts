import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { describe, expect, it, onTestFinished } from "vitest";
import { drawn, enter, PHONE, spot } from "./support/browser.js";
import { figureIn, idOf, serve, soon, useChromium } from "./support/fixture.js";
import { arrives, runTo } from "./support/indoors.js";
import { binary, scratch } from "./support/server.js";

const device = useChromium();
const STILL = { ...PHONE, reducedMotion: "reduce" } as const;
const GOLD = "255,209,102";

const shownPlate = (page: Page, name: string) => page.locator(".plate[data-state=shown]", { hasText: name });

/** The colours of a strip up the middle of your body, clear of the ring and the arrow. */
async function yourColours(page: Page): Promise<string[]> {
  const { x, y } = await spot(page, await idOf(page));
  const corner = (await page.locator("#world").boundingBox())!;
  const clip = { x: corner.x + x - 6, y: corner.y + y - 6, width: 12, height: 12 };
  const { data } = PNG.sync.read(await page.screenshot({ clip, scale: "css" }));
  return Array.from({ length: data.length / 4 }, (_, n) => data.subarray(n * 4, n * 4 + 3).join());
}

/** Watches frames until `bubbles` different ones have been shown, and gives whatever was amiss in any of them. */
function faultsUntil(page: Page, bubbles: number): Promise<string[]> {
  return page.evaluate(
    (wanted) =>
      new Promise((done) => {
        const [faults, seen] = [new Set<string>(), new Set<Element>()];
        const meet = (a: DOMRect, b: DOMRect): boolean =>
          Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
        const boxesOf = (selector: string): string =>
          JSON.stringify([...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect()));
        let [covers, steady] = ["", 0];
        game.onFrame = () => {
          // A cover is measured after the layout that brings it, so labels make way in the next frame.
          steady = covers === (covers = boxesOf("[data-covers]")) ? steady + 1 : 0;
          const town = document.querySelector("#world")!.getBoundingClientRect();
          const yours = document.querySelector(".plate.you[data-state=shown]");
          if (!yours) faults.add("your plate is hidden");
          for (const label of document.querySelectorAll("#tags > [data-state=shown]")) {
            const [box, name] = [label.getBoundingClientRect(), label.textContent];
            if (yours && label !== yours && meet(box, yours.getBoundingClientRect())) faults.add(`${name} is on yours`);
            if (!label.matches(".bubble")) continue;
            seen.add(label);
            if (box.left < town.left || box.right > town.right || box.top < town.top || box.bottom > town.bottom + 1)
              faults.add(`${name} is off the screen`);
            for (const cover of steady > 1 ? document.querySelectorAll("[data-covers]") : [])
              if (meet(box, cover.getBoundingClientRect())) faults.add(`${name} is under #${cover.id}`);
          }
          if (seen.size >= wanted) done([...faults]);
        };
      }),
    bubbles,
  );
}

describe("you", () => {
  it("are drawn over someone on your tile, whose name still shows", async () => {
    const server = await serve();
    const page = await enter(await device(STILL), server.url);
    const { x, y } = await page.evaluate(() => plaza.you);
    await shownPlate(page, await page.evaluate(() => plaza.you.handle)).waitFor();
    const alone = await yourColours(page);
    const friend = await server.bot();
    await friend.walkTo(x, y);
    await soon(() => figureIn(page, friend.you.id)).toMatchObject({ x, y, alpha: 1, moving: false });
    await shownPlate(page, friend.you.handle).waitFor();
    await soon(() => yourColours(page)).toEqual(alone);
  });

  it("show as an outline behind a tree, and behind furniture indoors", async () => {
    const server = await serve();
    const page = await enter(await device(STILL), server.url);
    const gold = async (): Promise<number> => {
      const { x, y } = await spot(page, await idOf(page));
      const { data } = PNG.sync.read(await page.screenshot({ clip: { x: x - 16, y: y - 30, width: 32, height: 36 } }));
      return data.filter((_, at) => at % 4 === 0 && data.subarray(at, at + 3).join() === GOLD).length;
    };
    await page.evaluate(() => plaza.dress(plaza.town.default_figure));
    await soon(gold).toBe(0);
    await runTo(page, 37, 21);
    await soon(gold).toBeGreaterThan(200);
    await runTo(page, 6, 12, "hall");
    await arrives(page, "hall");
    await soon(gold).toBeGreaterThan(50);
  });
});

describe("a name", () => {
  it("shows for a friend on any side of you, and a tap on it opens them", async () => {
    const server = await serve();
    const friend = await server.bot();
    const page = await enter(await device(STILL), server.url);
    const { x, y } = await page.evaluate(() => plaza.you);
    const plate = shownPlate(page, friend.you.handle);
    for (const [dx, dy] of [
      [0, -1],
      [-1, 0],
      [0, 1],
      [1, 0],
    ]) {
      await friend.walkTo(x + dx, y + dy, { run: true });
      await soon(() => figureIn(page, friend.you.id)).toMatchObject({ x: x + dx, y: y + dy });
      await plate.waitFor();
    }
    await plate.tap();
    await page.getByRole("dialog", { name: friend.you.handle }).waitFor();
  });

  it("opens whoever was pressed, though they have walked on before the release", async () => {
    const server = await serve();
    const friend = await server.bot();
    const page = await enter(await device({ viewport: PHONE.viewport, reducedMotion: "reduce" }), server.url);
    const { x, y } = await page.evaluate(() => plaza.you);
    await friend.walkTo(x + 2, y, { run: true });
    await soon(() => figureIn(page, friend.you.id)).toMatchObject({ x: x + 2, y });
    await shownPlate(page, friend.you.handle).hover();
    await page.mouse.down();
    await friend.walkTo(x - 3, y, { run: true });
    await soon(() => figureIn(page, friend.you.id)).toMatchObject({ x: x - 3, y });
    await page.mouse.up();
    await page.getByRole("dialog", { name: friend.you.handle }).waitFor();
    expect(await page.evaluate(() => plaza.you)).toMatchObject({ x, y });
  });
});

describe("speech", () => {
  it.each([
    ["a narrow phone", { width: 320, height: 568 }, ""],
    ["a phone on its side, mirrored", { width: 667, height: 375 }, "lang=ar"],
  ])("keeps clear of the controls and of your name in a full room, on %s", async (_, viewport, query) => {
    const server = await serve({ bots: "39" });
    const page = await enter(await device({ ...STILL, viewport }), server.url, query);
    await page.locator(".plate.you[data-state=shown]").waitFor();
    expect(await faultsUntil(page, 6)).toEqual([]);
  });

  it("makes way for a panel, and goes below a speaker who has no room above", async () => {
    const server = await serve();
    const page = await enter(await device(STILL), server.url);
    await page.locator(".plate.you[data-state=shown]").waitFor();
    const head = await page.evaluate(() => game.page.art.toScreen(plaza.you.id)!);
    await page.evaluate((height) => {
      plaza.say(plaza.lineBook[0].lines[0].id);
      const panel = Object.assign(document.createElement("div"), { id: "panel" });
      Object.assign(panel.style, { position: "fixed", inset: "0 0 auto", height: `${height}px` });
      document.body.append(panel);
      panel.toggleAttribute("data-covers");
    }, head.y);
    const bubble = page.locator(".bubble.you[data-state=shown]");
    await soon(async () => (await bubble.boundingBox())?.y).toBeGreaterThan(head.y);
  });

  it.each([
    ["ja", "こんにちは！きょうは、いっしょに広場をゆっくり散歩しませんか？", "ltr"],
    ["ar", "مرحبًا! هل تريد أن نتمشّى معًا في الساحة هذا اليوم الجميل؟", "rtl"],
  ])("fits in its bubble in %s", async (lang, line, direction) => {
    const folder = scratch();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const town = join(folder, "town");
    execFileSync(binary(), ["town", "init", town]);
    mkdirSync(join(town, "lang"), { recursive: true });
    writeFileSync(join(town, `lang/${lang}.toml`), `[lines]\n101 = "${line}"`);
    const server = await serve({ town });
    const page = await enter(
      await device({ ...STILL, viewport: { width: 320, height: 568 } }),
      server.url,
      `lang=${lang}`,
    );
    await page.evaluate(() => plaza.say(101));
    const bubble = page.locator(".bubble.you[data-state=shown]", { hasText: line });
    await bubble.waitFor();
    await drawn(page);
    const fit = await bubble.evaluate((element) => {
      const words = new Range();
      words.selectNodeContents(element.firstChild!);
      const [inner, outer] = [words.getBoundingClientRect(), element.getBoundingClientRect()];
      const spare = [
        inner.left - outer.left,
        outer.right - inner.right,
        inner.top - outer.top,
        outer.bottom - inner.bottom,
      ];
      return { least: Math.min(...spare), direction: getComputedStyle(element.firstElementChild!).direction };
    });
    expect([fit.least >= 0, fit.direction]).toEqual([true, direction]);
    expect(await faultsUntil(page, 0)).toEqual([]);
  });
});
