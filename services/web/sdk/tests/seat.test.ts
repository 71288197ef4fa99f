import { describe, expect, it, vi } from "vitest";
import { holdSeatOnUnload, type Options, type Welcome } from "../src/index.js";
import { memoryStorage } from "../src/profile.js";
import { collector, jwt, liveScene, pass, scene, useTurnedClock } from "./scene.js";

useTurnedClock();

const there = { collectors: [collector(0, 3, 1)] };
const RETURNS: [string | undefined, Partial<Welcome>][] = [
  [undefined, { resumed: true }],
  [undefined, there],
  ["tile", {}],
  ["room", { room: "other", ...there }],
  [undefined, { room: "other", renamed: true, resumed: true }],
];

/** The storage of a tab whose page has just gone. */
async function leftTab(options: Options = {}) {
  const tabStorage = memoryStorage();
  const { plaza } = await liveScene({ ...options, tabStorage }, there);
  plaza.suspend();
  return tabStorage;
}

async function helloOf(options: Options) {
  return (await liveScene(options)).sent("hello")[0];
}

describe("a displacement", () => {
  it("is told when a friend's room could not be had", async () => {
    expect((await liveScene({ room: "UTC/1" })).plaza.displaced).toBeUndefined();
    const { plaza, socket, welcome } = await liveScene({ room: "full" });
    expect(plaza.displaced).toBe("invitation");
    socket().fire("close");
    plaza.wake();
    await welcome({ resumed: true });
    expect(plaza.displaced).toBeUndefined();
  });

  it.each(RETURNS)("is %s after a reconnection", async (lost, fields) => {
    const { plaza, socket, welcome } = await liveScene({}, there);
    const told: string[] = [];
    plaza.on("displaced", (what) => told.push(what));
    socket().fire("close");
    plaza.wake();
    await welcome(fields);
    expect([plaza.displaced, told]).toEqual([lost, lost ? [lost] : []]);
  });

  it.each(RETURNS)("is %s after a reload", async (lost, fields) => {
    expect((await liveScene({ tabStorage: await leftTab() }, fields)).plaza.displaced).toBe(lost);
  });

  it("is told when the server moves you", async () => {
    const { plaza, tell } = await liveScene();
    tell({ t: "roster", room: "other", seat: 0, epoch: 1, ...there });
    expect(plaza.displaced).toBe("room");
  });

  it("is not told when a room has merged into another", async () => {
    const { plaza, tell } = await liveScene({ room: "old" }, { room: "new", renamed: true });
    tell({ t: "roster", room: "newer", seat: 0, epoch: 0, ...there });
    expect([plaza.displaced, plaza.room]).toEqual([undefined, "newer"]);
  });
});

describe("the line book's mark", () => {
  it("goes with the next hello, and stands for lines that are then not sent again", async () => {
    const lines = [{ id: 7, text: "Hi!", branch: "Hellos", unlock: null }];
    const { plaza, socket, sent, tell, welcome } = await liveScene({}, { book: "one", lines });
    const comeBack = async (book: string) => {
      socket().fire("close");
      plaza.wake();
      await welcome({ book, lines: [] });
      return sent("hello")[0];
    };
    expect(await comeBack("one")).toMatchObject({ book: "one" });
    expect(JSON.stringify(plaza.lineBook)).toContain("Hi!");
    tell({ t: "lines", lines });
    expect(await comeBack("two")).not.toHaveProperty("book");
  });
});

describe("a page that is suspended", () => {
  it("holds its seat, does nothing more, and comes back when woken", async () => {
    const tabStorage = memoryStorage();
    const { plaza, sockets, sent, welcome } = await liveScene({ tabStorage });
    plaza.suspend();
    await pass(5_000);
    expect([plaza.status, sockets.length, sockets[0].closedWith, vi.getTimerCount()]).toEqual([
      "reconnecting",
      1,
      4000,
      0,
    ]);
    plaza.wake();
    await welcome({ resumed: true });
    expect([plaza.status, sent("hello")]).toMatchObject(["live", [{ room: "UTC/1", returning: true }]]);
    expect(await helloOf({ tabStorage })).not.toHaveProperty("room");
  });

  it("leaves its place to the next page, once", async () => {
    const tabStorage = await leftTab();
    expect(await helloOf({ tabStorage })).toMatchObject({ room: "UTC/1", returning: true });
    expect(await helloOf({ tabStorage })).not.toHaveProperty("room");
  });

  it("passes the place on if it never got in", async () => {
    const tabStorage = await leftTab();
    scene({ tabStorage }).plaza.suspend();
    expect(await helloOf({ tabStorage })).toMatchObject({ room: "UTC/1", returning: true });
  });

  it("behind a door has the next page step out of it", async () => {
    const tabStorage = memoryStorage();
    const { plaza } = await liveScene({ tabStorage }, { collectors: [collector(0, 1, 0)] });
    plaza.goInside();
    plaza.suspend();
    expect(await helloOf({ tabStorage })).toMatchObject({ room: "UTC/1", door: "shop" });
  });

  it("wins over the link that it came by, and gives way to another", async () => {
    const again = async (room: string) => helloOf({ room, tabStorage: await leftTab({ room: "full" }) });
    expect([await again("full"), await again("new")]).toMatchObject([{ room: "UTC/1" }, { room: "new" }]);
  });

  it("leaves nothing to another account, a later visit, or after it has ended", async () => {
    const as = async (sub: string) =>
      helloOf({ token: jwt({ sub }), tabStorage: await leftTab({ token: jwt({ sub: "a" }) }) });
    expect(await as("a")).toHaveProperty("returning");
    expect(await as("b")).not.toHaveProperty("room");

    const tabStorage = await leftTab();
    vi.setSystemTime(Date.now() + 600_000);
    const { plaza, sent } = await liveScene({ tabStorage });
    expect(sent("hello")[0]).not.toHaveProperty("room");
    plaza.close();
    plaza.suspend();
    expect(await helloOf({ tabStorage })).not.toHaveProperty("room");
  });

  it.each(["null", "{", '{"room":7,"date":0}'])("is not stopped by %s in storage", async (junk) => {
    const tabStorage = { getItem: () => junk, setItem: () => expect.unreachable() };
    expect(await helloOf({ tabStorage })).not.toHaveProperty("room");
  });
});

describe("a window that unloads", () => {
  async function opened(marks: object) {
    const [made, window] = [await liveScene(), Object.assign(new EventTarget(), marks)];
    holdSeatOnUnload(made.plaza, window);
    const codes = () => made.sockets.map(({ closedWith }) => closedWith);
    return { codes, fire: (type: string) => window.dispatchEvent(new Event(type)) };
  }

  it("holds the seat from pagehide to pageshow", async () => {
    const { codes, fire } = await opened({});
    fire("beforeunload");
    expect(codes()).toEqual([undefined]);
    for (const type of ["pagehide", "pageshow"]) fire(type);
    expect(codes()).toEqual([4000, undefined]);
  });

  it("in Firefox holds it from beforeunload, and comes back if the page stays", async () => {
    const { codes, fire } = await opened({ mozInnerScreenX: 0 });
    fire("beforeunload");
    await pass(1_000);
    expect(codes()).toEqual([4000, undefined]);
    for (const type of ["beforeunload", "pagehide"]) fire(type);
    await pass(5_000);
    expect(codes()).toEqual([4000, 4000]);
  });
});
