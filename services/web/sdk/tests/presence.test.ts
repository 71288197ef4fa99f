import { describe, expect, it } from "vitest";
import { Clock } from "../src/clock.js";
import { stepMs } from "../src/grid.js";
import { RENDER_DELAY_MS, type Tile } from "../src/protocol.js";
import { Townsfolk } from "../src/townsfolk.js";
import { Track } from "../src/track.js";
import { seeded } from "./scene.js";

const FRAME_MS = 1000 / 60;
const BEAT_MS = 50;
const FRAMES = 600;

interface Network {
  run: boolean;
  early: boolean;
  diagonal?: boolean;
  senderJitter: number;
  receiverJitter: number;
  steady: number;
}

/** One walker, the server's pacing and beats, and a watcher with the real clock estimate and buffer. */
function watch({ run, early, diagonal, senderJitter, receiverJitter, steady }: Network, seed: number) {
  const random = seeded(seed);
  const skew = -987_654;
  const beatPhase = random() * BEAT_MS;
  const way = (n: number): Tile => [n, diagonal ? n : 0];
  const duration = stepMs(way(0), way(1), run);

  const outgoing: { clock: number; step?: { to: Tile; at: number } }[] = [];
  for (let clock = 0; clock < 14_000; clock += 2_000) outgoing.push({ clock });
  for (let n = 1, arrival = 0, stamp = -Infinity; n * duration < 13_000; n++) {
    const sent = 500 + (early ? n - 1 : n) * duration;
    arrival = Math.max(arrival, sent + steady + random() * senderJitter);
    const due = arrival + (early ? duration : BEAT_MS);
    stamp = Math.max(due, stamp + (stamp - due > 250 ? (duration * 15) / 16 : duration));
    const clock = Math.ceil((arrival - beatPhase) / BEAT_MS) * BEAT_MS + beatPhase;
    outgoing.push({ clock: Math.round(clock), step: { to: way(n), at: Math.round(stamp) } });
  }
  let last = 0;
  const inbox = outgoing
    .sort((a, b) => a.clock - b.clock)
    .map((message) => ({
      ...message,
      at: (last = Math.max(last, message.clock + steady + random() * receiverJitter)),
    }));

  const clock = new Clock();
  const track = new Track(way(0), "down");
  const counts = { backwards: 0, starved: 0, x: 0 };
  for (let now = 0, frames = 0; frames < FRAMES; now += FRAME_MS) {
    while (inbox[0].at <= now) {
      const { at, clock: sent, step } = inbox.shift()!;
      clock.observe(sent, at + skew);
      if (step) track.step(step.to, run, step.at, clock.at(at + skew) - RENDER_DELAY_MS);
    }
    const drawn = clock.at(now + skew) - RENDER_DELAY_MS;
    const { x } = track.at(drawn, 16);
    if (x > 0) frames++;
    if (x < counts.x) counts.backwards++;
    if (x > 0 && drawn > track.end) counts.starved++;
    counts.x = x;
  }
  return { ...counts, tilesShort: (FRAMES * FRAME_MS) / duration - counts.x };
}

const seeds = Array.from({ length: 200 }, (_, seed) => seed);

describe("presence", () => {
  for (const run of [false, true]) {
    for (const [receiverJitter, starvedMax] of [
      [0, 0],
      [30, 0],
      [80, 10],
    ]) {
      it(`P1 a ${run ? "runner" : "walker"} under ${receiverJitter} ms of jitter never goes back or starves`, () => {
        for (const seed of seeds) {
          const seen = watch({ run, early: false, senderJitter: 0, receiverJitter, steady: 0 }, seed);
          expect(seen.backwards).toBe(0);
          expect(seen.starved).toBeLessThanOrEqual(starvedMax);
          expect(Math.abs(seen.tilesShort)).toBeLessThan(1);
        }
      });
    }

    for (const diagonal of [false, true]) {
      it(`P2 early ${run ? "running" : "walking"} ${diagonal ? "diagonals" : "steps"} survive a bad network`, () => {
        const network = { run, diagonal, early: true, senderJitter: 200, receiverJitter: 200, steady: 100 };
        const draws = seeds.map((seed) => watch(network, seed));
        expect(draws.filter(({ backwards }) => backwards > 0)).toEqual([]);
        expect(draws.reduce((sum, { starved }) => sum + starved, 0) / (FRAMES * seeds.length)).toBeLessThan(0.001);
      });
    }
  }

  it("counts starved frames when the jitter is past what the buffer covers", () => {
    const network = { run: false, early: false, senderJitter: 0, receiverJitter: 600, steady: 0 };
    expect(watch(network, 1).starved).toBeGreaterThan(10);
  });
});

describe("townspeople", () => {
  const standing = () => {
    const folk = new Townsfolk();
    folk.reset([{ id: "moss", out: true, x: 2, y: 3, facing: "up" }]);
    return folk;
  };

  it("T2 a five-tile leg starts on its stamp's tick, gains a pixel on each of 80 ticks, and rests", () => {
    const folk = standing();
    folk.apply({ t: "walk", id: "moss", from: [2, 3], path: [3, 4, 5, 6, 7].map((x) => [x, 3]), at: 1_000 });
    const log = Array.from({ length: 200 }, (_, tick) => folk.at("moss", (tick * 1000) / 60, 16)!);
    const gains = log.slice(1).map((pose, tick) => (pose.x - log[tick].x) * 16);
    expect(gains).toEqual([...Array(60).fill(0), ...Array(80).fill(1), ...Array(59).fill(0)]);
    expect([log[59].moving, log[60].moving, log[141].moving]).toEqual([false, true, false]);
  });

  it("turn, go indoors and come out, each at its own time", () => {
    const folk = standing();
    folk.apply({ t: "turn", id: "moss", facing: "left", at: 500 });
    folk.apply({ t: "indoors", id: "moss", x: 2, y: 3, at: 1_000 });
    folk.apply({ t: "outdoors", id: "moss", x: 2, y: 3, at: 9_000 });
    expect([499, 500].map((time) => folk.at("moss", time)?.facing)).toEqual(["up", "left"]);
    expect([999, 2_000, 8_999, 10_000].map((time) => folk.at("moss", time)?.opacity)).toEqual([
      1,
      undefined,
      undefined,
      1,
    ]);
  });
});
