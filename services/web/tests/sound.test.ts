import { join } from "node:path";
import { build } from "esbuild";
import type { BrowserContext, Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import type { Synth } from "../page/src/sound/synth";
import type { tuneOf } from "../page/src/sound/voices";
import { drawn, enter, settled } from "./support/browser.js";
import { control, idOf, serve, soon, useChromium } from "./support/fixture.js";
import { WEB } from "./support/server.js";

declare const kit: { Synth: typeof Synth; tuneOf: typeof tuneOf };
declare const audio: { contexts: AudioContext[]; tones: number; loops: number; scuffs: number };

const newDevice = useChromium();

describe("rendered offline", () => {
  const RATE = 44_100;
  const TOWNSPEOPLE = ["moss", "prism", "comet", "dawn", "pebble", "maple", "clover", "juniper"];
  type Play = (synth: Synth, name: never) => unknown;

  /** Gives a renderer of three seconds. `then` is played a quarter of a second in. */
  async function studio() {
    const contents = 'export * from "./synth"; export * from "./voices";';
    const stdin = { contents, resolveDir: join(WEB, "page/src/sound") };
    const { outputFiles } = await build({ stdin, bundle: true, write: false, globalName: "kit" });
    const page = await (await newDevice()).newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
    return (play: Play, name = "", then: Play = () => {}): Promise<number[]> =>
      page
        .evaluate<string>(
          `(async () => {
            const context = new OfflineAudioContext(1, ${3 * RATE}, ${RATE});
            const synth = new kit.Synth(context);
            (${play})(synth, "${name}");
            context.suspend(0.25).then(() => ((${then})(synth), context.resume()));
            return (await context.startRendering()).getChannelData(0).join();
          })()`,
        )
        .then((samples) => samples.split(",").map(Number));
  }

  const peak = (samples: number[]): number => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const slopes = (samples: number[]): number[] => samples.slice(1).map((sample, n) => sample - samples[n]);
  /** A smooth tone all but vanishes from its third difference, and a jump in it does not. */
  const jump = (samples: number[]): number => peak(slopes(slopes(slopes(samples)))) / peak(samples);

  function expectGentle(samples: number[], name: string): void {
    const heard = samples.slice(samples.findIndex(Boolean), samples.findLastIndex(Boolean) + 1);
    expect(peak(heard), name).toBeGreaterThan(0.004);
    expect(peak(heard), name).toBeLessThan(0.1);
    expect(peak([...heard.slice(0, 4), ...heard.slice(-4)]) / peak(heard), name).toBeLessThan(0.05);
    expect(peak(samples.slice(-RATE / 2)), name).toBeLessThan(1e-5);
  }

  it("each sound is there, is quiet, and begins and ends softly", async () => {
    const render = await studio();
    for (const ground of ["stone", "snow", "wood"])
      expectGentle(await render((synth, ground) => synth.step(ground), ground), ground);
    for (const bed of ["fountain", "rain", "roof"]) {
      const start: Play = (synth, bed) => synth.surround({ fountain: 0, rain: 0, roof: 0, [bed]: 1 });
      expectGentle(await render(start, bed, (synth) => synth.surround({ fountain: 0, rain: 0, roof: 0 })), bed);
    }
  });

  it("chimes and voices have no click, even where one voice cuts off another", async () => {
    const render = await studio();
    const talk: Play = (synth, id) => synth.talk(kit.tuneOf(id, 1));
    const tones: [string, number[]][] = [];
    for (const kind of ["yours", "beside"]) tones.push([kind, await render((synth, kind) => synth.chime(kind), kind)]);
    for (const id of TOWNSPEOPLE) tones.push([id, await render(talk, id)]);
    tones.push(["cut off", await render(talk, "moss", (synth) => synth.talk(kit.tuneOf("moss", 2)))]);
    for (const [name, samples] of tones) {
      expectGentle(samples, name);
      expect(jump(samples), name).toBeLessThan(0.03);
    }
  });

  it("all that can sound at once is far from clipping", async () => {
    const render = await studio();
    const all = await render((synth) => {
      synth.surround({ fountain: 1, rain: 1, roof: 0 });
      synth.step("wood");
      synth.chime("yours");
      synth.chime("beside");
      synth.hum(kit.tuneOf("moss", 1), 1);
      synth.talk(kit.tuneOf("dawn", 1));
    });
    expect(peak(all)).toBeLessThan(0.35);
  });
});

describe("in the page", () => {
  /** A device that counts the contexts, tones and noises that are made. */
  async function listening(): Promise<BrowserContext> {
    const device = await newDevice();
    await device.addInitScript(`
      const audio = (window.audio = { contexts: [], tones: 0, loops: 0, scuffs: 0 });
      window.AudioContext = class extends AudioContext {
        constructor() { super(); audio.contexts.push(this); }
        createOscillator() { audio.tones++; return super.createOscillator(); }
      };
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (...when) {
        audio[this.loop ? "loops" : "scuffs"]++;
        start.apply(this, when);
      };`);
    return device;
  }

  const states = (page: Page) => page.evaluate(() => audio.contexts.map(({ state }) => state));
  const count = (page: Page, what: "tones" | "loops" | "scuffs") => page.evaluate((what) => audio[what], what);

  async function flipSwitch(page: Page): Promise<void> {
    await control(page, "Settings").click();
    await page.getByRole("button", { name: /^Sound/ }).click();
  }

  it("sound waits for a gesture, and stops for the switch and the host's screen", async () => {
    const page = await enter(await listening(), (await serve()).url);
    await page.evaluate(() => plaza.walkTo(plaza.you.x + 1, plaza.you.y));
    expect(await states(page)).toEqual([]);

    await page.keyboard.press("x");
    await soon(() => states(page)).toEqual(["running"]);
    await soon(() => count(page, "loops")).toBe(2);
    await page.evaluate(() => plaza.walkTo(plaza.you.x - 2, plaza.you.y));
    expect(await count(page, "scuffs")).toBeGreaterThan(0);

    await page.evaluate(() => game.pause());
    await soon(() => states(page)).toEqual(["suspended"]);
    await page.evaluate(() => game.resume());
    await soon(() => states(page)).toEqual(["running"]);
    await soon(() => count(page, "loops")).toBe(4);

    await flipSwitch(page);
    await soon(() => states(page)).toEqual(["suspended"]);
    await page.reload();
    await settled(page);
    await page.keyboard.press("x");
    expect(await states(page)).toEqual([]);
    await flipSwitch(page);
    await soon(() => states(page)).toEqual(["running"]);
  });

  it("a card for you chimes, and a hidden collector's line and card do not", async () => {
    const server = await serve();
    const page = await enter(await listening(), server.url);
    const [pest, friend] = [await server.bot(), await server.bot()];
    const you = await idOf(page);
    // An open panel keeps townspeople's remarks out of the count.
    await control(page, "Settings").click();
    await soon(() => states(page)).toEqual(["running"]);
    await soon(() => [pest, friend].every((bot) => bot.figures().some(({ id }) => id === you))).toBe(true);
    await drawn(page);
    const before = await count(page, "tones");

    await page.evaluate((id) => plaza.hide(id), pest.you.id);
    pest.say(101);
    pest.show("holo", you);
    const shown = page.evaluate(() => new Promise((done) => plaza.on("shown", ({ who }) => done(who.id))));
    await drawn(page);
    expect(friend.show("holo", you)).toBe(true);
    expect(await shown).toBe(friend.you.id);
    const oneChime = 8;
    expect((await count(page, "tones")) - before).toBe(oneChime);
  });
});
