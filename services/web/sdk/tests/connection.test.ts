import { describe, expect, it, vi } from "vitest";
import { retryDelay } from "../src/connection.js";
import { nameOf } from "../src/index.js";
import { clock, collector, liveScene, pass, scene, TOWN, useTurnedClock } from "./scene.js";

useTurnedClock();

describe("the connection", () => {
  it("keeps a path prefix, and pings every two seconds", async () => {
    const { socket, sent } = await liveScene();
    await pass(10_000);
    expect(socket().url).toBe("ws://127.0.0.1:1/town/v1/plaza");
    expect(sent("ping")).toHaveLength(5);
  });

  it("takes five silent seconds as a drop, keeps the seat and asks for it back", async () => {
    const { plaza, sockets, socket, sent, welcome } = await liveScene();
    const [hello] = sent("hello");
    socket().answersPings = false;
    await pass(4_900);
    expect(plaza.status).toBe("live");
    await pass(1_100);
    expect([plaza.status, sockets[0].closedWith, sockets.length]).toEqual(["reconnecting", 4000, 2]);

    await welcome({ resumed: true, epoch: 1, collectors: [collector(0, 3, 1)] });
    expect(sent("hello")).toEqual([{ ...hello, room: "UTC/1", returning: true }]);
    await pass(1_000);
    plaza.steer(1, 0);
    expect(sent("move")).toEqual([{ t: "move", x: 4, y: 1, early: true, epoch: 1 }]);
  });

  it("takes whether walks are recorded from each welcome, a resumed one too", async () => {
    const { plaza, tell, welcome } = await liveScene();
    for (const recorded of [false, true]) {
      tell({ t: "bye", reason: "restarting", retry: true });
      plaza.wake();
      await welcome({ resumed: true, recorded });
      expect([plaza.status, plaza.mode.recorded]).toEqual(["live", recorded]);
    }
  });

  it("does not take a slowed timer for silence", async () => {
    const { plaza, socket } = await liveScene();
    socket().answersPings = false;
    vi.setSystemTime(60_000);
    await pass(100);
    expect(plaza.status).toBe("live");
  });

  it("retries within a second, then backs off to thirty", () => {
    expect(retryDelay(0, 1)).toBeLessThan(950);
    expect([1, 2, 3, 4, 5, 99].map((attempts) => retryDelay(attempts, 1) / 1000)).toEqual([2, 4, 8, 16, 30, 30]);
    expect(retryDelay(3, 0)).toBe(4_000);
  });

  it("retries at once when woken, with a fresh token", async () => {
    let issued = 0;
    const { plaza, tell, sent, welcome } = await liveScene({ token: async () => `token ${++issued}` });
    tell({ t: "bye", reason: "restarting", retry: true });
    plaza.wake();
    await welcome();
    expect(sent("hello")).toMatchObject([{ token: "token 2" }]);
    expect(sent("hello")[0]).not.toHaveProperty("guest");
  });

  it("stays away once replaced, until asked to rejoin", async () => {
    const { plaza, sockets, tell } = await liveScene();
    tell({ t: "bye", reason: "replaced", retry: false });
    plaza.wake();
    await pass(60_000);
    expect([plaza.status, plaza.reason, sockets.length, vi.getTimerCount()]).toEqual(["ended", "replaced", 1, 0]);
    plaza.rejoin();
    expect(sockets).toHaveLength(2);
  });

  it("ignores rubbish and messages that it does not know", async () => {
    const { plaza, socket, tell } = await liveScene();
    socket().fire("message", { data: new Uint8Array([0xc1]) });
    socket().fire("message", { data: "text" });
    tell({ t: "fireworks", seat: 1 } as never);
    expect(plaza.figures()).toHaveLength(3);
  });

  it("fetches the town again when its version changes, until it has it", async () => {
    const { plaza, world, welcome } = scene();
    Object.assign(world, { town: { ...TOWN, version: "two" }, reachable: false });
    await welcome({ town: "two" });
    await pass(200);
    expect(plaza.town.version).toBe("one");
    Object.assign(world, { town: TOWN, reachable: true });
    await pass(3_000);
    world.town = { ...TOWN, version: "two" };
    await pass(30_000);
    expect(plaza.town.version).toBe("two");
  });

  it("goes in by a door after its last move, and comes back at that door with a fresh token", async () => {
    let issued = 0;
    const { plaza, sockets, sent, welcome } = await liveScene({ token: () => `token ${++issued}` });
    expect(plaza.goInside()).toBe(false);
    const walk = plaza.walkTo(1, 0);
    await pass(400);
    expect([await walk, plaza.goInside(), sockets[0].closedWith]).toEqual([true, true, 4001]);
    expect(sent().at(-1)).toMatchObject({ t: "move", x: 1, y: 0 });
    await pass(300_000);
    plaza.rejoin();
    await welcome({ resumed: true, collectors: [collector(0, 1, 0)] });
    expect([plaza.status, plaza.you.y, sockets.length]).toEqual(["live", 0, 2]);
    expect(sent("hello")).toMatchObject([{ door: "shop", room: "UTC/1", token: "token 2" }]);
  });
});

describe("the room", () => {
  it("walks on from a correction, in the new epoch", async () => {
    const { plaza, tell, sent } = await liveScene();
    plaza.steer(1, 0);
    tell({ t: "correct", x: 1, y: 4, epoch: 1 });
    await pass(700);
    expect(sent("move")[1]).toMatchObject({ x: 2, y: 4, epoch: 1 });
  });

  it("keeps your tile through a roster unless the epoch rose", async () => {
    const { plaza, tell, figure } = await liveScene();
    const collectors = [{ ...collector(0, 3, 3), seat: 7 }, collector(2)];
    tell({ t: "roster", room: "UTC/1", seat: 7, epoch: 0, collectors });
    await pass(1_000);
    expect([plaza.you.x, figure("id1"), figure("id2")?.kind]).toEqual([1, undefined, "collector"]);
    tell({ t: "roster", room: "UTC/2", seat: 7, epoch: 1, collectors });
    await pass(1_000);
    expect([plaza.you.x, plaza.room]).toEqual([3, "UTC/2"]);
  });

  it.each([3_600_000, -3_600_000])("starts afresh from a roster whose clock has moved by %i ms", async (step) => {
    const { plaza, socket, tell, figure } = await liveScene();
    socket().answersPings = false;
    tell({ t: "moved", clock: clock(), moves: [[1, 6, 0, false, 267]] });
    tell({ t: "said", seat: 1, line: 1, at: clock() });
    tell({ t: "day_part", day_part: "evening", at: clock() + 900 });
    plaza.steer(1, 0);
    plaza.steer(0, 0);
    await pass(400);
    const now = () => clock() + step;
    const townspeople = [{ id: "moss", out: true, x: 8, y: 4, facing: "up" as const }];
    const events = [{ t: "remark" as const, id: "moss", line: 101, at: now() + 500 }];
    const time = { clock: now(), day_part: "night" as const, townspeople, events };
    tell({ t: "roster", room: "other", seat: 0, epoch: 0, collectors: [collector(0), collector(1, 6, 0)], time });
    expect([figure("id1")?.speech, figure("moss")?.y, plaza.you.x]).toEqual([undefined, 4, 2]);

    tell({ t: "moved", clock: now(), moves: [[1, 7, 0, false, 267]] });
    tell({ t: "said", seat: 1, line: 2, at: now() });
    await pass(480);
    expect(figure("id1")).toMatchObject({ x: expect.closeTo(6.5, 1), speech: { line: { id: 2 } } });
    await pass(1_000);
    expect([figure("id1")?.x, figure("moss")?.speech?.line.id, plaza.dayPart]).toEqual([7, 101, "night"]);
  });

  it("tells namesakes apart, in the room and among the hidden", async () => {
    const twin = (seat: number, namesake?: number) => ({ ...collector(seat), handle: "Amber Otter", namesake });
    const { plaza } = await liveScene({}, { collectors: [twin(0, 3), twin(1), twin(2, 2)] });
    expect(plaza.figures().map(nameOf)).toEqual(["Amber Otter 3", "Amber Otter", "Amber Otter 2", "Moss"]);
    plaza.hide("id2");
    expect([plaza.you.handle, plaza.hidden.map(nameOf)]).toEqual(["Amber Otter", ["Amber Otter 2"]]);
  });

  it("draws speech and leaving 350 ms behind, even when the seat is taken again at once", async () => {
    const { tell, figure } = await liveScene();
    tell({ t: "said", seat: 1, line: 1, at: clock() });
    tell({ t: "left", seat: 1, at: clock() + 100 });
    tell({ t: "joined", collector: { ...collector(1), id: "next" }, at: clock() + 100 });
    await pass(349);
    expect([figure("id1")?.speech, figure("next")]).toEqual([undefined, undefined]);
    await pass(1);
    expect(figure("id1")?.speech?.line.id).toBe(1);
    await pass(400);
    expect([figure("id1"), figure("next")?.opacity]).toEqual([undefined, 1]);
  });

  it("changes the day-part at its time", async () => {
    const { plaza, tell } = await liveScene();
    tell({ t: "day_part", day_part: "evening", at: clock() + 1_000 });
    await pass(900);
    expect(plaza.dayPart).toBe("day");
    await pass(100);
    expect(plaza.dayPart).toBe("evening");
  });

  it("L5 a retired line leaves the book and its bubble", async () => {
    const { plaza, tell } = await liveScene();
    plaza.say(1);
    tell({ t: "lines", lines: TOWN.lines.slice(1) });
    await pass(50);
    expect([plaza.lineBook.map(({ name }) => name), plaza.you.speech]).toEqual([["Cheers"], undefined]);
  });
});

describe("the limits", () => {
  it("count a line's gap from the server's answer, so delay cannot bunch two", async () => {
    const { plaza, tell } = await liveScene();
    expect([plaza.say(1), plaza.say(2)]).toEqual([true, false]);
    await pass(2_500);
    expect(plaza.say(2)).toBe(false);
    tell({ t: "said", seat: 0, line: 1, at: clock() });
    await pass(1_999);
    expect(plaza.say(2)).toBe(false);
    await pass(1);
    expect(plaza.say(2)).toBe(true);
  });

  it("let a card be shown to one collector once a minute", async () => {
    const { plaza, tell } = await liveScene();
    expect(plaza.show("holo", "id1")).toBe(true);
    tell({ t: "shown", seat: 0, card: "holo", to: "id1", at: clock() });
    await pass(59_000);
    expect([plaza.show("holo", "id1"), plaza.cooldown("show", "moss")]).toEqual([false, 0]);
    await pass(1_000);
    expect(plaza.show("holo", "id1")).toBe(true);
  });

  it("send only the last of a quick run of outfits and turns", async () => {
    const { plaza, tell, sent } = await liveScene();
    plaza.dress("body.cocoa");
    plaza.face("left");
    await pass(50);
    tell({ t: "dressed", seat: 0, figure: "body.cocoa" });
    for (const figure of ["body.sand", "cap+body.sand"]) plaza.dress(figure);
    for (const facing of ["up", "right"] as const) plaza.face(facing);
    await pass(1_100);
    expect(sent("dress")).toMatchObject([{ figure: "body.cocoa" }, { figure: "body.sand+cap" }]);
    expect(sent("face")).toMatchObject([{ facing: "left" }, { facing: "right" }]);
  });

  it("name what the town does not have", async () => {
    const { plaza } = await liveScene();
    expect(() => plaza.emote("dance")).toThrow('no emote "dance". It has: wave.');
    for (const figure of ["body.sand+crown", "body.green", "cap.sand", ""]) {
      expect(() => plaza.dress(figure)).toThrow(RangeError);
    }
    expect(plaza.you.figure).toBe("body.peach");
    expect(() => plaza.walkTo(1.5, 2)).toThrow("is not a tile");
    expect([plaza.say(100), plaza.say(50)]).toEqual([false, false]);
  });
});
