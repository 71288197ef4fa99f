import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { BrowserContext, Page } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { control, soon, useChromium } from "./support/fixture.js";
import { frameOf } from "./support/host.js";
import { binary, WEB } from "./support/server.js";

const device = useChromium();
const SMALL = { viewport: { width: 560, height: 560 }, reducedMotion: "reduce" } as const;

/** The example's one command, on free ports. */
async function startExample() {
  const ports = ["--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"];
  const child = spawn(process.execPath, [join(WEB, "example/start.js"), ...ports], {
    env: { PLAZA_BIN: binary(), PORT: "0" },
  });
  const closed = once(child, "close");
  onTestFinished(async () => void (child.kill(), await closed));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text: Buffer) => (output += text.toString()));
  await soon(() => output).toContain("The game is at");
  return { home: /at (http\S+)\. /.exec(output)![1], output: () => output };
}

const status = (page: Page) => page.locator("#status").textContent();

async function signIn(context: BrowserContext, home: string, account: string): Promise<Page> {
  const page = await context.newPage();
  await page.goto(home);
  await control(page, account).click();
  return page;
}

it("a teenager buys a card in the game's shop and shows it, and a report reaches the back end", async () => {
  const { home, output } = await startExample();
  const context = await device(SMALL);
  const adult = await signIn(context, home, "Adult, 34");
  await soon(() => status(adult)).toBe("In town");
  const teen = await signIn(context, home, "Teenager, 14");
  const [adultName, teenName] = await Promise.all(
    [adult, teen].map((page) => frameOf(page).locator(".plate.you").textContent()),
  );

  await control(teen, "Walk to the shop").click();
  await control(teen, "Buy Shining Lantern").click();
  await teen.getByText("7 coins").waitFor();
  expect(await status(teen)).toBe("Indoors");
  await control(teen, "Back to town").click();
  await soon(() => status(teen)).toBe("In town");
  await control(teen, "Binder").click();
  await teen.getByText("3 of 12 cards").waitFor();
  await control(teen, "Back to town").click();

  await control(adult, "Walk to the shop").click();
  await control(adult, "Back to town").click();
  await frameOf(teen).locator(".plate.collector").press("Enter");
  await control(frameOf(teen), "Show a card").click();
  const picture = frameOf(adult).locator(".bubble", { hasText: "Shining Lantern" }).locator("img");
  const width = picture.evaluate((image: HTMLImageElement) => image.decode().then(() => image.naturalWidth));
  await control(frameOf(teen), "Shining Lantern").click();
  expect(await width).toBe(78);

  await frameOf(teen).locator(".plate.collector").press("Enter");
  await control(frameOf(teen), "Report").click();
  await control(frameOf(teen), "Pestering").click();
  await frameOf(teen).getByText("Your report was sent").waitFor();
  await soon(output).toContain(`${teenName} reported ${adultName} for pestering.`);
}, 240_000);

it("accounts that take turns on one device each get their own mode", async () => {
  const { home } = await startExample();
  const page = await (await device(SMALL)).newPage();
  await page.goto(home);
  const turns = [
    ["Child, 9", "Not in town", "13 and up", 0],
    ["13, multiplayer turned off", "In town, on your own", "The plaza is quiet", 0],
    ["15, chat turned off", "In town", "Welcome", 0],
    ["Suspended by the game", "Not in town", "Your game can't let you", undefined],
    ["Adult, 34", "In town", "Welcome", 6],
  ] as const;
  for (const [account, where, words, branches] of turns) {
    await control(page, account).click();
    await soon(() => page.locator("iframe").count()).toBe(1);
    await frameOf(page).getByText(words).waitFor();
    expect(await status(page)).toBe(where);
    if (branches !== undefined) expect(await frameOf(page).locator("#branches button").count()).toBe(branches);
    await control(page, "Sign out").click();
  }
});
