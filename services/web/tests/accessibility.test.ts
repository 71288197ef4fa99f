import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { DESKTOP, enter, PHONE } from "./support/browser.js";
import { control, serve, useChromium } from "./support/fixture.js";
import { doorIn, runTo } from "./support/indoors.js";

const device = useChromium();
const STILL = { reducedMotion: "reduce" } as const;
const RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"];

/** Fails the test on any finding, and goes on to the next screen. */
async function check(page: Page, screen: string): Promise<void> {
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(axe.source);
  const findings = await page.evaluate(async (runOnly) => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      runOnly,
      resultTypes: ["violations"],
    });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`));
  }, RULES);
  expect.soft(findings, screen).toEqual([]);
}

async function visit(page: Page, ...buttons: string[]): Promise<void> {
  for (const name of buttons) {
    await control(page, name).press("Enter");
    await check(page, name);
  }
}

it.each([
  ["a phone", PHONE],
  ["a desktop", DESKTOP],
])("axe finds nothing in the town or its panels on %s", async (_, screen) => {
  const server = await serve();
  const peer = await server.bot();
  const page = await enter(await device({ ...screen, ...STILL }), server.url, "room=gone");
  const [branch] = peer.lineBook;
  await check(page, "the town");
  await visit(page, ...(screen === PHONE ? ["Emotes"] : []), "Your look", branch.name);
  peer.say(branch.lines[0].id);
  await page.getByRole("log").getByText(branch.lines[0].text).waitFor();
  await page.keyboard.press("Escape");
  await page.locator("#missed .latest").waitFor();
  await check(page, "something missed");
  await page.locator("#missed .latest").press("Enter");
  await check(page, "all that was missed");

  await page.locator(".choice").press("Enter");
  await check(page, "a collector");
  await visit(page, "Show a card");
  await page.locator(".plate.collector").press("Enter");
  await visit(page, "Report");
  await page.locator(".choice").first().press("Enter");
  await page.getByText("was sent").waitFor();
  await check(page, "a report's outcome");
  await visit(page, "Hide", "Settings", "They have left");
});

it("axe finds nothing in a talk, at a sign, indoors, or while reconnecting", async () => {
  const server = await serve();
  const page = await enter(await device({ ...PHONE, ...STILL }), server.url, "underage");
  await page.locator(".plate.townsperson:not([data-state=away])").first().press("Enter");
  await control(page, "Bye").waitFor();
  await check(page, "a talk");
  await page.keyboard.press("Escape");
  const sign = await page.evaluate(() => plaza.map.signs.find((sign) => plaza.read(sign).length > 0)!);
  await runTo(page, sign.x, sign.y + 1);
  await page.evaluate(() => plaza.face("up"));
  await page.getByRole("button", { name: /^Read/ }).press("Enter");
  await page.getByRole("dialog").waitFor();
  await check(page, "a sign");
  await page.keyboard.press("Escape");
  const door = await doorIn(page, "hall");
  await runTo(page, door.x, door.y);
  await page.evaluate(() => plaza.goInside());
  await check(page, "behind a door");
  await visit(page, "Step back out");
  await control(page, "Step inside: Hall").press("Enter");
  await control(page, "Step outside").waitFor();
  await check(page, "the hall");
  await server.halt("SIGKILL");
  await control(page, "Try now").waitFor();
  await check(page, "reconnecting");
});

it("axe finds nothing on a curtain, in the quiet town, in Arabic, or in the privacy notice", async () => {
  const server = await serve();
  const context = await device({ ...PHONE, ...STILL });
  for (const query of ["age=9", "age=30#token=not.a.token", "age=30&lang=ar", "multiplayer_restricted"]) {
    const page = await enter(context, server.url, query);
    await check(page, query);
    await page.close();
  }
  const page = await context.newPage();
  await page.route("**/v1/town*", (route) => route.abort());
  await page.goto(server.url);
  await control(page, "Try now").waitFor();
  await check(page, "out of reach");
  await page.goto(`${server.url}/privacy`);
  await check(page, "the privacy notice");
});
