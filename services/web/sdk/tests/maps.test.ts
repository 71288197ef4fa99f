import { describe, expect, it } from "vitest";
import { fetchDrawing, type Options, type Plaza, type ToClient, type Welcome } from "../src/index.js";
import { clock, collector, liveScene, pass, scene, SERVER, TOWN, useTurnedClock } from "./scene.js";

useTurnedClock();

const inHall = (seat: number, x = 2, y = 2) => ({ ...collector(seat, x, y), map: "hall" });
const ids = (plaza: Plaza) => plaza.figures().map(({ id }) => id);
function entered(seat: number, map: string | null, x: number, y: number, epoch?: number): ToClient {
  return { t: "entered", seat, map, x, y, facing: "up", at: clock(), epoch };
}

/** You stand on the hall's door, on the plaza. */
function atTheDoor(fields: Partial<Welcome> = {}, options: Options = { maps: true }) {
  return liveScene(options, { collectors: [collector(0, 3, 0), collector(1, 5, 0), inHall(2)], ...fields });
}

describe("a door to another map", () => {
  it("is only a host's door, and a bench only a tile, to a program that has not asked", async () => {
    const { plaza, sent, figure } = await atTheDoor({ collectors: [collector(0, 3, 0), collector(1, 7, 4)] }, {});
    plaza.emote("wave");
    await pass(1_000);
    expect([await plaza.enter(), sent().map(({ t }) => t)]).toEqual([false, ["hello", "emote"]]);
    expect(sent("hello")[0]).not.toHaveProperty("can");
    expect([figure("id1")?.facing, figure("id1")?.sitting]).toEqual(["down", undefined]);
    expect([plaza.goInside(), plaza.status]).toEqual([true, "inside"]);
  });

  it("is asked for once, and held keys wait for the new epoch", async () => {
    const { plaza, sent, tell } = await atTheDoor();
    const [first, second] = [plaza.enter(), plaza.enter()];
    plaza.steer(-1, 0);
    await pass(1_000);
    expect(sent()).toMatchObject([{ can: ["maps"] }, { t: "enter", door: "hall", epoch: 0 }]);
    tell(entered(0, "hall", 2, 3, 1));
    await pass(50);
    expect([await first, await second, plaza.map.name]).toEqual([true, false, "hall"]);
    expect(sent("move")).toMatchObject([{ x: 1, y: 3, epoch: 1 }]);
  });

  it.each<[string, ToClient | undefined]>([
    ["a correction", { t: "correct", x: 3, y: 0, epoch: 1 }],
    ["a refusal", { t: "refused", what: "enter", reason: "too_fast" }],
    ["silence", undefined],
  ])("lets you walk on after %s", async (_, answer) => {
    const { plaza, sent, tell } = await atTheDoor();
    const entering = plaza.enter();
    if (answer) tell(answer);
    else await pass(4_100);
    expect([await entering, plaza.map.name]).toEqual([false, null]);
    plaza.steer(0, 1);
    expect(sent("move")).toMatchObject([{ x: 3, y: 1 }]);
  });

  it.each([null, "hall"])("leaves you where the welcome says after a drop in the doorway (%s)", async (map) => {
    const { plaza, socket, welcome } = await atTheDoor();
    const entering = plaza.enter();
    socket().fire("close");
    await pass(1_000);
    await welcome({ resumed: true, epoch: 2, collectors: [map ? inHall(0, 2, 3) : collector(0, 3, 0)] });
    expect([await entering, plaza.map.name, plaza.door?.name]).toEqual([false, map, "hall"]);
  });

  it("follows a roster to another map, even in the same epoch", async () => {
    const { plaza, tell, figure } = await atTheDoor();
    const entering = plaza.enter();
    tell({ t: "roster", room: "UTC/1", seat: 0, epoch: 0, collectors: [inHall(0, 2, 3), inHall(2, 0, 0)] });
    expect([await entering, plaza.you.y, figure("id2")?.x]).toEqual([true, 3, 0]);
  });

  it("keeps under the server's rate, however fast it is asked", async () => {
    const { plaza, sent, tell } = await atTheDoor();
    for (let epoch = 1; epoch <= 10; epoch++) {
      void plaza.enter();
      while (sent("enter").length < epoch) await pass(50);
      tell(epoch % 2 ? entered(0, "hall", 2, 3, epoch) : entered(0, null, 3, 0, epoch));
    }
    expect(Date.now()).toBeGreaterThanOrEqual((10 - 4) * 500);
  });
});

describe("those on other maps", () => {
  it("are neither drawn nor heard, but join and leave the room", async () => {
    const { plaza, tell } = await atTheDoor();
    const heard: string[] = [];
    for (const name of ["said", "emoted", "shown", "joined", "left"] as const) plaza.on(name, () => heard.push(name));
    tell({ t: "said", seat: 2, line: 1, at: clock() });
    tell({ t: "emoted", seat: 2, emote: "wave", at: clock() });
    tell({ t: "shown", seat: 2, card: "holo", to: "id1", at: clock() });
    tell({ t: "joined", collector: inHall(3), at: clock() });
    tell({ t: "left", seat: 2, at: clock() + 100 });
    await pass(1_000);
    expect([ids(plaza), heard]).toEqual([
      ["id0", "id1", "moss"],
      ["joined", "left"],
    ]);
  });

  it("vanish and appear at doors on the drawing clock, after their last step", async () => {
    const { tell, figure } = await atTheDoor();
    tell({ t: "moved", clock: clock(), moves: [[1, 4, 0, false, 267]] });
    tell(entered(1, "hall", 2, 3));
    tell(entered(2, null, 3, 0));
    await pass(349);
    expect([figure("id1")?.x, figure("id2")]).toEqual([5, undefined]);
    await pass(268);
    expect([figure("id1"), figure("id2")]).toMatchObject([
      { x: 4, opacity: 1 },
      { x: 3, opacity: 1 },
    ]);
    await pass(260);
    expect(figure("id1")).toBeUndefined();
  });

  it("are where they have got to when you follow them in, and one who has just left is not seen", async () => {
    const { plaza, tell, figure } = await atTheDoor({ collectors: [collector(0, 3, 0), inHall(1), inHall(2)] });
    tell(entered(1, null, 3, 0));
    tell(entered(0, "hall", 2, 3, 1));
    tell(entered(2, "hall", 4, 0));
    expect([ids(plaza), figure("id2")]).toMatchObject([["id0", "id2"], { x: 4, y: 0, opacity: 1, moving: false }]);
  });

  it("count against the echoes, which stroll on the plaza alone", async () => {
    const { plaza, tell } = await atTheDoor({
      collectors: [collector(0, 3, 0), ...[1, 2, 3, 4, 5, 6].map((n) => inHall(n))],
    });
    const echo = (y: number) => ({
      figure: "echo_a",
      hour: 0,
      path: [
        [0, y, 0],
        [1, y, 300],
        [2, y, 60_000],
      ],
    });
    const echoes = () => plaza.figures().filter(({ kind }) => kind === "echo").length;
    tell({ t: "echoes", echoes: [echo(0), echo(1), echo(4)] } as ToClient);
    await pass(10_000);
    expect(echoes()).toBe(1);
    tell(entered(0, "hall", 2, 3, 1));
    expect(echoes()).toBe(0);
  });

  it("include a townsperson, who is seen and heard once through the door", async () => {
    const { plaza, tell, figure } = await atTheDoor({ collectors: [inHall(0)] });
    const remarks: number[] = [];
    plaza.on("said", ({ line }) => remarks.push(line.id));
    tell({ t: "remark", id: "moss", line: 100, at: clock() + 100 });
    tell({ t: "indoors", id: "moss", x: 3, y: 0, at: clock() + 500 });
    tell({ t: "outdoors", id: "moss", x: 2, y: 3, at: clock() + 1_000, map: "hall" });
    tell({ t: "remark", id: "moss", line: 101, at: clock() + 1_500, map: "hall" });
    await pass(999);
    expect(figure("moss")).toBeUndefined();
    await pass(600);
    expect([figure("moss"), remarks]).toMatchObject([{ x: 2, y: 3, facing: "up", opacity: 1 }, [101]]);
  });
});

describe("interiors", () => {
  it("are walked through on the device alone in the quiet plaza", async () => {
    const { plaza, sockets, fetched } = scene({ maps: true, multiplayer_restricted: true });
    const maps: unknown[] = [];
    plaza.on("map", ({ name }) => maps.push(name));
    await pass(0);
    const down = plaza.walkTo(0, 0, { map: "cellar" });
    await pass(5_000);
    expect([await down, ids(plaza)]).toEqual([true, ["you"]]);
    const out = plaza.walkTo(1, 1, { map: null });
    await pass(5_000);
    expect([await out, maps, sockets]).toEqual([true, ["hall", "cellar", "hall", null], []]);
    expect(fetched).toEqual([`${SERVER}/v1/quiet?zone=UTC&can=maps`]);
    expect(() => plaza.walkTo(0, 0, { map: "attic" })).toThrow('no map "attic". It has: hall, cellar.');
  });

  it("have host doors that one can arrive at", () => {
    const { plaza } = scene({ maps: true, door: "counter" });
    expect([plaza.map.name, plaza.door?.name]).toEqual(["hall", "counter"]);
  });

  it("can be new with the town that a welcome names", async () => {
    const { plaza, world, welcome } = scene({ maps: true });
    world.town = { ...TOWN, version: "two", maps: [{ name: "attic", rows: ["..."], doors: [] }] };
    await welcome({ town: "two", collectors: [{ ...collector(0, 0, 0), map: "attic" }] });
    await pass(100);
    const walk = plaza.walkTo(2, 0);
    await pass(1_000);
    expect([await walk, plaza.map.name]).toEqual([true, "attic"]);
  });

  it("have their drawings at an address of their own", async () => {
    const asked: string[] = [];
    const answering = (body: unknown) => ({
      platform: { fetch: async (url: string) => (asked.push(url), { ok: true, status: 200, json: async () => body }) },
    });
    expect(await fetchDrawing(SERVER, TOWN, "tea room", answering(TOWN.drawing))).toBe(TOWN.drawing);
    await expect(fetchDrawing(SERVER, TOWN, "hall", answering(null))).rejects.toMatchObject({ reason: "unreachable" });
    expect(asked[0]).toBe(`${SERVER}/v1/town/maps/tea%20room?v=one`);
  });
});

it("a server that restarts again and again is met within a second each time", async () => {
  const { sockets, tell, welcome } = await liveScene();
  for (let saves = 1; saves <= 5; saves++) {
    tell({ t: "bye", reason: "restarting", retry: true });
    await pass(1_000);
    expect(sockets).toHaveLength(saves + 1);
    await welcome();
  }
});
