import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { digest } from "../src/account.js";
import { type CardSource, TokenRefused } from "../src/index.js";
import { memoryStorage } from "../src/profile.js";
import { clock, jwt, liveScene, pass, scene, useTurnedClock } from "./scene.js";

useTurnedClock();

describe("a token", () => {
  it.each([
    [{ age: "under_13" }, "ended"],
    [{ age: 12 }, "ended"],
    [{ age: 0 }, "ended"],
    [{ multiplayer_restricted: true }, "quiet"],
  ])("with %j opens no socket", async (claims, status) => {
    const token = jwt({ sub: "kim", ...claims });
    for (const { plaza, sockets } of [scene({ token }), scene({ token: async () => token })]) {
      await pass(30_000);
      expect([plaza.status, sockets]).toEqual([status, []]);
    }
  });

  it("that is stricter at a reconnect applies from then on", async () => {
    let age = 30;
    const { plaza, sockets, tell } = await liveScene({ token: () => jwt({ sub: "kim", age }) });
    age = 9;
    tell({ t: "bye", reason: "restarting", retry: true });
    await pass(5_000);
    expect([plaza.reason, sockets.length]).toEqual(["under_age", 1]);
  });

  it("function ends the visit by refusing, and is tried again after any other failure", async () => {
    const errors = [new Error("503"), new Error("503"), new TokenRefused("signed out")];
    const { plaza, sockets } = scene({ token: () => Promise.reject(errors.shift()) });
    await pass(60_000);
    expect([plaza.status, plaza.reason, errors, sockets]).toEqual(["ended", "token_refused", [], []]);
  });

  it("that is slow to come holds back what a new login allows, and not what it forbids", async () => {
    const { plaza, figure } = await liveScene({ communication_restricted: true });
    const token = () => new Promise<string>(() => {});
    plaza.changeLogin({ token });
    expect([plaza.mode.chat, figure("id1")?.kind]).toEqual([false, "collector"]);
    plaza.changeLogin({ token, multiplayer_restricted: true });
    expect([plaza.mode.plaza, figure("id1")]).toEqual(["quiet", undefined]);
  });

  it("gives the figure and the level", async () => {
    const { plaza, sent } = await liveScene({ token: jwt({ sub: "kim", figure: "body.sand", level: 2 }), level: 9 });
    await pass(1);
    expect([sent("hello"), plaza.mayDress]).toMatchObject([[{ figure: "body.sand" }], false]);
    expect(plaza.lineBook.flatMap(({ lines }) => lines.map(({ id }) => id))).toEqual([1, 2, 51]);
  });
});

describe("accounts on one device", () => {
  const released = readFileSync(new URL("samples/profile-v1.json", import.meta.url), "utf8");
  const as = (sub: string | number, storage: ReturnType<typeof memoryStorage>) =>
    liveScene({ storage, token: async () => jwt({ sub }) });

  it("give the first all of a version-1 profile, and later ones its hides", async () => {
    const storage = memoryStorage();
    storage.setItem("plaza.profile", released);
    const [first, second] = [await as("ada", storage), await as("ben", storage)];
    const stored = ({ plaza }: typeof first) => JSON.parse(storage.getItem(`plaza.profile.account-${plaza.account}`)!);
    expect(stored(first)).toEqual(JSON.parse(released));
    expect(stored(second)).toMatchObject({ hidden: JSON.parse(released).hidden, talks: [], unlocked: [] });
    expect(second.sent("hello")).toMatchObject([{ hidden: ["q2Zr8Lw0aBcDeFgHiJkLmN"] }]);
    expect(storage.getItem("plaza.profile")).toBe(released);
  });

  it("share no later hide or greeting, whether they take turns or change over in place", async () => {
    const storage = memoryStorage();
    const { plaza, sent, welcome } = await as(42, storage);
    plaza.hide("id1");
    plaza.talk("moss");
    plaza.changeLogin({ token: jwt({ sub: "ben" }) });
    await welcome();
    expect([sent("hello")[0], plaza.talk("moss").greeting]).toEqual([
      expect.not.objectContaining({ hidden: ["id1"] }),
      true,
    ]);
    const again = (await as("42", storage)).plaza;
    expect([again.hidden.map(({ id }) => id), again.talk("moss").greeting]).toEqual([["id1"], false]);
  });

  it("are stored under a digest that never changes", () => {
    expect(digest("a")).toBe("af63dc4c8601ec8c");
  });
});

describe("a player's own cards", () => {
  const cards: CardSource = {
    list: () => [
      { card: "holo", item: "fox" },
      { card: "mystery", item: "owl" },
    ],
    pass: async (item) => `pass for ${item}`,
    describe: (item) => (item === "fox" ? { name: "Ember Fox" } : Promise.reject(new Error("no such card"))),
  };

  it("are shown with a fresh pass, and others' are named by the host", async () => {
    const { plaza, sent, tell, figure } = await liveScene({ cards });
    const [fox, ...rest] = await plaza.ownCards();
    expect([await plaza.showOwn(fox, "id1"), rest]).toEqual([true, []]);
    expect(sent("show")).toEqual([{ t: "show", card: "holo", to: "id1", pass: "pass for fox" }]);
    tell({ t: "shown", seat: 1, card: "holo", to: "id0", item: "fox", at: clock() });
    await pass(400);
    expect(figure("id1")?.card).toMatchObject({ name: "holo", item: "fox" });
    expect([(await plaza.describe("fox"))?.name, await plaza.describe("owl")]).toEqual(["Ember Fox", undefined]);
  });

  it("are taken down when the pass is refused", async () => {
    const { plaza, tell } = await liveScene({ cards });
    await plaza.showOwn({ card: "holo", item: "fox" }, "id1");
    expect(plaza.you.card?.item).toBe("fox");
    tell({ t: "refused", what: "show", reason: "not_allowed" });
    expect([plaza.you.card, plaza.cooldown("show", "id1")]).toEqual([undefined, 1000]);
  });

  it("get a townsperson's answer by their kind without chat, and nothing is sent", async () => {
    const { plaza, sent, figure } = await liveScene({ cards, underage: true });
    await plaza.showOwn({ card: "vintage", item: "fox" }, "moss");
    expect([figure("moss")?.speech?.line.id, sent("show")]).toEqual([104, []]);
  });
});
