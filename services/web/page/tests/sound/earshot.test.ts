import { expect, it } from "vitest";
import type { Who } from "../../../sdk/src/index.js";
import { type Cue, Earshot } from "../../src/sound/earshot";
import { secondsOf, tuneOf, voiceOf } from "../../src/sound/voices";

const OFF_SCREEN = Infinity;
const TOWNSPEOPLE = ["moss", "prism", "comet", "dawn", "pebble", "maple", "clover", "juniper"];

const someone = (kind: Who["kind"], id = "moss"): Who => ({ kind, id, handle: "", figure: "" });
const says = (who: Who, remark = false, text = "Hello!") => ({ who, line: { id: 101, text }, remark });
const shows = (who: Who, to?: Who) => ({ who, card: "holo", to });
const [you, collector, moss] = [someone("you"), someone("collector"), someone("townsperson")];
const from = (tiles: number): Earshot => new Earshot(() => tiles);

it("a collector's line or card chimes only beside you, on the screen", () => {
  const beside = [{ chime: "beside" }, undefined, undefined];
  expect([3, 3.1, OFF_SCREEN].map((tiles) => from(tiles).said(says(collector), false, 0))).toEqual(beside);
  expect([3, 3.1, OFF_SCREEN].map((tiles) => from(tiles).shown(shows(collector, moss), 0))).toEqual(beside);
});

it("a card for you chimes from anywhere, even just after another chime", () => {
  expect(from(OFF_SCREEN).shown(shows(collector, you), 0)).toEqual({ chime: "yours" });
  const earshot = from(1);
  earshot.said(says(collector), false, 0);
  expect(earshot.shown(shows(collector, you), 100)).toEqual({ chime: "yours" });
});

it("you and echoes make no chime and have no voice", () => {
  for (const who of [you, someone("echo")]) {
    expect(from(0).said(says(who), false, 0)).toBeUndefined();
    expect(from(0).shown(shows(who, you), 0)).toBeUndefined();
  }
});

it("a townsperson is quieter further off, and silent off the screen", () => {
  const levels = [0, 6, 6.1, OFF_SCREEN].map((tiles) => from(tiles).said(says(moss, true), false, 0));
  expect(levels).toMatchObject([{ level: 1 }, { level: expect.closeTo(0.3) }, undefined, undefined]);
});

it("while a panel is open, an answer is heard and a remark is not", () => {
  expect(from(1).said(says(moss, true), true, 0)).toBeUndefined();
  expect(from(1).said(says(moss, false), true, 0)).toBeDefined();
});

it("a minute of everyone at once is one voice at a time, and a few chimes", () => {
  const earshot = from(1);
  const chimes: (Cue | undefined)[] = [];
  let [voices, voiceEnds] = [0, 0];
  for (let now = 0; now < 60_000; now += 50) {
    chimes.push(earshot.said(says(collector), false, now), earshot.shown(shows(collector, moss), now));
    const cue = earshot.said(says(someone("townsperson", TOWNSPEOPLE[(now / 50) % 8]), true), false, now);
    if (!cue || !("tune" in cue)) continue;
    expect(now).toBeGreaterThanOrEqual(voiceEnds);
    [voices, voiceEnds] = [voices + 1, now + 1000 * secondsOf(cue.tune)];
  }
  expect(voices).toBeGreaterThan(10);
  expect(chimes.filter(Boolean)).toHaveLength(10);
});

it("cards for you chime at most once in two seconds", () => {
  const earshot = from(1);
  const chimed = [0, 1_999, 2_000].map((now) => !!earshot.shown(shows(collector, you), now));
  expect(chimed).toEqual([true, false, true]);
});

it("a line has one tune in every language, and the next line another", () => {
  expect(from(1).said(says(moss, false, "Bonjour !"), false, 0)).toEqual(from(1).said(says(moss), false, 0));
  expect(tuneOf("moss", 1001)).not.toEqual(tuneOf("moss", 1002));
});

it("any two of the built-in townspeople differ clearly in pitch, colour or pace", () => {
  const voices = TOWNSPEOPLE.map(voiceOf);
  for (const [n, a] of voices.entries()) {
    for (const b of voices.slice(0, n)) {
      const semitones = Math.abs(12 * Math.log2(a.pitch / b.pitch));
      const apart = [semitones / 2, Math.abs(a.brightness - b.brightness) / 0.3, Math.abs(a.beat - b.beat) / 0.025];
      expect(Math.max(...apart)).toBeGreaterThan(1);
    }
  }
});
