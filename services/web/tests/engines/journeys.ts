// The main journeys, for the engines that Playwright can't drive.

import { PNG } from "pngjs";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import type { Plaza } from "../../sdk/src/index.js";
import { type Driver, KEYS, Tab } from "../support/driver.js";
import { openRow, soon } from "../support/fixture.js";
import { hostHtml } from "../support/host.js";
import type { Cleanup } from "../support/programs.js";
import { Server } from "../support/server.js";
import { site } from "../support/site.js";

declare global {
  /** Script errors, and breaches of the content policy. */
  const faults: string[] | undefined;
}

function noteFaults(): void {
  if ("faults" in globalThis) return;
  const faults: string[] = [];
  Object.assign(globalThis, { faults });
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(`${event.violatedDirective} ${event.blockedURI}`));
}

/** An empty field is mostly one colour, whatever stands on it. */
async function showsTown({ driver }: Tab, within = { width: Infinity, height: Infinity }): Promise<boolean> {
  const { data, width, height } = PNG.sync.read(Buffer.from(await driver.screenshot(), "base64"));
  const [across, down] = [Math.min(width, within.width), Math.min(height, within.height)];
  const counts = new Map<number, number>();
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) {
      const colour = data.readUInt32BE((y * width + x) * 4);
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
  }
  const shares = [...counts.values()].map((count) => count / (across * down));
  return shares.every((share) => share < 0.35) && shares.filter((share) => share > 0.005).length >= 10;
}

/** `prelude` runs in the page ahead of its scripts. */
export function journeys(start: (cleanup: Cleanup) => Promise<Driver>, prelude = () => {}): void {
  const cleanups: (() => unknown)[] = [];
  let tab: Tab;
  let server: Server;
  let peer: Plaza;

  beforeAll(async () => {
    tab = new Tab(await start((step) => cleanups.unshift(step)));
    console.log(`Version ${tab.driver.version}`);
  });
  afterAll(async () => {
    for (const step of cleanups) await step();
  });
  // Another port is another origin, so each journey starts with empty storage.
  beforeEach(async () => {
    server = await Server.start({}, { RUST_LOG: "info" }, `(${noteFaults})();(${prelude})()`);
    peer = await server.bot();
  });
  afterEach(async () => {
    const seen = await tab.run(() => ("faults" in globalThis ? faults : [])).finally(() => server.stop());
    await tab.driver.go("about:blank");
    expect(seen).toEqual([]);
  });

  const status = () => tab.soon(() => "plaza" in globalThis && plaza.status);
  const text = (id: string) => tab.soon((id) => document.getElementById(id)?.textContent, id);
  const drawn = () =>
    tab.soon(() => new Promise((done) => (game.onFrame = ({ figures }) => done(figures.map(({ key }) => key)))));
  const company = () => peer.figures().filter(({ kind }) => kind === "collector");
  const place = () => tab.run(() => ({ id: plaza.you.id, room: plaza.room, x: plaza.you.x, y: plaza.you.y }));

  async function arrive(query = "", as = "live"): Promise<void> {
    await tab.driver.go(`${server.url}/?debug&lang=en&${query}`);
    await status().toBe(as);
  }

  it("arrives, sees the ground, and walks by key and by click as a peer watches", async () => {
    await arrive();
    await soon(() => showsTown(tab)).toBe(true);
    const from = await place();
    await tab.key("keyDown", KEYS.right);
    await soon(() => company()[0]?.x).toBeGreaterThan(from.x);
    await tab.key("keyUp", KEYS.right);
    await tab.soon(() => plaza.you.moving).toBe(false);

    const [x, y] = openRow(peer, 5);
    await tab.run((x, y) => game.walkTo(x, y, { run: true }), x, y);
    await tab.clickAt(await tab.run(restingPoint, x + 4, y));
    await soon(() => company()[0]).toMatchObject({ x: x + 4, y });
  });

  it("says a line and hears one, then reports and hides who said it", async () => {
    const [x, y] = openRow(peer, 5);
    await Promise.all([arrive(), peer.walkTo(x + 3, y)]);
    const heard: string[] = [];
    peer.on("said", ({ who, line }) => who.kind === "collector" && heard.push(line.text));
    const [mine, theirs] = peer.lineBook[0].lines;
    await tab.click("#branches button");
    await tab.click("#sheet .choice", mine.text);
    await soon(() => heard).toEqual([mine.text]);
    expect(await peer.sendLine(theirs.id)).toBe("sent");
    await tab.soon(legible, "#tags .bubble").toContain(theirs.text);
    await tab.soon(legible, "#tags .plate").toContain(peer.you.handle);

    await drawn().toContain(peer.you.id);
    await tab.click("#tags .plate", peer.you.handle);
    await tab.click("#sheet button", "Report");
    await tab.click("#sheet .choice");
    await soon(() => server.log).toContain(peer.town.report_reasons[0]);
    await tab.click("#sheet button", "Hide");
    await drawn().not.toContain(peer.you.id);
    await soon(company).toEqual([]);
  });

  it("goes into the hall, stays there through a reload and Back, and comes back after a restart", async () => {
    await arrive();
    const door = peer.town.doors.find(({ name }) => name === "hall")!;
    await tab.run((x, y) => game.walkTo(x, y, { run: true }), door.x, door.y + 1);
    await tab.key("keyDown", KEYS.up);
    await tab.soon(() => plaza.map.name).toBe("hall");
    await tab.key("keyUp", KEYS.up);
    await tab.soon(() => game.page.interiors.has("hall") && !game.doors.busy && !plaza.you.moving).toBe(true);

    const before = await place();
    const comings: string[] = [];
    for (const name of ["joined", "left"] as const) peer.on(name, () => comings.push(name));
    await tab.driver.reload();
    await status().toBe("live");
    await text("sign").toContain("Hall");
    expect(await place()).toEqual(before);
    await tab.driver.go(`${server.url}/privacy`);
    await tab.run(() => void setTimeout(() => history.back()));
    await status().toBe("live");
    expect([await place(), comings]).toEqual([before, []]);

    await server.halt("SIGKILL");
    await text("banner").toContain("Reconnecting");
    await server.run();
    await status().toBe("live");
    expect([(await place()).id, await tab.run(() => plaza.displaced)]).toEqual([before.id, "room"]);
  });

  it("has the townspeople alone in the quiet plaza", async () => {
    await arrive("multiplayer_restricted&zone=UTC", "quiet");
    await drawn().toEqual(["you", ...peer.town.townspeople.map(({ id }) => id)]);
    await soon(() => showsTown(tab)).toBe(true);
    expect(company()).toEqual([]);
  });

  it("plays in a host's page, and steps into the host's shop and out, and keeps its tile when the host reloads", async () => {
    await tab.driver.go(await site(() => hostHtml(server)));
    const { x, y } = peer.town.doors.find(({ name }) => name === "shop")!;
    await tab.run(() => mount({ doors: { shop: () => {} } }));
    await tab.soon(() => heard.statuses).toContain("live");
    await soon(() => showsTown(tab, { width: 480, height: 420 })).toBe(true);
    expect(await tab.run((x, y) => town.walkTo(x, y, { run: true }).then(() => town.goInside()), x, y)).toBe(true);
    const statuses = ["connecting", "live", "inside", "connecting", "live"];
    await tab.soon(() => heard).toMatchObject({ statuses, doors: ["shop"], errors: [] });
    await soon(() => company()[0]).toMatchObject({ x, y });

    await tab.driver.reload();
    await tab.run(() => mount({}));
    await tab.soon(() => heard.statuses).toContain("live");
    expect(await tab.run(() => town.goInside())).toBe(true);
  });
}

/** Runs in the page: the text of each match that is not faded out. */
function legible(selector: string): string {
  const shown = [...document.querySelectorAll<HTMLElement>(selector)].filter(
    (element) => element.offsetWidth > 0 && Number(getComputedStyle(element).opacity) > 0.5,
  );
  return shown.map(({ textContent }) => textContent).join();
}

/** Runs in the page: a tile's middle on the screen, once the camera has come to rest and nothing covers it. */
async function restingPoint(x: number, y: number): Promise<{ x: number; y: number }> {
  for (let last = ""; ;) {
    await new Promise((done) => setTimeout(() => requestAnimationFrame(done), 200));
    const point = game.page.art.tileToScreen(x, y);
    const clear = document.elementFromPoint(point.x, point.y)?.closest("#world, #tags");
    if (clear && !game.page.art.figureAt(point.x, point.y) && JSON.stringify(point) === last) return point;
    last = JSON.stringify(point);
  }
}
