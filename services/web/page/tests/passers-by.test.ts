import { expect, it, onTestFinished, vi } from "vitest";
import { Emitter } from "../../sdk/src/emitter.js";
import type { Events, Figure, Line } from "../../sdk/src/index.js";
import { KEPT_MS, PassersBy } from "../src/passers-by.js";

const who = (id: string, kind = "collector") => ({ kind, id, x: 0, y: 0 }) as Figure;
const you = who("me", "you");

function scene() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const events = new Emitter<Events>();
  const plaza = { on: events.on.bind(events), figures: () => [you, who("stays")], account: "me" };
  const passers = new PassersBy(plaza);
  const say = (who: Figure) => events.emit("said", { who, line: {} as Line, remark: false });
  return { events, plaza, say, gone: () => passers.gone().map(({ id }) => id) };
}

it("keeps only those who spoke, emoted or showed you a card", () => {
  const { events, say, gone } = scene();
  for (const name of ["joined", "left"] as const) events.emit(name, who("visitor"));
  for (const speaker of [you, who("moss", "townsperson"), who("stays"), who("spoke")]) say(speaker);
  events.emit("emoted", { who: who("waved"), emote: "wave" });
  events.emit("shown", { who: who("showed you"), card: "holo", to: you });
  events.emit("shown", { who: who("showed another"), card: "holo", to: who("stays") });
  expect(gone()).toEqual(["showed you", "waved", "spoke"]);
});

it("forgets each five minutes after their last word, and all when another player takes over", () => {
  const { events, plaza, say, gone } = scene();
  for (const id of ["once", "twice"]) say(who(id));
  vi.advanceTimersByTime(KEPT_MS - 1);
  say(who("twice"));
  vi.advanceTimersByTime(1);
  events.emit("status", "reconnecting");
  expect(gone()).toEqual(["twice"]);
  plaza.account = "my sister";
  events.emit("status", "live");
  expect(gone()).toEqual([]);
});
