import { describe, expect, it } from "vitest";
import { clock, liveScene, pass, scene, useTurnedClock } from "./scene.js";

useTurnedClock();

describe("a report", () => {
  it("is sent only once the server has taken it, even about someone who has left", async () => {
    const { plaza, tell } = await liveScene({}, { named_reports: true });
    const outcomes: string[] = [];
    plaza.on("reported", ({ outcome }) => outcomes.push(outcome));
    tell({ t: "left", seat: 1, at: clock() });
    await pass(5_000);
    const report = plaza.sendReport("id1", "unkind");
    await pass(5_000);
    expect([outcomes, plaza.namedReports]).toEqual([[], true]);
    tell({ t: "reported", id: "id1" });
    expect([await report, outcomes]).toEqual(["sent", ["sent"]]);
  });

  it("gets its own answer when a refusal overtakes another's acknowledgement", async () => {
    const { plaza, tell } = await liveScene();
    const reports = [plaza.sendReport("id1", "unkind"), plaza.sendReport("stranger", "unkind")];
    tell({ t: "refused", what: "report", reason: "unknown" });
    tell({ t: "reported", id: "id1" });
    expect(await Promise.all(reports)).toEqual(["sent", "unknown"]);
  });

  it("is not called sent after silence, a drop, or one too many", async () => {
    const { plaza, socket } = await liveScene();
    const unanswered = plaza.sendReport("id1", "unkind");
    await pass(10_100);
    const more = [1, 2, 3].map(() => plaza.sendReport("id1", "unkind"));
    socket().fire("close");
    expect(await Promise.all([unanswered, ...more, plaza.sendReport("id1", "unkind")])).toEqual([
      ...["unreachable", "unreachable", "unreachable"],
      ...["too_fast", "unreachable"],
    ]);
  });
});

describe("a mute", () => {
  it("holds back lines, emotes and cards until it runs out, and townspeople still answer", async () => {
    const { plaza, tell, sent, figure } = await liveScene();
    tell({ t: "muted", until: clock() + 60_000 });
    expect(plaza.mutedUntil).toEqual(new Date(Date.now() + 60_000));
    expect([plaza.say(1), plaza.emote("wave"), plaza.show("holo", "id1")]).toEqual([false, false, false]);
    plaza.show("vintage", "moss");
    expect([figure("moss")?.speech?.line.id, sent().length]).toEqual([104, 1]);
    await pass(60_050);
    expect([plaza.mutedUntil, plaza.say(1)]).toEqual([undefined, true]);
  });

  it("ends when it is lifted, or when a new socket is not told of it", async () => {
    const { plaza, tell, welcome } = await liveScene();
    const muted: boolean[] = [];
    plaza.on("muted", ({ until }) => muted.push(!!until));
    for (const until of [clock() + 60_000, 0, clock() + 60_000]) tell({ t: "muted", until });
    tell({ t: "bye", reason: "restarting", retry: true });
    plaza.wake();
    await welcome();
    await pass(2_100);
    expect(muted).toEqual([true, false, true, false]);
  });
});

describe("the server's last word", () => {
  it.each(["kicked", "banned", "age_required"] as const)("%s is not retried", async (reason) => {
    const { plaza, tell, sockets } = await liveScene();
    const until = new Date(Date.now() + 3_600_000);
    tell({ t: "bye", reason, retry: false, until: reason === "banned" ? clock() + 3_600_000 : undefined });
    await pass(60_000);
    expect([plaza.status, plaza.reason, sockets.length]).toEqual(["ended", reason, 1]);
    expect(plaza.bannedUntil).toEqual(reason === "banned" ? until : undefined);
  });

  it("too_fast is retried", async () => {
    const { plaza, tell, welcome } = scene();
    tell({ t: "bye", reason: "too_fast", retry: true });
    await pass(1_000);
    await welcome();
    expect(plaza.status).toBe("live");
  });
});

it("asks for hides to work both ways, and keeps the operator's notice", async () => {
  const { plaza, tell, sent } = await liveScene();
  tell({ t: "notice", notice: "closing_soon", text: "Closing soon." });
  expect([sent("hello"), plaza.notice?.text]).toMatchObject([[{ mutual: true }], "Closing soon."]);
});
