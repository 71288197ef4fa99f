import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { memoryStorage, PROFILE_KEY, ProfileStore } from "../src/profile.js";
import { unlock } from "../src/talk.js";
import { liveScene, pass, scene, useTurnedClock } from "./scene.js";

useTurnedClock();

const [GREETING, ORDINARY, STEP_ONE] = [100, 101, 102];

function talksOn(days: string[], { plaza, world } = scene()) {
  return days.map((day) => {
    world.today = `2030-${day}`;
    return plaza.talk("moss").lines.map(({ id }) => id);
  });
}

describe("today's hello", () => {
  it("H1 only a day's first talk is a greeting", () => {
    expect(talksOn(["01-01", "01-01", "01-02"])).toEqual([[GREETING], [ORDINARY], [GREETING]]);
  });

  it("H2 the ladder keeps its steps when the device's date is changed", () => {
    const storage = memoryStorage();
    const made = scene({ storage });
    talksOn(["06-01", "06-02", "06-03"], made);
    for (const day of ["01-01", "06-03", "01-01"]) {
      expect(talksOn([day], made)[0]).not.toContain(STEP_ONE);
      expect(new ProfileStore(storage).current.talks[0].days).toBeGreaterThanOrEqual(3);
      expect(made.plaza.lineBook[0].lines.map(({ id }) => id)).toEqual([1, 50]);
    }
  });

  it("H3 three days weeks apart are one step, whose line then joins the ordinary ones", () => {
    const talks = talksOn(["01-01", "02-11", "05-30", "05-30", "05-30"]);
    expect(talks.slice(0, 3)).toEqual([[GREETING], [GREETING], [GREETING, STEP_ONE]]);
    expect(talks.slice(3).flat().sort()).toEqual([ORDINARY, STEP_ONE]);
  });

  it("H4 talking sends nothing, and works in the quiet plaza", async () => {
    const live = await liveScene();
    const quiet = scene({ multiplayer_restricted: true });
    for (const made of [live, quiet]) expect(talksOn(["01-01"], made)).toEqual([[GREETING]]);
    await pass(1_000);
    expect([live.sent().map(({ t }) => t), live.fetched, quiet.fetched.length]).toEqual([["hello"], [], 1]);
  });
});

describe("unlocks", () => {
  it("L4 a second unlock on one day is refused, and the next day's is not", () => {
    const { plaza, world } = scene();
    expect([plaza.reachLevel(1), plaza.reachLevel(3)?.id, plaza.reachLevel(3)]).toEqual([undefined, 51, undefined]);
    world.today = "2030-01-02";
    expect(plaza.reachLevel(3)?.id).toBe(52);
  });

  it("L4 a ladder's unlock that had to wait comes with a later talk", () => {
    const made = scene();
    talksOn(["01-01", "01-02"], made);
    made.world.today = "2030-01-03";
    made.plaza.reachLevel(2);
    expect(made.plaza.talk("moss").unlocked).toBeUndefined();
    made.world.today = "2030-01-04";
    expect(made.plaza.talk("moss").unlocked?.id).toBe(50);
  });

  it("stop at thirty", () => {
    const lines = new Map(
      Array.from({ length: 40 }, (_, id) => [id, { id, text: "", branch: "", unlock: { level: 1 } }]),
    );
    const store = new ProfileStore();
    for (let day = 0; day < 40; day++) store.update((profile) => unlock(profile, lines, `day ${day}`, () => true));
    expect(store.current.unlocked).toHaveLength(30);
  });
});

describe("the stored profile", () => {
  const sample = readFileSync(new URL("samples/profile-v1.json", import.meta.url), "utf8");
  const holding = (text: string) => {
    const storage = memoryStorage();
    storage.setItem(PROFILE_KEY, text);
    return storage;
  };

  it("reads version 1's sample, and writes it back byte for byte", async () => {
    const storage = holding(sample);
    const { plaza, world, sent } = await liveScene({ storage });
    world.today = "2026-03-14";
    expect(sent("hello")).toMatchObject([
      { guest: "00112233445566778899aabbccddeeff", hidden: ["q2Zr8Lw0aBcDeFgHiJkLmN"] },
    ]);
    expect([plaza.talk("moss").greeting, plaza.reachLevel(9), plaza.say(50)]).toEqual([false, undefined, true]);
    expect(storage.getItem(PROFILE_KEY)).toBe(sample);
  });

  it.each(["", "{", "null", "[]", "7", '{"version":"x"}', sample.slice(0, 99)])("sets aside the damaged %j", (text) => {
    const storage = holding(text);
    const { guest } = new ProfileStore(storage).current;
    expect([new ProfileStore(storage).current.guest, storage.getItem("plaza.profile.damaged")]).toEqual([guest, text]);
  });

  it("keeps the sound parts of a damaged one, and fields that it does not know", () => {
    const text = JSON.stringify({ ...JSON.parse(sample), talks: [{ id: "moss", days: -1 }], pet: "snail" });
    expect(new ProfileStore(holding(text)).current).toEqual({ ...JSON.parse(sample), talks: [], pet: "snail" });
  });

  it("leaves a newer one as it is, honours its hides, and writes beside it", () => {
    const newer = sample.replace('"version":1', '"version":2');
    const storage = holding(newer);
    new ProfileStore(storage).update((profile) => profile.unlocked.push(51));
    expect(storage.getItem(PROFILE_KEY)).toBe(newer);
    expect(new ProfileStore(storage).current).toMatchObject({
      unlocked: [50, 51],
      hidden: [{ handle: "Brisk Heron" }],
    });
  });

  it.each(["getItem", "setItem"])("lives in memory when %s throws", (call) => {
    const fail = () => {
      throw new Error("shut");
    };
    const made = scene({ storage: { ...holding(sample), [call]: fail } });
    expect(talksOn(["01-01", "01-01"], made).map(([line]) => line === GREETING)).toEqual([true, false]);
  });

  it("loses nothing when two tabs write in turn", () => {
    const storage = memoryStorage();
    const [one, two] = [new ProfileStore(storage), new ProfileStore(storage)];
    one.update((profile) => profile.unlocked.push(1));
    two.update((profile) => profile.unlocked.push(2));
    expect(new ProfileStore(storage).current.unlocked).toEqual([1, 2]);
  });
});
