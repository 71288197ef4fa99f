import { expect, it, onTestFinished } from "vitest";
import { connect, randomFigure } from "../sdk/src/index.js";
import { serve, soon } from "./support/fixture.js";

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
