import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { launch } from "../support/browser.js";
import { serve } from "../support/fixture.js";
import { frameOf, openHost, reaches } from "../support/host.js";
import { WEB } from "../support/server.js";

/** Without one of these a whole rule or a size is lost. What only polishes, such as `text-wrap`, may be used. */
const AFTER_SAFARI_15 = [
  /:(has|dir)\(/,
  /\d([dsl]v([hwib]|min|max)|cq[whib]|r?lh)\b/,
  /@(layer|container|property|scope|starting-style)\b/,
  /\b(color-mix|light-dark|oklch|oklab|round|mod)\(/,
  /\bsubgrid\b|\boverflow(-[xy])?:clip\b/,
];

const becomeOld = () => Reflect.deleteProperty(Element.prototype, "ariaLabel");

it("the style sheet needs nothing that Safari 15.0 lacks", async () => {
  const css = await (await fetch(`${(await serve()).url}/plaza.css`)).text();
  expect(css).toContain("#world");
  expect(AFTER_SAFARI_15.flatMap((feature) => feature.exec(css)?.[0] ?? [])).toEqual([]);
});

it.each([true, false])("an older browser is told so in its language (it parses the page: %s)", async (parses) => {
  const [server, browser] = await Promise.all([serve(), launch()]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ locale: "fr-CA" });
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.addInitScript(becomeOld);
  if (!parses) await page.route("**/plaza.js", (route) => route.fulfill({ contentType: "text/javascript", body: "#" }));
  await page.goto(server.url, { waitUntil: "networkidle" });

  const french = JSON.parse(readFileSync(join(WEB, "page/words/fr.json"), "utf8")) as Record<string, string>;
  expect(await page.locator("body").innerText()).toBe(`${french.tooOld}\n\n${french.tooOldText}`);
  expect(requests.filter((url) => url.includes("/v1/"))).toEqual([]);
});

it("an older browser is told so in a host's page, and the host is told too", async () => {
  const [server, browser] = await Promise.all([serve(), launch()]);
  onTestFinished(() => browser.close());
  const device = await browser.newContext();
  await device.addInitScript(becomeOld);
  const page = await openHost(device, server);
  const walked = page.evaluate(() => (mount({}), town.walkTo(1, 1)));
  await expect(walked).rejects.toThrow("too old");
  await reaches(page, "ended closed");
  await frameOf(page).getByText("This browser is too old").waitFor();
  expect(await page.locator("iframe").isVisible()).toBe(true);
});
