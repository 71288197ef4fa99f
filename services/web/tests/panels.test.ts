import type { Locator, Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import { overlaps } from "../page/src/draw/box";
import { drawn, enter, PHONE, settled } from "./support/browser.js";
import { control, figureIn, idOf, openRow, serve, soon, useChromium, watched } from "./support/fixture.js";
import { arrives, doorIn, floorOf, onScreen, runTo } from "./support/indoors.js";

const device = useChromium();
const STILL = { ...PHONE, reducedMotion: "reduce" } as const;
const hidden = (page: Page) => page.evaluate(() => plaza.hidden.length);
const said = (page: Page, id: string) => page.locator(id).innerText();

async function middleOf(thing: Locator): Promise<[number, number]> {
  const { x, y, width, height } = (await thing.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

describe("a repeated press", () => {
  it("by a finger hides nobody, files no report and spends no card", async () => {
    const server = await serve();
    await server.bot();
    const { page, sent } = await watched(await device(STILL), server.url);
    // With the timers stopped, the second tap is prompt however busy the machine is.
    await page.clock.install();
    const tapTwice = async (thing: Locator, next: Locator) => {
      await thing.tap({ trial: true });
      const point = await middleOf(thing);
      await page.clock.pauseAt(await page.evaluate(() => Date.now() + 1_000));
      for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(...point);
      expect(await page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.id, point)).toBe("shield");
      await page.clock.resume();
      await next.waitFor();
    };
    await tapTwice(page.locator("#action"), control(page, "Hide"));
    await tapTwice(control(page, "Report"), page.getByText("What happened?"));
    await page.locator(".plate.collector").press("Enter");
    await tapTwice(control(page, "Show a card"), control(page, "Holo"));
    expect(sent.filter((t) => ["hide", "report", "show"].includes(t))).toEqual([]);
  });

  it("of Enter, or a held one, opens a panel and no more", async () => {
    const server = await serve();
    await server.bot();
    const { page, sent } = await watched(await device(), server.url, "underage");
    await page.locator("#action").waitFor();
    for (const press of ["press", "press", "down", "down", "down", "up"] as const) await page.keyboard[press]("Enter");
    await control(page, "Report").focus();
    for (const press of ["down", "down", "up", "press"] as const) await page.keyboard[press]("Enter");
    expect([await said(page, "#sheet"), sent]).toEqual([expect.stringContaining("What happened?"), ["hello"]]);
  });
});

it("Hide can be undone on the spot, or lead on to a report", async () => {
  const server = await serve();
  const peer = await server.bot();
  const page = await enter(await device(STILL), server.url);
  for (const name of [`Meet ${peer.you.handle}`, "Hide"]) await control(page, name).first().tap();
  expect([await hidden(page), await figureIn(page, peer.you.id)]).toEqual([1, undefined]);
  await control(page, "Undo").tap();
  await soon(() => figureIn(page, peer.you.id)).toBeDefined();
  expect(await hidden(page)).toBe(0);

  for (const name of [`Meet ${peer.you.handle}`, "Hide", "Report"]) await control(page, name).first().tap();
  await page.locator(".choice").first().tap();
  await page.getByText("was sent").waitFor();
});

it("a restricted mode says what is off, and blames a grown-up only if one set it", async () => {
  const server = await serve();
  const cases = [
    ["communication_restricted", "#off", /Lines and cards .* are off\. A grown-up set/],
    ["multiplayer_restricted", "#banner", /just you and the townspeople\. A grown-up set/],
    ["playerAge=9", "#off", /are off, to be safe\. A grown-up can help/],
  ] as const;
  for (const [query, id, words] of cases) {
    const page = await enter(await device(STILL), server.url, query);
    expect(await said(page, id)).toMatch(words);
    await page.close();
  }
});

describe("on a phone", () => {
  it("the Meet button stays with a friend while a stranger comes nearer", async () => {
    const server = await serve();
    const friend = await server.bot();
    const [x, y] = openRow(friend, 5);
    await friend.walkTo(x + 2, y, { run: true });
    const page = await enter(await device(STILL), server.url);
    await runTo(page, x, y);
    await page.evaluate(() => plaza.face("right"));
    await soon(() => said(page, "#action")).toBe(`Meet ${friend.you.handle}`);
    const stranger = await server.bot();
    await stranger.walkTo(x + 1, y, { run: true });
    await soon(() => figureIn(page, stranger.you.id)).toMatchObject({ x: x + 1, y, moving: false });
    expect(await said(page, "#action")).toBe(`Meet ${friend.you.handle}`);
  });

  it("what was said and shown behind the line book is told when it closes", async () => {
    const server = await serve();
    const peer = await server.bot();
    const page = await enter(await device(STILL), server.url);
    const [id, [{ name, lines }]] = [await idOf(page), peer.lineBook];
    await control(page, name).tap();
    await soon(() => peer.sendCard("holo", id)).toBe("sent");
    await peer.sendLine(lines[1].id);
    await page.getByRole("log").getByText(lines[1].text).waitFor();
    await control(page, lines[0].text).tap();
    await page.locator("#missed").getByText("shows you a card: Holo").tap();
    expect(await page.locator(".choice").allTextContents()).toEqual([
      `${peer.you.handle} shows you a card: Holo`,
      `${peer.you.handle}: ${lines[1].text}`,
    ]);
    await page.locator(".choice").last().tap();
    await page.getByRole("dialog", { name: peer.you.handle }).waitFor();
  });

  it.each([
    [320, 568],
    [667, 375],
  ])(
    "of %i by %i the town has four fifths of the screen, and no button lies on the hall's exit",
    async (width, height) => {
      const server = await serve();
      const peer = await server.bot({ maps: true });
      const page = await enter(await device({ ...STILL, viewport: { width, height } }), server.url);
      const world = (await page.locator("#world").boundingBox())!;
      expect((world.width * world.height) / (width * height)).toBeGreaterThan(0.8);
      for (const name of ["Emotes", "Wave"]) await control(page, name).tap();
      await soon(async () => (await drawn(page)).figures[0].emote?.name).toBe("wave");

      const [x, y] = floorOf(peer, "hall");
      await Promise.all([peer.walkTo(x + 1, y, { map: "hall", run: true }), runTo(page, x, y, "hall")]);
      await arrives(page, "hall");
      await page.locator("#action").waitFor();
      const [left, top] = await onScreen(page, await doorIn(page, "hall"));
      const exit = { x: left - 15, y: top - 15, width: 30, height: 30 };
      expect(overlaps(exit, (await page.locator("#action").boundingBox())!)).toBe(false);
    },
  );
});

it("a first visit learns to hide someone, to run and to talk, and a second is left in peace", async () => {
  const server = await serve();
  const peer = await server.bot();
  const context = await device(STILL);
  await context.clock.install();
  const page = await enter(context, server.url);
  const { x, y } = await page.evaluate(() => plaza.figures().find(({ id }) => id === "pebble")!);
  await Promise.all([peer.walkTo(x, y + 2, { run: true }), page.evaluate(([x, y]) => plaza.walkTo(x, y + 1), [x, y])]);
  const tips = new Set<string>();
  const later = async () => {
    await page.clock.fastForward(1_000);
    await drawn(page);
    return tips.add(await said(page, "#tip"));
  };
  await soon(async () => (await later(), page.evaluate(() => localStorage["plaza.tips"]?.split(" ").length))).toBe(4);
  expect([...tips].join()).toMatch(/pick Hide.*twice to run.*to talk.*pick a line/);

  await page.reload();
  await settled(page);
  tips.clear();
  for (let seconds = 0; seconds < 10; seconds++) await later();
  expect([...tips]).toEqual([""]);
});

it("the header's sky says when it rains", async () => {
  const server = await serve();
  const page = await enter(await device(STILL), server.url);
  for (const [occasions, name] of [
    [["rain"], "Day, with rain"],
    [[], "Day"],
  ] as const) {
    await page.evaluate(
      (value) => void Object.defineProperty(plaza, "occasions", { value, configurable: true }),
      occasions,
    );
    await page.getByRole("img", { name, exact: true }).waitFor();
  }
});

it("the switch for sound is remembered", async () => {
  const server = await serve();
  const page = await enter(await device(STILL), server.url);
  for (const name of ["Settings", "Sound"]) await control(page, name).tap();
  await page.reload();
  await settled(page);
  await control(page, "Settings").tap();
  expect([
    await control(page, "Sound").getAttribute("aria-pressed"),
    await page.evaluate(() => game.page.sound.on),
  ]).toEqual(["false", false]);
});
