import { writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, it, onTestFinished } from "vitest";
import type { Plaza } from "../sdk/src/index.js";
import { drawn, enter, PHONE, settled } from "./support/browser.js";
import { control, figureIn, idOf, serve, soon, useChromium, watched } from "./support/fixture.js";
import { scratch } from "./support/server.js";

const device = useChromium();

function heardBy(peer: Plaza): unknown[] {
  const heard: unknown[] = [];
  peer.on("said", ({ who, line }) => who.kind === "collector" && heard.push(line.id));
  peer.on("emoted", ({ emote }) => heard.push(emote));
  peer.on("shown", ({ card }) => heard.push(card));
  return heard;
}

async function talkTo(page: Page, handle: string): Promise<void> {
  const { x, y } = await page.evaluate((name) => plaza.figures().find(({ handle }) => handle === name)!, handle);
  await page.evaluate(([x, y]) => plaza.walkTo(Math.round(x), Math.round(y), { run: true }), [x, y]);
  await page
    .locator("#tags")
    .getByRole("button", { name: `Talk to ${handle}` })
    .press("Enter");
  await page.getByRole("dialog", { name: handle }).waitFor();
}

async function spokenId(page: Page): Promise<number | undefined> {
  const text = await page.locator(".words p").first().textContent();
  return page.evaluate((text) => plaza.town.lines.find((line) => text?.startsWith(line.text))?.id, text);
}

describe("the line book", () => {
  it("L1 has six branches of 8 to 12 lines, each two taps away on a phone", async () => {
    const server = await serve();
    const peer = await server.bot();
    const heard = heardBy(peer);
    const page = await enter(await device(PHONE), server.url);
    expect(await page.locator("#branches button").count()).toBe(6);

    for (const { name, lines } of peer.lineBook) {
      await control(page, name).tap();
      expect(await page.locator(".choice").allTextContents()).toEqual(lines.map(({ text }) => text));
      expect(lines.length >= 8 && lines.length <= 12).toBe(true);
      await control(page, lines.at(-1)!.text).tap();
      await soon(() => heard.at(-1)).toBe(lines.at(-1)!.id);
    }
  });

  it("puts another's line in a bubble, and in a live region", async () => {
    const server = await serve();
    const page = await enter(await device(), server.url);
    const peer = await server.bot();
    const [line] = peer.lineBook[0].lines;
    peer.say(line.id);
    await page.locator(".bubble.collector", { hasText: line.text }).waitFor();
    expect(await page.getByRole("log").textContent()).toContain(`${peer.you.handle}: ${line.text}`);
  });

  it("L5 drops a line that the operator retires", async () => {
    const folder = scratch();
    onTestFinished(() => rm(folder, { recursive: true }));
    const file = join(folder, "retired");
    writeFileSync(file, "");
    const server = await serve({ "retired-lines": file });
    const page = await enter(await device(), server.url);
    const { name, lines } = await page.evaluate(() => plaza.lineBook[0]);
    await control(page, name).click();
    writeFileSync(file, `${lines[0].id}\n`);
    await control(page, lines[0].text).waitFor({ state: "detached" });
    await control(page, name).click();
    expect(await page.locator(".choice").count()).toBe(lines.length - 1);
  });
});

describe("townspeople", () => {
  it.each(["", "multiplayer_restricted"])("H4 talking sends nothing, and greets once a day (%s)", async (query) => {
    const server = await serve();
    const { page, sent, requests } = await watched(await device(), server.url, query);
    const { handle, lines } = await page.evaluate(() => plaza.town.townspeople.find(({ id }) => id === "pebble")!);
    const asked = requests.length;
    await talkTo(page, handle);
    expect(lines.greetings).toContain(await spokenId(page));
    await control(page, "Talk").click();
    expect(lines.ordinary).toContain(await spokenId(page));
    // The browser asks for the icon when it likes.
    const since = requests.slice(asked).filter((url) => !url.endsWith("icon.svg"));
    expect([sent.filter((t) => !["hello", "move", "face"].includes(t)), since]).toEqual([[], []]);

    await page.reload();
    await settled(page);
    await talkTo(page, handle);
    expect(lines.ordinary).toContain(await spokenId(page));
  });

  it("tell a new line on the third day, and add one to the book", async () => {
    const server = await serve();
    const page = await enter(await device(), server.url);
    const { person, gift, told } = await page.evaluate(() => {
      const { lines, townspeople } = plaza.town;
      const gift = lines.find(({ unlock }) => unlock && "step" in unlock && unlock.step === 1)!;
      const person = townspeople.find(({ id }) => id === (gift.unlock as { townsperson: string }).townsperson)!;
      return { person, gift, told: lines.find(({ id }) => id === person.lines.ladder[0])! };
    });
    await talkTo(page, person.handle);
    for (const day of ["2040-01-01", "2040-02-01"]) {
      await page.clock.setFixedTime(day);
      await control(page, "Talk").click();
    }
    expect(await page.locator(".words").textContent()).toContain(`${told.text}New in your line book: ${gift.text}`);
    await control(page, gift.branch!).click();
    expect(await page.locator(".choice.earned").allTextContents()).toEqual([gift.text]);
  });

  it.each(["", "underage"])("answer a card (%s)", async (query) => {
    const server = await serve();
    const { page, sent } = await watched(await device(), server.url, query);
    const { handle, lines } = await page.evaluate(() => plaza.town.townspeople.find(({ id }) => id === "prism")!);
    await talkTo(page, handle);
    await control(page, "Show a card").click();
    await control(page, "Holo").click();
    await soon(async () => lines.liked.includes((await spokenId(page)) ?? -1)).toBe(true);
    expect(sent.includes("show")).toBe(query === "");
  });
});

describe("the keyboard", () => {
  it("reaches every control, with a visible focus", async () => {
    const server = await serve();
    const peer = await server.bot();
    const page = await enter(await device({ reducedMotion: "reduce" }), server.url);
    const reached: string[] = [];
    while (reached.length < 60 && !reached.includes(`Meet ${peer.you.handle} plate`)) {
      await page.keyboard.press("Tab");
      const { name, ring } = await page.evaluate(() => {
        const focused = document.activeElement!;
        const { outlineStyle, opacity } = getComputedStyle(focused);
        const name = (focused.ariaLabel ?? focused.textContent) + (focused.matches(".plate") ? " plate" : "");
        return { name, ring: `${outlineStyle} ${opacity}` };
      });
      expect(ring, name).toBe("solid 1");
      reached.push(name);
    }
    const wanted = ["Your look", "Settings", ...peer.lineBook.map(({ name }) => name), "Wave", "Sparkle"];
    expect(reached).toEqual(expect.arrayContaining([...wanted, `Meet ${peer.you.handle} plate`]));
  });

  it("says a line, emotes, shows a card and changes figure", async () => {
    const server = await serve();
    const peer = await server.bot();
    const heard = heardBy(peer);
    const page = await enter(await device({ viewport: { width: 600, height: 800 } }), server.url);
    const id = await idOf(page);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };

    await press("t", "t", "ArrowDown", "Enter");
    await soon(() => heard).toEqual([peer.lineBook[1].lines[1].id]);
    await press("2");
    await soon(() => heard[1]).toBe(peer.town.emotes[1]);
    await page.locator(".plate.collector").press("Enter");
    await press("ArrowDown", "Enter", "ArrowDown", "ArrowRight", "Enter");
    await soon(() => heard[2]).toBe(peer.town.cards[1]);

    const before = (await figureIn(page, id))!.figure;
    await control(page, "Your look").press("Enter");
    await page.locator(".swatch[aria-pressed=false]").first().press("Enter");
    await press("Escape");
    expect(await page.evaluate(() => document.activeElement?.id)).toBe("wardrobe");
    const after = (await drawn(page)).figures[0].figure;
    expect(after).not.toBe(before);
    await soon(() => peer.figures().find((figure) => figure.id === id)?.figure).toBe(after);
    await page.reload();
    await settled(page);
    expect(await figureIn(page, id)).toMatchObject({ figure: after });
  });
});
