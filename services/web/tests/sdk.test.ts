import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { connect, randomFigure } from "../sdk/src/index.js";
import { serve, soon } from "./support/fixture.js";
import { ROOT, scratch, WEB } from "./support/server.js";

it(
  "the packed SDK installs into an empty project, and the docs' example checks and runs",
  { timeout: 300_000 },
  async () => {
    const server = await serve();
    const peer = await server.bot();
    const project = scratch();
    onTestFinished(() => rmSync(project, { recursive: true }));
    const run = async (command: string, ...args: string[]) =>
      (await promisify(execFile)(command, args, { cwd: project })).stdout;

    await run("npm", "pack", join(WEB, "sdk"));
    const [archive] = readdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    await run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${archive}`);

    const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/sdk.md"), "utf8"))!;
    for (const name of ["walk.js", "walk.ts"])
      writeFileSync(join(project, name), example.replace("http://127.0.0.1:8080", server.url));
    await run(
      join(WEB, "node_modules/.bin/tsc"),
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "walk.ts",
    );
    const output = await run(process.execPath, "walk.js");
    for (const { handle } of [peer.you, ...peer.town.townspeople]) expect(output).toContain(handle);
    expect(output).toMatch(/^you .+ 22 13$/m);
  },
);

it("connect says why it failed", async () => {
  const server = await serve();
  await expect(server.bot({ token: "not.a.token" })).rejects.toMatchObject({
    name: "PlazaError",
    reason: "bad_identity",
  });
  await expect(connect("ws://127.0.0.1/v1/plaza")).rejects.toThrow("Give one like http://127.0.0.1:8080");
  await server.halt();
  await expect(server.bot()).rejects.toMatchObject({ reason: "unreachable" });
});

it("is never refused, however hard its controls are pressed", async () => {
  const server = await serve();
  const [me, peer] = [await server.bot(), await server.bot()];
  const { town } = me;
  const faults: unknown[] = [];
  me.on("refused", (refusal) => faults.push(refusal));
  me.on("status", (status) => faults.push(status));
  let heard = 0;
  peer.on("said", ({ who }) => who.id === me.you.id && heard++);

  let n = 0;
  const mash = setInterval(() => {
    n++;
    me.steer(((n >> 4) % 3) - 1, ((n >> 6) % 3) - 1, { run: true });
    me.face(n % 2 ? "up" : "left");
    me.say(me.lineBook[0].lines[0].id);
    me.emote("wave");
    me.show("holo", town.townspeople[n % town.townspeople.length].id);
    me.dress(randomFigure(town));
    me.hide(`stranger${n}`);
    me.report(peer.you.id, town.report_reasons[0]);
  }, 10);
  onTestFinished(() => clearInterval(mash));
  await soon(() => heard).toBeGreaterThanOrEqual(4);
  clearInterval(mash);
  me.stop();

  const view = () => peer.figures().find(({ id }) => id === me.you.id);
  await soon(() => ["x", "y", "figure"].every((key) => view()?.[key] === me.you[key])).toBe(true);
  expect(faults).toEqual([]);
});
