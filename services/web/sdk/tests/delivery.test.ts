import { describe, expect, it } from "vitest";
import { type Delivery, QUEUE_MAX } from "../src/index.js";
import { clock, liveScene, pass, scene, TOWN, useTurnedClock } from "./scene.js";

useTurnedClock();

const said = (line: number) => ({ t: "said", seat: 0, line, at: clock() }) as const;
const soFar = (outcome: Promise<Delivery>) => Promise.race([outcome, pass(0).then(() => "waiting")]);

describe("a line, an emote or a card that is sent", () => {
  it("is drawn when the server relays it, and not before", async () => {
    const { plaza, tell } = await liveScene();
    const outcomes = [plaza.sendLine(1), plaza.sendEmote("wave"), plaza.sendCard("holo", "id1")];
    await pass(1_000);
    expect([plaza.you.speech, plaza.you.emote, plaza.you.card]).toEqual([undefined, undefined, undefined]);
    tell({ ...said(1), seat: 1 });
    expect(await soFar(outcomes[0])).toBe("waiting");

    tell(said(1));
    tell({ t: "emoted", seat: 0, emote: "wave", at: clock() });
    tell({ t: "shown", seat: 0, card: "holo", to: "id1", at: clock() });
    expect(await Promise.all(outcomes)).toEqual(["sent", "sent", "sent"]);
    expect(plaza.you).toMatchObject({ speech: { line: { id: 1 } }, emote: { name: "wave" }, card: { name: "holo" } });
  });

  it("waits its turn, so that quick lines all go out in order", async () => {
    const { plaza, tell, sent } = await liveScene();
    const outcomes = [1, 2, 1].map((line) => plaza.sendLine(line));
    for (const [before, line] of [1, 2, 1].entries()) {
      expect(sent("say").slice(before)).toEqual([{ t: "say", line }]);
      tell(said(line));
      await pass(1_950);
      expect(sent("say")).toHaveLength(before + 1);
      await pass(50);
    }
    expect(await Promise.all(outcomes)).toEqual(["sent", "sent", "sent"]);
  });

  it("is too fast once the queue is full", async () => {
    const { plaza } = await liveScene();
    const outcomes = Array.from({ length: QUEUE_MAX + 1 }, () => plaza.sendLine(1));
    expect(await Promise.all(outcomes.slice(-2).map(soFar))).toEqual(["waiting", "too_fast"]);
  });

  it("gives the server's refusal, and leaves the last bubble up", async () => {
    const { plaza, tell } = await liveScene();
    const outcomes = [plaza.sendLine(1), plaza.sendLine(2), plaza.sendCard("holo", "id1")];
    tell(said(1));
    await pass(2_000);
    tell({ t: "refused", what: "say", reason: "not_allowed" });
    tell({ t: "refused", what: "show", reason: "too_fast" });
    expect(await Promise.all(outcomes)).toEqual(["sent", "not_allowed", "too_fast"]);
    expect([plaza.you.speech?.line.id, plaza.you.card]).toEqual([1, undefined]);
  });

  it("is lost with its socket, as are those behind it, and is not sent on the next", async () => {
    const { plaza, socket, sent, welcome } = await liveScene();
    const outcomes = [plaza.sendLine(1), plaza.sendLine(2)];
    socket().fire("close");
    outcomes.push(plaza.sendEmote("wave"));
    expect(await Promise.all(outcomes)).toEqual(["unreachable", "unreachable", "unreachable"]);
    plaza.wake();
    await welcome({ resumed: true });
    await pass(5_000);
    expect([sent("say"), plaza.you.speech]).toEqual([[], undefined]);
  });

  it("is lost after six seconds with no answer, and a late echo is not taken for the next", async () => {
    const { plaza, tell } = await liveScene();
    const [first, second] = [plaza.sendLine(1), plaza.sendLine(2)];
    await pass(8_000);
    tell(said(1));
    expect([await first, await soFar(second)]).toEqual(["unreachable", "waiting"]);
  });

  it("is stopped by what changes while it waits", async () => {
    const { plaza, tell, sent } = await liveScene();
    const outcomes = [plaza.sendLine(1), plaza.sendLine(2), plaza.sendLine(1)];
    tell(said(1));
    tell({ t: "lines", lines: TOWN.lines.filter(({ id }) => id !== 2) });
    await pass(100);
    tell({ t: "muted", until: clock() + 60_000 });
    await pass(5_000);
    expect([await Promise.all(outcomes), sent("say").length]).toEqual([["sent", "unknown", "not_allowed"], 1]);
  });
});

describe("a card", () => {
  it("goes to one collector once a minute, and to nobody who is not here", async () => {
    const { plaza, tell, sent } = await liveScene();
    const outcomes = ["id1", "id1", "id9"].map((to) => plaza.sendCard("holo", to));
    tell({ t: "shown", seat: 0, card: "holo", to: "id1", at: clock() });
    expect([await Promise.all(outcomes), sent("show").length]).toEqual([["sent", "too_fast", "unknown"], 1]);
  });

  it("is answered on the device by a townsperson, where it may not be sent", async () => {
    const { plaza, figure } = scene({ multiplayer_restricted: true });
    await pass(0);
    expect([await plaza.sendCard("vintage", "moss"), await plaza.sendEmote("wave")]).toEqual([
      "answered",
      "not_allowed",
    ]);
    expect([plaza.you.card?.name, figure("moss")?.speech?.line.id]).toEqual(["vintage", 104]);
  });

  it("of the player's own needs a pass", async () => {
    const cards = { list: () => [], describe: () => undefined, pass: (item: string) => (item === "fox" ? "ok" : "") };
    const { plaza, tell, sent } = await liveScene({ cards });
    expect(await plaza.sendCard({ card: "holo", item: "owl" }, "id1")).toBe("no_pass");
    const outcome = plaza.sendCard({ card: "holo", item: "fox" }, "id1");
    await pass(0);
    tell({ t: "shown", seat: 0, card: "holo", to: "id1", item: "fox", at: clock() });
    expect([await outcome, plaza.you.card?.item, sent("show")]).toMatchObject(["sent", "fox", [{ pass: "ok" }]]);
  });
});

it("a door can't be used while reconnecting, and says so", async () => {
  const { plaza, socket } = await liveScene({ maps: true });
  void plaza.walkTo(3, 0);
  await pass(1_000);
  expect(plaza.mayEnter).toBe(true);
  socket().fire("close");
  expect([plaza.door?.name, plaza.mayEnter, plaza.goInside(), await plaza.enter()]).toEqual([
    "hall",
    false,
    false,
    false,
  ]);
});
