import { describe, expect, it } from "vitest";
import { Grid } from "../src/grid.js";
import type { Figure, Tile, Welcome } from "../src/index.js";
import { clock, collector, liveScene, pass, TOWN, useTurnedClock } from "./scene.js";

useTurnedClock();

const mannerly = (fields: Partial<Welcome> = {}) => liveScene({ maps: true, manners: true }, fields);
const mossAt = (x: number, y: number) => [{ id: "moss", out: true, x, y, facing: "down" as const }];

/** Each frame's figure for as long as it is drawn. None may jump, or touch a wall. */
async function film(figure: () => Figure | undefined, ms: number): Promise<Figure[]> {
  const [grid, frames] = [new Grid(TOWN.rows), [figure()!]];
  for (let time = 0; time < ms; time += 16) {
    await pass(16);
    const [last, next] = [frames.at(-1)!, figure()];
    if (!next) break;
    expect(Math.hypot(next.x - last.x, next.y - last.y)).toBeLessThanOrEqual(3 / 16);
    for (const round of [Math.floor, Math.ceil]) expect(grid.open(round(next.x), round(next.y))).toBe(true);
    frames.push(next);
  }
  return frames;
}

describe("a bench", () => {
  it("seats whoever rests on it, facing its way, and nobody who walks over it", async () => {
    const { plaza, sent, figure } = await mannerly({
      collectors: [collector(0, 6, 4), collector(1, 7, 4)],
      townspeople: mossAt(7, 4),
    });
    expect([figure("id1"), figure("moss")]).toMatchObject(Array(2).fill({ sitting: true, facing: "left" }));
    void plaza.walkTo(8, 4);
    expect((await film(() => figure("id0"), 1_000)).filter(({ sitting }) => sitting)).toEqual([]);
    void plaza.walkTo(7, 4);
    await pass(1_000);
    expect(plaza.you).toMatchObject({ sitting: true, facing: "left" });
    expect(sent().map(({ t }) => t)).toEqual(["hello", "move", "move", "move"]);
  });
});

describe("a wave", () => {
  it("is answered by a townsperson nearby, who turns, with nothing more sent", async () => {
    const { plaza, sent, figure } = await mannerly({ collectors: [collector(0, 6, 1)] });
    plaza.emote("wave");
    await pass(500);
    expect(figure("moss")).toMatchObject({ facing: "left", emote: { name: "wave" } });
    await pass(3_000);
    expect([figure("moss")?.facing, figure("moss")?.emote, sent().length]).toEqual(["down", undefined, 2]);
  });

  it("of another collector is answered too, but not again at once", async () => {
    const { plaza, tell, figure } = await mannerly({ collectors: [collector(0), collector(1, 8, 0)] });
    const wavers: string[] = [];
    plaza.on("emoted", ({ who }) => wavers.push(who.id));
    for (let waves = 0; waves < 2; waves++) {
      tell({ t: "emoted", seat: 1, emote: "wave", at: clock() });
      await pass(1_000);
    }
    expect([wavers, figure("moss")?.facing]).toEqual([["id1", "moss", "id1"], "up"]);
  });

  it("goes unanswered from afar, from another map and from someone hidden", async () => {
    const others = [collector(1, 8, 0), { ...collector(2, 8, 0), map: "hall" }];
    const { plaza, tell, figure } = await mannerly({ collectors: [collector(0), ...others] });
    plaza.hide("id1");
    plaza.emote("wave");
    for (const seat of [1, 2]) tell({ t: "emoted", seat, emote: "wave", at: clock() });
    await pass(1_000);
    expect([figure("moss")?.facing, figure("moss")?.emote]).toEqual(["down", undefined]);
  });
});

describe("a townsperson who is held", () => {
  /** From one side of the wall to the other, and then along the foot of the map. */
  const ROUND: Tile[] = [
    [3, 3],
    [3, 4],
    [4, 4],
    [5, 4],
    [5, 3],
    [5, 2],
    [6, 2],
    [7, 2],
    [8, 2],
    [9, 2],
    [9, 3],
    [9, 4],
  ];

  async function heldInMidStep() {
    const made = await mannerly({ townspeople: mossAt(3, 2) });
    made.tell({ t: "walk", id: "moss", from: [3, 2], path: ROUND, at: clock() });
    await pass(100);
    made.plaza.hold("moss");
    return { ...made, moss: () => made.figure("moss") };
  }

  it.each([0, 300, 700, 1_100, 1_600, 2_900, 9_000])("for %i ms catches up on foot, round a wall", async (ms) => {
    const { plaza, moss, sent } = await heldInMidStep();
    await film(moss, ms);
    if (ms > 0) expect(moss()).toMatchObject({ x: 3, y: 3, moving: false, facing: "left" });
    plaza.hold();
    expect((await film(moss, 6_000)).at(-1)).toMatchObject({ x: 9, y: 4, moving: false, facing: "down" });
    expect(sent()).toHaveLength(1);
  });

  it("stays and answers though their routine has gone through a door, and then follows it", async () => {
    const { plaza, moss, tell } = await heldInMidStep();
    tell({ t: "indoors", id: "moss", x: 9, y: 4, at: clock() + 4_000 });
    tell({ t: "outdoors", id: "moss", x: 2, y: 3, at: clock() + 4_500, map: "hall" });
    await film(moss, 9_000);
    plaza.show("holo", "moss");
    tell({ t: "shown", seat: 0, card: "holo", to: "moss", line: 105, at: clock() });
    expect(moss()).toMatchObject({ x: 3, y: 3, speech: { line: { id: 105 } } });
    plaza.hold();
    const last = (await film(moss, 6_000)).at(-1)!;
    expect([last.x, last.y, last.opacity < 0.2, moss()]).toEqual([9, 4, true, undefined]);
  });

  it("stays through a reconnection", async () => {
    const { moss, socket, welcome } = await heldInMidStep();
    socket().fire("close");
    await pass(1_000);
    await welcome({ resumed: true, townspeople: mossAt(9, 4) });
    expect(moss()).toMatchObject({ x: 3, y: 3 });
  });
});

describe("occasions", () => {
  it("change at their time, and a sign's lines with them, less any that are retired", async () => {
    const { plaza, tell } = await mannerly({ occasions: ["spring"] });
    const changes: unknown[] = [];
    const read = () => plaza.read(plaza.map.signs[0]).map(({ id }) => id);
    plaza.on("occasions", (names) => changes.push(names));
    tell({ t: "occasions", occasions: ["rain"], at: clock() + 1_000 });
    await pass(900);
    expect([plaza.occasions, read()]).toEqual([["spring"], [100]]);
    await pass(100);
    expect([changes, read()]).toEqual([[["rain"]], [100, 101]]);
    tell({ t: "lines", lines: TOWN.lines.filter(({ id }) => id !== 100) });
    expect(read()).toEqual([101]);
  });
});

describe("a private door", () => {
  it("knows who is in, and when they come out", async () => {
    const until = clock() + 60_000;
    const { plaza, tell } = await mannerly({ townspeople: [{ ...mossAt(9, 0)[0], out: false, until }] });
    const moss = () => plaza.residents(plaza.map.homes[0])[0];
    expect(moss()).toEqual({ id: "moss", handle: "Moss", home: true, until: new Date(until) });
    tell({ t: "outdoors", id: "moss", x: 9, y: 0, at: clock() + 1_000 });
    tell({ t: "indoors", id: "moss", x: 3, y: 0, at: clock() + 2_000, until });
    tell({ t: "outdoors", id: "moss", x: 3, y: 0, at: clock() + 3_000 });
    tell({ t: "indoors", id: "moss", x: 9, y: 1, at: clock() + 4_000 });
    const seen = [];
    for (let second = 0; second < 4; second++) seen.push(await pass(1_000).then(moss));
    expect(seen).toMatchObject([false, false, false, true].map((home) => ({ home, until: undefined })));
  });
});
