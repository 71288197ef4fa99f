// Measures a frame's work in a full room, and the first load: PLAZA_BIN=... npm run bench [-- rain]

import { loadavg, setPriority } from "node:os";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { type Plaza, randomFigure } from "../sdk/src/index.js";
import { DESKTOP, launch, PHONE, settled } from "../tests/support/browser.js";
import { NIGHT, NOON, Server } from "../tests/support/server.js";

const SECONDS = 20;
/** The whole crowd arrives at once, into code that the browser has yet to compile. That is reported apart. */
const WARM_UP_SECONDS = 5;
/** With the page's own collector, who walks too, that is forty. */
const BOTS = 39;

/** The weather follows from the date and the tests' secret. */
const RAINY_NOON = "2031-05-21T12:00:00Z";
const SCREENS = [
  ["desktop, day", DESKTOP, NOON, false],
  ["desktop, night", DESKTOP, NIGHT, false],
  ["desktop, rain", DESKTOP, RAINY_NOON, true],
  ["phone, day", PHONE, NOON, false],
  ["phone, rain", PHONE, RAINY_NOON, true],
] as const;

/** Keeps near the arrival tile, so that everyone is on the screen. */
async function mill(bot: Plaza): Promise<void> {
  const near = (middle: number, reach: number): number => middle + Math.round((Math.random() * 2 - 1) * reach);
  const any = <T>(list: T[]): T => list[Math.floor(Math.random() * list.length)];
  bot.dress(randomFigure(bot.town));
  while (bot.status !== "ended") {
    await bot.walkTo(near(bot.town.arrival[0], 8), near(bot.town.arrival[1], 4), { run: Math.random() < 0.3 });
    if (Math.random() < 0.1) bot.say(any(any(bot.lineBook).lines).id);
    if (Math.random() < 0.1) bot.emote(any(bot.town.emotes));
    await new Promise((next) => setTimeout(next));
  }
}

/** Walks to and fro, and gives how long each frame's script took by the clock. */
function walk(page: Page, seconds: number): Promise<{ elapsed: number[]; figures: number }> {
  return page.evaluate(
    (ms) =>
      new Promise((done) => {
        const elapsed: number[] = [];
        const end = performance.now() + ms;
        game.onFrame = (scene, workMs) => {
          const [x, y] = plaza.town.arrival;
          if (!plaza.goal) void plaza.walkTo(x + (plaza.you.x > x ? -4 : 4), y);
          elapsed.push(workMs);
          if (scene.time >= end) done({ elapsed, figures: scene.figures.length });
        };
      }),
    seconds * 1000,
  );
}

/** Each frame's script in CPU time, which leaves out the browser's other threads taking the core. */
function scriptCpu(trace: Buffer): number[] {
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: { name: string; tdur?: number }[] };
  return traceEvents.flatMap(({ name, tdur }) => (name === "FireAnimationFrame" && tdur ? [tdur / 1000] : []));
}

function percentile(times: number[], share: number): string {
  return times.sort((a, b) => a - b)[Math.floor((times.length - 1) * share)].toFixed(1);
}

const browser = await launch();
// Other players and the server aren't on a player's device, so here they give way to the browser.
setPriority(19);
const rows: Record<string, string | number>[] = [];
let load = "";
try {
  for (const [screen, options, start, rain] of SCREENS.filter(([name]) => name.includes(process.argv[2] ?? ""))) {
    const server = await Server.start({ "start-at": start });
    const device = await browser.newContext(options);
    try {
      const page = await device.newPage();
      const sizes: Promise<number[]>[] = [];
      page.on("response", (response) => {
        const gzipped = response.body().then((body) => gzipSync(body).length);
        const sent = response.request().sizes();
        sizes.push(Promise.all([sent.then(({ responseBodySize }) => responseBodySize), gzipped]));
      });
      await page.goto(`${server.url}/?debug`);
      await settled(page);
      if ((await page.evaluate(() => plaza.occasions.includes("rain"))) !== rain)
        throw new Error(`The weather at ${start} does not suit "${screen}". Choose another date.`);
      const files = await Promise.all(sizes);
      const kb = (column: number): string => (files.reduce((sum, file) => sum + file[column], 0) / 1000).toFixed(1);
      load = `First load: ${files.length} files, ${kb(0)} KB as served, ${kb(1)} KB with each gzipped`;

      const tools = await device.newCDPSession(page);
      await tools.send("Performance.enable");
      const threadSeconds = async (): Promise<number> =>
        (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN;

      for (let n = 0; n < BOTS; n++) void mill(await server.bot());
      const warmUp = await walk(page, WARM_UP_SECONDS);
      await browser.startTracing(page, { categories: ["devtools.timeline"] });
      const before = await threadSeconds();
      const { elapsed, figures } = await walk(page, SECONDS);
      const threadMs = ((await threadSeconds()) - before) * 1000;
      const cpu = scriptCpu(await browser.stopTracing());
      rows.push({
        screen,
        figures,
        frames: elapsed.length,
        "CPU p50": percentile(cpu, 0.5),
        "CPU p99": percentile(cpu, 0.99),
        "clock p50": percentile(elapsed, 0.5),
        "clock p99": percentile(elapsed, 0.99),
        "warm-up p99": percentile(warmUp.elapsed, 0.99),
        "whole thread": (threadMs / elapsed.length).toFixed(1),
        load: loadavg()[0].toFixed(1),
      });
    } finally {
      await device.close();
      await server.stop();
    }
  }
} finally {
  await browser.close();
}
console.table(rows);
console.log('Milliseconds a frame. "whole thread" is a mean, and adds style, layout and painting.');
console.log(load);
