import { writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, it, onTestFinished } from "vitest";
import { drawn, enter, PHONE } from "./support/browser.js";
import { control, figureIn, idOf, serve, soon, useChromium, watched } from "./support/fixture.js";
import { onScreen, runTo, SMALL } from "./support/indoors.js";
import { scratch } from "./support/server.js";

const device = useChromium();
/** Everyone is at their post. */
const MID_MORNING = "2031-05-14T10:20:00Z";
const words = (page: Page) => page.locator(".words p").allTextContents();
const beyondWalking = (sent: string[]) => sent.filter((t) => !["hello", "move", "face"].includes(t));

it("a tapped bench seats you, and others see you and each other sitting", async () => {
  const server = await serve({ "start-at": MID_MORNING });
  const friend = await server.bot({ manners: true });
  const { page, sent } = await watched(await device(PHONE), server.url);
  const [yours, theirs] = friend.map.benches;
  await Promise.all([friend.walkTo(theirs.x, theirs.y, { run: true }), runTo(page, yours.x, yours.y + 2)]);
  await page.touchscreen.tap(...(await onScreen(page, yours)));
  const id = await idOf(page);
  await soon(() => figureIn(page, id)).toMatchObject({ ...yours, sitting: true });
  await soon(() => figureIn(page, friend.you.id)).toMatchObject({ ...theirs, sitting: true });
  await soon(() => friend.figures().find((figure) => figure.id === id)?.sitting).toBe(true);
  expect(beyondWalking(sent)).toEqual([]);
});

describe("a townsperson", () => {
  it("turns and answers your wave, and another's", async () => {
    const server = await serve({ "start-at": MID_MORNING });
    const friend = await server.bot();
    const { page, sent } = await watched(await device(SMALL), server.url);
    const [dawn, prism] = ["dawn", "prism"].map((id) => friend.figures().find((figure) => figure.id === id)!);
    await Promise.all([runTo(page, dawn.x - 1, dawn.y), friend.walkTo(prism.x - 1, prism.y, { run: true })]);
    const answers = await page.evaluateHandle(() => {
      const facings: Record<string, string> = {};
      plaza.on("emoted", ({ who }) => {
        if (who.kind === "townsperson") facings[who.id] = plaza.figures().find(({ id }) => id === who.id)!.facing;
      });
      return facings;
    });
    await page.keyboard.press("1");
    friend.emote("wave");
    await soon(() => answers.jsonValue()).toMatchObject({ dawn: "left", prism: expect.any(String) });
    expect(await page.getByRole("log").textContent()).toContain("Dawn: (Wave)");
    expect(beyondWalking(sent)).toEqual(["emote"]);
  });

  it("stays for as long as you talk, on your device alone, and then catches up", async () => {
    const server = await serve({ "start-at": MID_MORNING });
    const friend = await server.bot();
    const page = await enter(await device(), server.url);
    const { id, handle } = friend.town.townspeople.find(({ kind }) => kind === "round")!;
    const routine = () => friend.figures().find((figure) => figure.id === id)!;
    const behind = async () => {
      const [{ x, y }, truth] = [(await figureIn(page, id))!, routine()];
      return Math.hypot(x - truth.x, y - truth.y);
    };
    await page.locator(".plate", { hasText: new RegExp(`^${handle}$`) }).dispatchEvent("click");
    await page.getByRole("dialog", { name: handle }).waitFor();
    await soon(async () => (await figureIn(page, id))?.moving).toBe(false);
    const { x, y } = (await figureIn(page, id))!;
    await soon(behind).toBeGreaterThan(4);
    expect(await figureIn(page, id)).toMatchObject({ x, y });
    await control(page, "Bye").click();
    await soon(behind).toBe(0);
  });
});

describe("reading", () => {
  it("a sign says its lines for the occasion, by a tap or a key, and drops one that is retired", async () => {
    const folder = scratch();
    onTestFinished(() => rm(folder, { recursive: true }));
    const retired = join(folder, "retired");
    writeFileSync(retired, "");
    const server = await serve({ "start-at": "2031-01-15T03:00:00Z", "retired-lines": retired });
    const { page, sent } = await watched(await device(PHONE), server.url);
    const { signs, lines } = await page.evaluate(() => plaza.town);
    const sign = signs!.find(({ name }) => name === "notices")!;
    const inWinter = sign.lines.filter(({ occasion = "winter" }) => occasion === "winter");
    const texts = inWinter.map(({ line }) => lines.find(({ id }) => id === line)!.text);
    expect([(await drawn(page)).occasions, texts.length < sign.lines.length]).toEqual([["winter"], true]);

    await runTo(page, sign.x, sign.y + 3);
    await page.touchscreen.tap(...(await onScreen(page, sign)));
    await soon(() => words(page)).toEqual(texts);
    await page.keyboard.press("Escape");
    await control(page, "Read: Notices").waitFor();
    await page.keyboard.press("e");
    await soon(() => words(page)).toEqual(texts);
    expect(await page.getByRole("log").textContent()).toContain(texts.join(" "));
    writeFileSync(retired, `${inWinter[0].line}\n`);
    await soon(() => words(page)).toEqual(texts.slice(1));
    expect(beyondWalking(sent)).toEqual([]);
  });

  it.each(["", "multiplayer_restricted"])(
    "a private door says whose it is, on the room's clock (%s)",
    async (query) => {
      const server = await serve({ "start-at": "2031-05-14T03:00:00Z" });
      const page = await enter(
        await device({ ...SMALL, locale: "en-US", timezoneId: "Asia/Tokyo" }),
        server.url,
        query,
      );
      const home = await page.evaluate(() => plaza.map.homes.find(({ townspeople }) => townspeople.includes("moss"))!);
      await runTo(page, home.x, home.y);
      await control(page, "Knock at Moss's door").click();
      await soon(() => words(page)).toEqual(["Moss is in, and will be out at 6:00 AM."]);
    },
  );
});

it("an occasion reaches the renderer as its day begins", async () => {
  const server = await serve({ "start-at": "2031-11-30T23:59:45Z" });
  const page = await enter(await device(SMALL), server.url);
  await soon(async () => (await drawn(page)).occasions).toEqual(["winter"]);
});
