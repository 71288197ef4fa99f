// Writes the manual's pictures from the real server: PLAZA_BIN=... npm run screenshots

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, BrowserContext } from "playwright-core";
import { figureOf, type Facing, type Plaza, type TownView } from "../sdk/src/index.js";
import { drawn, enter, launch } from "../tests/support/browser.js";
import { MODERATED, signIn } from "../tests/support/console.js";
import { ROOT, Server } from "../tests/support/server.js";

const TOWN = join(ROOT, "shared/town/builtin");
const HALL_EVENING = "2031-05-14T21:00:00Z";
const AFTER_BEDTIME = "2031-05-14T23:30:00Z";
const HALL_SEATS = [
  [2, 9],
  [4, 11],
  [12, 4],
];
/** Everyone is at their post. */
const MID_MORNING = "2031-05-14T10:20:00Z";

interface Part {
  /** From the arrival tile. */
  at: [number, number];
  facing: Facing;
  act?: (bot: Plaza) => void;
}

const saying = (branch: number, line: number) => (bot: Plaza) => bot.say(bot.lineBook[branch].lines[line].id);
const CAST: Part[] = [
  { at: [-2, 0], facing: "right", act: saying(0, 0) },
  { at: [6, -1], facing: "right", act: (bot) => bot.emote("heart") },
  { at: [8, -1], facing: "left", act: saying(2, 1) },
  { at: [-4, 4], facing: "down", act: (bot) => bot.emote("music") },
  { at: [-7, -1], facing: "up" },
];

/** The same outfits on every run, each unlike the last. */
function outfit(town: TownView, n: number): string {
  const worn = town.pieces.map(({ slot, names, dyes, optional }, layer) => {
    const piece = { name: names[(n * 3 + layer) % names.length], dye: dyes[(n * 7 + layer * 2) % dyes.length] };
    return [slot, optional && n % 2 === 0 ? undefined : piece] as const;
  });
  return figureOf(town, Object.fromEntries(worn));
}

async function play(bot: Plaza, { at: [dx, dy], facing }: Part, n: number): Promise<void> {
  bot.dress(outfit(bot.town, n));
  await bot.walkTo(bot.town.arrival[0] + dx, bot.town.arrival[1] + dy, { run: true });
  bot.face(facing);
}

/** Does a thing, and waits for as long as the next must. */
async function paced(deeds: (() => unknown)[]): Promise<void> {
  for (const deed of deeds) await Promise.all([deed(), sleep(2_200)]);
}

/** A device that has had its tips already. */
function regular(browser: Browser, { url }: Server, height: number): Promise<BrowserContext> {
  const origins = [{ origin: url, localStorage: [{ name: "plaza.tips", value: "hide run talk lines" }] }];
  return browser.newContext({ viewport: { width: 1280, height }, storageState: { cookies: [], origins } });
}

async function drawConsole(browser: Browser, path: string): Promise<void> {
  const server = await Server.start({}, MODERATED);
  try {
    const [pest, follower, child, friend] = await Promise.all(
      [1, 2, 3, 4].map((n) => server.bot({ guest: `the screenshot's cast ${n}` })),
    );
    await paced([
      () => follower.emote("wave"),
      () => friend.sendReport(follower.you.id, "following_me"),
      ...Array<() => unknown>(3).fill(() => saying(3, 0)(pest)),
      () => child.sendReport(pest.you.id, "pestering"),
      () => pest.show(pest.town.cards[0], friend.you.id),
      () => friend.sendReport(pest.you.id, "pestering"),
    ]);
    const page = await signIn(await browser.newContext({ viewport: { width: 1280, height: 800 } }), server.admin);
    await page.keyboard.press("j");
    await page.locator(".count", { hasText: "3" }).waitFor();
    await page.screenshot({ path });
  } finally {
    await server.stop();
  }
}

async function drawHall(browser: Browser, path: string): Promise<void> {
  const server = await Server.start({ "start-at": HALL_EVENING, town: TOWN });
  try {
    const device = await regular(browser, server, 880);
    const page = await enter(device, server.url);
    const seated = HALL_SEATS.map(async ([x, y], n) => {
      const bot = await server.bot({ guest: `the screenshot's cast ${n}`, maps: true });
      bot.dress(outfit(bot.town, n));
      await bot.walkTo(x, y, { run: true, map: "hall" });
    });
    await Promise.all([...seated, page.evaluate(() => plaza.walkTo(9, 8, { run: true, map: "hall" }))]);
    await page.locator("#toast:empty").waitFor({ state: "attached" });
    await page.locator(".bubble").first().waitFor();
    await page.screenshot({ path, animations: "disabled" });
    await device.close();
  } finally {
    await server.stop();
  }
}

const folder = join(ROOT, "docs/images");
mkdirSync(folder, { recursive: true });
const browser = await launch();
try {
  for (const [name, start] of Object.entries({ day: MID_MORNING, night: AFTER_BEDTIME })) {
    const server = await Server.start({ "start-at": start, town: TOWN });
    try {
      const device = await regular(browser, server, 800);
      const page = await enter(device, server.url);
      const bots = await Promise.all(CAST.map((_, n) => server.bot({ guest: `the screenshot's cast ${n}` })));
      await page.evaluate((figure) => plaza.dress(figure), outfit(bots[0].town, CAST.length));
      await Promise.all(bots.map((bot, n) => play(bot, CAST[n], n)));
      await page.locator("#toast:empty").waitFor({ state: "attached" });
      bots.forEach((bot, n) => CAST[n].act?.(bot));
      await page.keyboard.press("1");
      await page.locator(".bubble.collector").first().waitFor();
      await drawn(page);
      await page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled" });
      await device.close();
    } finally {
      await server.stop();
    }
  }
  await drawHall(browser, join(folder, "hall.png"));
  await drawConsole(browser, join(folder, "console.png"));
} finally {
  await browser.close();
}
