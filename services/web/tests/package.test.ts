// The docs' own code, in an empty project with the packed SDK.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { control, serve, soon, useChromium } from "./support/fixture.js";
import { frameOf } from "./support/host.js";
import { ROOT, scratch, WEB } from "./support/server.js";
import { sign, TOKENS } from "./support/tokens.js";

const device = useChromium();
const project = scratch();
const run = async (command: string, ...args: string[]) =>
  (await promisify(execFile)(command, args, { cwd: project })).stdout;
const tool = (name: string) => join(WEB, "node_modules/.bin", name);
const write = (name: string, text: string) => writeFileSync(join(project, name), text);

function blocks(page: string): string[] {
  const text = readFileSync(join(ROOT, "docs", page), "utf8");
  return [...text.matchAll(/```(?:js|html)\n(.*?)```/gs)].map(([, code]) => code);
}

async function checkTypes(code: string): Promise<void> {
  write("check.ts", code);
  await run(tool("tsc"), "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "check.ts");
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "localhost");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

beforeAll(async () => {
  await run("npm", "pack", join(WEB, "sdk"));
  const [archive] = readdirSync(project);
  write("package.json", '{ "type": "module" }');
  await run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${archive}`);
}, 300_000);
afterAll(() => rmSync(project, { recursive: true }));

it("the SDK's example checks and runs", async () => {
  const server = await serve();
  const peer = await server.bot();
  const example = blocks("sdk.md")[0].replace("http://127.0.0.1:8080", server.url);
  await checkTypes(example);
  write("walk.js", example);
  const output = await run(process.execPath, "walk.js");
  for (const { handle } of [peer.you, ...peer.town.townspeople]) expect(output).toContain(handle);
  expect(output).toMatch(/^you .+ 22 13$/m);
});

it("the embedding guide's game checks and plays", async () => {
  const port = await freePort();
  const server = await serve({ "frame-ancestors": `http://localhost:${port}` }, TOKENS);
  const [backEnd, html, game] = blocks("embedding.md").map((code) =>
    code.replaceAll("8000", `${port}`).replace("http://127.0.0.1:8080", server.url),
  );
  await checkTypes(game);
  for (const [name, code] of Object.entries({ "server.js": backEnd, "index.html": html, "game.js": game }))
    write(name, code);
  await run(tool("esbuild"), "game.js", "--bundle", "--format=esm", "--outfile=bundle.js");
  const child = spawn(process.execPath, ["server.js"], { cwd: project, env: TOKENS });
  onTestFinished(() => void child.kill());
  await once(child.stdout, "data");

  const friend = await server.bot({ token: sign({ sub: "friend" }) });
  const items: unknown[] = [];
  friend.on("shown", ({ item }) => items.push(item));
  const page = await (await device({ viewport: { width: 520, height: 520 }, reducedMotion: "reduce" })).newPage();
  await page.goto(`http://localhost:${port}`);
  await frameOf(page).locator(".plate.collector").press("Enter");
  for (const name of ["Show a card", "Ember Fox"]) await control(frameOf(page), name).click();
  await soon(() => items).toEqual(["ember-fox"]);
});
