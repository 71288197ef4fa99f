import { describe, expect, it } from "vitest";
import { Echoes } from "../src/echoes.js";
import { type Echo, modeOf } from "../src/index.js";
import { memoryStorage } from "../src/profile.js";
import { clock, liveScene, pass, scene, SERVER, useTurnedClock } from "./scene.js";

useTurnedClock();

const echo = (y: number, stepMs = 400, steps = 75): Echo => ({
  figure: "echo_a",
  hour: 0,
  path: Array.from({ length: steps + 1 }, (_, n) => [n, y, n * stepMs]),
});

describe("modes", () => {
  it("S1 the strictest row wins, over all bands and flags", () => {
    // In each string the flags count up: underage is 1, communication 2 and multiplayer 4.
    const table = [
      ["under_13", "none none none none none none none none"],
      ["13_to_15", "chat live live live quiet quiet quiet quiet"],
      ["16_plus", "chat+recorded live recorded live quiet quiet quiet quiet"],
      [undefined, "chat+recorded live recorded live quiet quiet quiet quiet"],
    ] as const;
    for (const [age, row] of table) {
      const found = [0, 1, 2, 3, 4, 5, 6, 7].map((flags) => {
        const signals = { underage: !!(flags & 1), communication_restricted: !!(flags & 2) };
        const mode = modeOf({ age, ...signals, multiplayer_restricted: !!(flags & 4) });
        expect([mode.emotes, mode.echoes]).toEqual([mode.plaza === "live", mode.plaza === "live"]);
        return (["chat", "recorded"] as const).filter((part) => mode[part]).join("+") || mode.plaza;
      });
      expect(found.join(" ")).toBe(row);
    }
  });

  it("S1 under 13 there is a lasting handle, and nothing is opened", () => {
    const storage = memoryStorage();
    const { plaza, sockets, fetched } = scene({ age: "under_13", storage });
    plaza.rejoin();
    expect([plaza.you.handle, plaza.reason, plaza.figures(), sockets, fetched]).toEqual([
      "Sunny Otter",
      "under_age",
      [],
      [],
      [],
    ]);
    expect(storage.getItem("plaza.profile")).toContain("Sunny Otter");
  });

  it("S2 the quiet plaza is a plain request, renewed before its events run out", async () => {
    const { plaza, sockets, fetched } = scene({ multiplayer_restricted: true });
    await pass(0);
    expect([plaza.status, plaza.dayPart, plaza.emote("wave")]).toEqual(["quiet", "night", false]);
    expect(plaza.figures().map(({ kind }) => kind)).toEqual(["you", "townsperson"]);
    await pass(290_000);
    const besideTheTown = fetched.filter((url) => url !== `${SERVER}/v1/town`);
    expect([sockets, besideTheTown]).toEqual([[], Array(2).fill(`${SERVER}/v1/quiet?zone=UTC`)]);
  });

  it("L5 a retired line leaves the quiet plaza within a minute", async () => {
    const { plaza, world } = scene({ multiplayer_restricted: true });
    const answer = () => (plaza.show("vintage", "moss"), plaza.figures()[1].speech?.line.id);
    await pass(100_000);
    expect(answer()).toBe(104);
    world.town = { ...world.town, lines: world.town.lines.filter(({ id }) => id !== 104) };
    await pass(50_000);
    expect(answer()).not.toBe(104);
  });

  it("S2 a token's restriction leads to the quiet plaza", async () => {
    const { plaza, sockets, tell } = scene({ token: "strict" });
    tell({ t: "bye", reason: "multiplayer_restricted", retry: false });
    await pass(60_000);
    expect([plaza.status, sockets.length]).toEqual(["quiet", 1]);
  });

  it("S3 without chat no line or card is sent, and a townsperson answers from the device", async () => {
    const { plaza, sent, figure } = await liveScene({}, { chat: false });
    expect([plaza.lineBook, plaza.say(1), plaza.show("holo", "id1")]).toEqual([[], false, false]);
    for (const [card, line] of [
      ["vintage", 104],
      ["holo", 105],
    ] as const) {
      plaza.show(card, "moss");
      expect(figure("moss")?.speech?.line.id).toBe(line);
    }
    plaza.emote("wave");
    expect(sent().map(({ t }) => t)).toEqual(["hello", "emote"]);
  });
});

describe("hiding", () => {
  it("S4 removes a collector and all they do, and lasts to the next visit", async () => {
    const storage = memoryStorage();
    const { plaza, tell, sent, figure } = await liveScene({ storage });
    const heard: unknown[] = [];
    for (const name of ["said", "emoted", "shown"] as const) plaza.on(name, (event) => heard.push(event));
    tell({ t: "echoes", echoes: [echo(0)] });
    tell({ t: "said", seat: 1, line: 1, at: clock() });
    await pass(100);
    plaza.hide("id1");
    tell({ t: "emoted", seat: 1, emote: "wave", at: clock() });
    tell({ t: "shown", seat: 1, card: "holo", to: "moss", line: 105, at: clock() });
    await pass(1_000);
    expect([plaza.figures().map(({ id }) => id), heard]).toEqual([["id0", "moss"], []]);
    expect(sent("hide")).toEqual([{ t: "hide", ids: ["id1"] }]);

    const next = await liveScene({ storage });
    expect([next.sent("hello")[0], next.figure("id1")]).toMatchObject([{ hidden: ["id1"] }, undefined]);
    next.plaza.unhide("id1");
    plaza.wake();
    expect(figure("id1")?.handle).toBe("Seat 1");
  });

  it("refuses an id that the server would, so that no hello is spoilt by it", async () => {
    const { plaza, sent } = await liveScene();
    for (const id of ["", "x".repeat(23), "é".repeat(22), "moss"]) expect(() => plaza.hide(id)).toThrow(RangeError);
    await pass(5_000);
    expect(sent("hide")).toEqual([]);
  });

  it("sends a long run of hides slowly, and ends with the whole list", async () => {
    const { plaza, sent } = await liveScene();
    const ids = Array.from({ length: 30 }, (_, n) => `stranger${n}`);
    for (const id of ids) plaza.hide(id);
    await pass(30_000);
    expect(sent("hide")).toHaveLength(4);
    expect(sent("hide").at(-1)).toEqual({ t: "hide", ids });
  });
});

describe("echoes", () => {
  function player(walks: Echo[]) {
    const echoes = new Echoes();
    echoes.set(walks);
    let now = 0;
    const until = (end: number, live: number) => {
      for (; now < end; now += 50) echoes.advance(now, live);
      return echoes.at(now);
    };
    return { echoes, until };
  }
  const eight = [0, 1, 2, 3, 4, 5, 6, 7].map((y) => echo(y));

  it("make the company up to eight, staggered, and recount as people come and go", () => {
    const { until } = player(eight);
    expect(
      [until(100, 1), until(12_000, 1), until(14_000, 5), until(16_000, 8), until(25_000, 6)].map(
        (list) => list.length,
      ),
    ).toEqual([1, 7, 3, 0, 2]);
  });

  it("take the stored walks in turn", () => {
    const { until } = player([0, 1, 2].map((y) => echo(y, 400, 10)));
    expect([2_000, 7_000, 12_000, 17_000].map((time) => until(time, 7)[0].y)).toEqual([0, 1, 2, 0]);
  });

  it("keep their own pace, and fade where they ended", () => {
    const { until } = player([echo(0, 133, 10)]);
    expect(until(700, 1)).toMatchObject([{ running: true, x: expect.closeTo(5.25, 1) }]);
    expect(until(1_750, 1)).toMatchObject([{ x: 10, opacity: expect.closeTo(0.5, 1) }]);
    expect(until(2_500, 1)).toEqual([]);
  });

  it("play on through a new list, but for those that have left it", () => {
    const { echoes, until } = player(eight.slice(0, 2));
    const [, second] = until(5_000, 1);
    echoes.set([echo(1)]);
    expect(echoes.at(5_000)).toEqual([second]);
  });
});
