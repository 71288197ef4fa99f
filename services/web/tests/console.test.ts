import type { Page } from "playwright-core";
import { describe, expect, it, onTestFinished } from "vitest";
import { enter, PHONE, settled } from "./support/browser.js";
import { ADMIN_KEY, cluster, heading, MODERATED, operate, signIn } from "./support/console.js";
import { control, figureIn, idOf, serve, soon, useChromium } from "./support/fixture.js";
import type { Server } from "./support/server.js";

const device = useChromium();
const press = async (page: Page, ...keys: string[]) => {
  for (const key of keys) await page.keyboard.press(key);
};
const sanctionsOf = async ({ admin }: Server): Promise<string[]> =>
  (await operate(admin, "GET /v1/sanctions")).sanctions.map(
    ({ kind, collector }: { kind: string; collector: { id: string } }) => `${kind} ${collector.id}`,
  );
const openReports = async ({ admin }: Server) => (await operate(admin, "GET /v1/overview")).open_reports;

async function report(server: Server, id: string): Promise<void> {
  const reporter = await server.bot();
  expect(await reporter.sendReport(id, "pestering")).toBe("sent");
}

/** Two cases, in this order. */
async function twoCases() {
  const server = await serve({}, MODERATED);
  const ids = [(await server.bot()).you.id, (await server.bot()).you.id];
  for (const id of ids) await report(server, id);
  const page = await signIn(await device(), server.admin);
  return { server, ids, page, cases: page.getByRole("article") };
}

describe("the console", () => {
  it("takes a child's report on one gateway to a ban on the other", async () => {
    const { gateways, stop } = await cluster(MODERATED);
    onTestFinished(stop);
    const [one, two] = gateways;
    const child = await enter(await device(PHONE), one.url, "age=14");
    const pest = await enter(await device(), two.url, `age=30&room=${await child.evaluate(() => plaza.room)}`);
    const [id, line] = [await idOf(pest), await pest.evaluate(() => plaza.lineBook[0].lines[0])];
    await pest.evaluate((line) => plaza.say(line), line.id);
    await soon(() => child.getByRole("log").textContent()).toContain(line.text);
    const desk = await signIn(await device(), one.admin);

    await child.locator(".plate.collector").press("Enter");
    await control(child, "Report").click();
    await control(child, "Pestering").click();
    await child.getByText("Your report was sent").waitFor();
    expect(await child.getByRole("dialog").textContent()).toContain("The report names you");

    const card = desk.getByRole("article");
    await card.getByText(`Said “${line.text}”`).waitFor();
    expect(await card.getByRole("link").evaluateAll((links) => links.map((link) => link.title))).toEqual([
      id,
      await idOf(child),
    ]);
    await control(desk, "Ban 7 days").click();
    await card.getByText("Banned until").waitFor();
    await pest.getByText("asked you to stay away until").waitFor();
    await soon(() => figureIn(child, id)).toBeUndefined();
    await pest.reload();
    await settled(pest);
    expect(await pest.evaluate(() => plaza.reason)).toBe("banned");

    const other = await signIn(await device(), two.admin);
    await other.getByRole("link", { name: "Sanctions" }).click();
    await other.getByRole("button", { name: "Lift the ban" }).click();
    await other.getByText("Lifted").waitFor();
    await control(pest, "Try the gate").click();
    await soon(() => pest.evaluate(() => plaza.status)).toBe("live");
  });

  it("is worked by keyboard alone, and an undo takes back both the sanction and the closing", async () => {
    const { server, ids, page, cases } = await twoCases();
    await press(page, "b", "j", "m");
    await cases.first().getByText("Muted until").waitFor();
    await press(page, "m", "j", "d");
    await cases.last().getByText("Dismissed").waitFor();
    expect([await sanctionsOf(server), await openReports(server)]).toEqual([[`mute ${ids[0]}`], 0]);
    await press(page, "k", "u");
    await control(page, "Dismiss").waitFor();
    expect([await sanctionsOf(server), await openReports(server)]).toEqual([[], 1]);

    for (const [key, name] of ["Queue", "Reports", "Sanctions", "Notices", "Audit trail", "Live"].entries()) {
      await press(page, `${key + 1}`);
      await heading(page, name).waitFor();
    }
    await page.getByText("4 of 40").waitFor();
    const listener = await server.bot();
    await press(page, "4");
    await heading(page, "Notices").waitFor();
    await press(page, "Tab", "Enter");
    await page.getByRole("dialog").waitFor();
    await press(page, "Tab", "Enter");
    await soon(() => listener.notice?.notice).toBe("all_is_well");
  });

  it("lets no second click, new report or other moderator turn an action into another", async () => {
    const { server, ids, page, cases } = await twoCases();
    await report(server, ids[1]);
    await control(page, "Show 1 new report").waitFor();
    await cases.last().getByRole("button", { name: "Ban" }).dblclick({ delay: 150 });
    await cases.last().getByText("Banned until").waitFor();
    expect([await sanctionsOf(server), await openReports(server)]).toEqual([[`ban ${ids[1]}`], 2]);

    await operate(server.admin, `PUT /v1/collectors/${ids[0]}/sanction`, { kind: "ban", seconds: 10_000_000 });
    await control(page, "Mute 1 day").click();
    await page.getByRole("alert").getByText("someone has just dealt with them").waitFor();
    expect(await sanctionsOf(server)).toEqual([`ban ${ids[0]}`, `ban ${ids[1]}`]);
    await control(page, "Already dealt with").click();
    await soon(() => openReports(server)).toBe(1);
  });

  it("says so when the server is gone, and claims nothing", async () => {
    const { server, page, cases } = await twoCases();
    await server.halt("SIGKILL");
    await cases.first().getByRole("button", { name: "Dismiss" }).click();
    await page.getByText("may or may not have been done").waitFor();
    await page.getByText("may be out of date").waitFor();
    expect(await control(page, "Dismiss").count()).toBe(2);
  });

  it("keeps what was typed as text, asks no other origin, and leaves no account in the address", async () => {
    const markup = `<img src=x onerror="document.title='run'"><b>bold</b>`;
    const server = await serve({}, MODERATED);
    const context = await device();
    const hosts = new Set<string>();
    context.on("request", (request) => hosts.add(new URL(request.url()).origin));
    const page = await signIn(context, server.admin);
    await press(page, "/");
    await page.keyboard.type("sub:player 42/x\n");
    await page.getByLabel("Note").fill(markup);
    const [id] = (await operate(server.admin, "POST /v1/ids", { subs: ["player 42/x"] })).ids;
    expect(page.url()).toBe(`${server.admin}/console#collector/${id}`);
    await control(page, "Ban").click();
    await control(page, "Lift").waitFor();
    await control(page, "Erase…").click();
    await control(page, "Erase").click();
    await page.getByText("Erased their walks").waitFor();

    for (const name of ["Sanctions", "Audit trail"]) {
      await page.getByRole("link", { name }).click();
      await heading(page, name).waitFor();
      await page.getByText(markup, { exact: true }).waitFor();
      expect(await page.locator("img, b").count()).toBe(0);
    }
    expect([[...hosts], await context.cookies()]).toEqual([[server.admin], []]);
  });

  it("refuses a wrong key, and keeps a right one through a reload until signing out", async () => {
    const server = await serve({}, { PLAZA_ADMIN_KEY: ADMIN_KEY });
    const page = await signIn(await device(), server.admin);
    await page.reload();
    await page.getByText("Reports here are anonymous").waitFor();
    await control(page, "Sign out").click();
    await page.getByLabel("Admin key").fill("a wrong key, with a ✓ in it");
    await press(page, "Enter");
    await page.getByText("does not have that key").waitFor();
    expect(await page.evaluate(() => sessionStorage.length + localStorage.length)).toBe(0);
  });
});
