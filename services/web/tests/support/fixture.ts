import { decode } from "@msgpack/msgpack";
import type { Browser, BrowserContext, BrowserContextOptions, FrameLocator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import type { Plaza, Tile } from "../../sdk/src/index.js";
import { DESKTOP, drawn, launch, settled } from "./browser.js";
import { Server } from "./server.js";

export async function serve(flags?: Record<string, string>, env?: Record<string, string>): Promise<Server> {
  const server = await Server.start(flags, env);
  onTestFinished(() => server.stop());
  return server;
}

/** Gives a maker of devices. A script error, or a breach of the content policy, fails the test. */
export function useChromium(): (options?: BrowserContextOptions) => Promise<BrowserContext> {
  let browser: Browser;
  beforeAll(async () => void (browser = await launch()));
  afterAll(() => browser.close());
  return async (options = DESKTOP) => {
    const device = await browser.newContext(options);
    const faults: string[] = [];
    device.setDefaultTimeout(60_000);
    device.on("weberror", (fault) => faults.push(String(fault.error().stack)));
    device.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    onTestFinished(async () => {
      await device.close();
      expect(faults).toEqual([]);
    });
    return device;
  };
}

export const soon = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: 60_000, interval: 50 });

export const figureIn = async (page: Page, id: string) => (await drawn(page)).figures.find(({ key }) => key === id);
export const echoesIn = async (page: Page) => (await drawn(page)).figures.filter(({ pale }) => pale);
export const idOf = (page: Page) => page.evaluate(() => plaza.you.id);
export const control = (page: Page | FrameLocator, name: string) => page.getByRole("button", { name, exact: true });

/** The start of the open row of this length that is nearest to the arrival tile, so that tests fit any map. */
export function openRow({ town }: Plaza, length: number): Tile {
  const [ax, ay] = town.arrival;
  const starts = town.rows.flatMap((row, y) =>
    [...row].flatMap((_, x): Tile[] => (row.startsWith(".".repeat(length), x) ? [[x, y]] : [])),
  );
  return starts.sort((a, b) => Math.hypot(a[0] - ax, a[1] - ay) - Math.hypot(b[0] - ax, b[1] - ay))[0];
}

/** Opens the page, and keeps a record of all that it asks of the network. Pings are left out. */
export async function watched(device: BrowserContext, url: string, query = "") {
  const page = await device.newPage();
  const record = { page, requests: [] as string[], sockets: [] as string[], sent: [] as string[] };
  page.on("request", (request) => record.requests.push(request.url()));
  page.on("websocket", (socket) => {
    record.sockets.push(socket.url());
    socket.on("framesent", ({ payload }) => {
      const { t } = decode(payload as Buffer) as { t: string };
      if (t !== "ping") record.sent.push(t);
    });
  });
  await page.goto(`${url}/?debug&${query}`);
  await settled(page);
  return record;
}

/** Leaves an echo that paces up and down one row. */
export async function leaveEcho(walker: Plaza, [x, y]: Tile, laps = 1): Promise<void> {
  for (let lap = 0; lap < laps; lap++) for (const end of [x, x + 4]) await walker.walkTo(end, y);
  walker.close();
}
