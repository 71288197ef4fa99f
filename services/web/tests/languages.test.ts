import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { en } from "../page/src/words/en.js";
import { enter, PHONE } from "./support/browser.js";
import { control, serve, soon, useChromium, watched } from "./support/fixture.js";
import { WEB } from "./support/server.js";

const device = useChromium();
const wordsIn = (tag: string): typeof en => JSON.parse(readFileSync(join(WEB, `page/words/${tag}.json`), "utf8"));
const root = (page: Page) => page.evaluate(() => [document.documentElement.lang, document.dir]);

/** The page's own words that can be seen or heard now, less what it quotes. */
const ownWords = (page: Page) =>
  page.evaluate(() => {
    const copy = document.body.cloneNode(true) as HTMLElement;
    for (const quoted of copy.querySelectorAll("[lang], .link, #tags *")) quoted.replaceChildren();
    const labels = [...copy.querySelectorAll("[aria-label]:not(#emotes *, .wardrobe *)")];
    return [copy.textContent, ...labels.map((each) => each.ariaLabel)].join(" ").replace(/\u2068.*?\u2069/g, "");
  });

it("in Arabic is mirrored, has no English of its own on any panel, and fetches no other language", async () => {
  const server = await serve();
  await server.bot();
  const ar = wordsIn("ar");
  const { page, requests } = await watched(await device({ ...PHONE, locale: "ar-EG" }), server.url);
  expect([await root(page), requests.filter((url) => url.includes("words-"))]).toEqual([
    ["ar", "rtl"],
    [`${server.url}/words-ar.json`],
  ]);
  const [sign, settings] = await Promise.all(["#sign", "#settings"].map((id) => page.locator(id).boundingBox()));
  expect(sign!.x).toBeGreaterThan(settings!.x);

  const steps = [ar.settings, ar.yourLook, ar.report, ".choice", ar.hide, ar.undo];
  for (const step of steps) {
    if (step === ar.report) await page.locator(".plate.collector").press("Enter");
    await (step === ".choice" ? page.locator(step).first() : control(page, step)).press("Enter");
    expect((await ownWords(page)).match(/[a-z]+/gi)?.filter((word) => !/^(Shift|E)$/.test(word)) ?? [], step).toEqual(
      [],
    );
  }
});

it("in French has the town's words too, each marked with its language", async () => {
  const server = await serve();
  const page = await enter(await device(), server.url, "lang=fr");
  const { labels, emotes } = await page.evaluate(() => plaza.town);
  await control(page, labels!.emotes![emotes[0]]).waitFor();
  await control(page, wordsIn("fr").settings).waitFor();
  await page.keyboard.press("t");
  expect([await root(page), await page.locator(".choice bdi").first().getAttribute("lang")]).toEqual([
    ["fr", "ltr"],
    "fr",
  ]);
});

it("plays in English while its language can't be fetched, and changes when it can", async () => {
  const server = await serve();
  const context = await device({ locale: "ja" });
  await context.route("**/words-*", (route) => route.abort());
  const page = await enter(context, server.url);
  await control(page, en.settings).waitFor();
  await context.unroute("**/words-*");
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await control(page, wordsIn("ja").settings).waitFor();
  await soon(() => root(page)).toEqual(["ja", "ltr"]);
});
