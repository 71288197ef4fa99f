// Measures a frame's work in a full room, and the first load: PLAZA_BIN=... npm run bench

import { gzipSync } from "node:zlib";
import { type Plaza, randomFigure } from "../sdk/src/index.js";
import { DESKTOP, launch, PHONE, settled } from "../tests/support/browser.js";
import { NIGHT, NOON, Server } from "../tests/support/server.js";

const SECONDS = 20;
/** With the page's own collector, who walks too, that is forty. */
const BOTS = 39;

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

const browser = await launch();
const rows: Record<string, string | number>[] = [];
let load = "";
try {
  for (const [screen, options, start] of [
    ["desktop, day", DESKTOP, NOON],
    ["desktop, night", DESKTOP, NIGHT],
    ["phone, day", PHONE, NOON],
  ] as const) {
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
      const files = await Promise.all(sizes);
      const kb = (column: number): string => (files.reduce((sum, file) => sum + file[column], 0) / 1000).toFixed(1);
      load = `First load: ${files.length} files, ${kb(0)} KB as served, ${kb(1)} KB with each gzipped`;

      for (let n = 0; n < BOTS; n++) void mill(await server.bot());
      const { work, figures } = await page.evaluate(
        (ms) =>
          new Promise<{ work: number[]; figures: number }>((done) => {
            const work: number[] = [];
            const end = performance.now() + ms;
            game.onFrame = (scene, workMs) => {
              const [x, y] = plaza.town.arrival;
              if (!plaza.goal) void plaza.walkTo(x + (plaza.you.x > x ? -4 : 4), y);
              work.push(workMs);
              if (scene.time >= end) done({ work, figures: scene.figures.length });
            };
          }),
        SECONDS * 1000,
      );
      work.sort((a, b) => a - b);
      const at = (share: number): number => Number(work[Math.floor((work.length - 1) * share)].toFixed(1));
      rows.push({ screen, figures, frames: work.length, "p50 ms": at(0.5), "p99 ms": at(0.99), "max ms": at(1) });
    } finally {
      await device.close();
      await server.stop();
    }
  }
} finally {
  await browser.close();
}
console.table(rows);
console.log(load);
