import { expect, it } from "vitest";
import { frameIndex, poseOf, RUN_CYCLE, Stride } from "../../src/draw/pose";
import { GESTURE_MS, type SceneFigure } from "../../src/draw/scene";
import { Sprites } from "../../src/draw/sprites";
import { named, walker } from "./art";

const HEIGHT = 1.5;
const HOUR = 3_600_000;
const WALK = [0, 1, 2, 3, 4, 5].map((n) => `moss_right_walk${n}`);

/** Draws one figure again and again, and names the frame each time. */
function watch(...names: string[]): (figure: SceneFigure, time: number, reducedMotion?: boolean) => string {
  const sprites = new Sprites(named(...names));
  let stride: Stride | undefined;
  return (figure, time, reducedMotion = false) => {
    stride ??= new Stride(figure, time);
    stride.advance(figure, HEIGHT, time);
    const pose = poseOf(figure, stride, time, reducedMotion);
    const set = sprites.resolve("moss", pose.side, pose.state);
    return set ? names[set.frames[frameIndex(set, pose)][0]] : "nothing";
  };
}

it("D1 no walk frame is skipped in an hour of changing speeds", () => {
  const draw = watch(...WALK);
  const paces = [3.75, 7.5, 1, 7.5, 0.3, 3.75];
  const steps = new Set<number>();
  let [x, last] = [0, 0];
  for (let time = 0; time < HOUR + 60_000; time += 1000 / 60) {
    const pace = paces[Math.floor(time / 730) % paces.length];
    const frame = WALK.indexOf(draw(walker({ x: Math.round(x * 16) / 16, running: pace > 4 }), time));
    steps.add((frame - last + WALK.length) % WALK.length);
    last = frame;
    x += pace / 60;
  }
  expect([...steps].sort()).toEqual([0, 1]);
});

it("D1 the frame depends on the distance, not on the clock or the frame rate", () => {
  const framesAtEachTile = (start: number, pixelsAFrame: number, ms: number): string[] => {
    const draw = watch(...WALK);
    const frames: string[] = [];
    for (let pixel = 0; pixel <= 640; pixel += pixelsAFrame) {
      const frame = draw(walker({ x: pixel / 16 }), start + pixel * ms);
      if (pixel % 16 === 0) frames.push(frame);
    }
    return frames;
  };
  const fresh = framesAtEachTile(0, 1, 16);
  expect(fresh.slice(0, 4)).toEqual([WALK[0], WALK[4], WALK[2], WALK[0]]);
  expect(framesAtEachTile(HOUR, 2, 5)).toEqual(fresh);
  expect(framesAtEachTile(1000 * HOUR, 4, 90)).toEqual(fresh);
});

it("D1 a jump to a new place is no stride", () => {
  const draw = watch(...WALK);
  draw(walker(), 0);
  expect(draw(walker({ x: 7 }), 16)).toBe(WALK[0]);
});

it("D2 a runner with no run set keeps the walk's frames, and covers more ground with them", () => {
  const draw = watch(...WALK, "moss_right_idle0", "moss_toward_run0");
  draw(walker(), 0);
  expect(draw(walker({ x: HEIGHT / 2 }), 100)).toBe(WALK[3]);
  expect(draw(walker({ x: HEIGHT / 2, running: true }), 116)).toBe(WALK[3]);
  expect(draw(walker({ x: HEIGHT / 2 + (HEIGHT * RUN_CYCLE) / 3, running: true }), 200)).toBe(WALK[5]);
});

it("D2 a run set is used where there is one", () => {
  expect(watch(...WALK, "moss_right_run0")(walker({ running: true }), 0)).toBe("moss_right_run0");
});

it("a figure with only a walk does not march on the spot", () => {
  const draw = watch(...WALK);
  const still = walker({ moving: false, emote: { name: "cheer", since: 5000 } });
  expect(new Set(Array.from({ length: 300 }, (_, i) => draw(still, i * 100)))).toEqual(new Set([WALK[0]]));
});

it("a standing figure looks around now and then, unless motion is reduced", () => {
  const idle = ["moss_right_idle0", "moss_right_idle1", "moss_right_idle2"];
  const halfAMinute = (reduced: boolean): string[] => {
    const draw = watch(...idle);
    return Array.from({ length: 300 }, (_, i) => draw(walker({ moving: false }), i * 100, reduced));
  };
  const frames = halfAMinute(false);
  expect(new Set(frames)).toEqual(new Set(idle));
  expect(frames.filter((frame) => frame === idle[0]).length).toBeGreaterThan(220);
  expect(new Set(halfAMinute(true))).toEqual(new Set([idle[0]]));
});

it("an emote has its pose while it lasts, and a doze after", () => {
  const draw = watch("moss_right_idle0", "moss_toward_reach0", "moss_toward_crouch0");
  const figure = walker({ moving: false, dozing: true, emote: { name: "wave", since: 100 } });
  expect([0, 100, 100 + GESTURE_MS].map((time) => draw(figure, time))).toEqual([
    "moss_toward_crouch0",
    "moss_toward_reach0",
    "moss_toward_crouch0",
  ]);
});

it("whoever sits keeps their seat through an emote or a doze, and gets up to walk", () => {
  const draw = watch(...WALK, "moss_right_sit0", "moss_toward_reach0", "moss_toward_crouch0");
  const seated = walker({ moving: false, sitting: true, dozing: true, emote: { name: "wave", since: 0 } });
  expect([0, GESTURE_MS].map((time) => draw(seated, time))).toEqual(["moss_right_sit0", "moss_right_sit0"]);
  expect(draw({ ...seated, moving: true }, 2 * GESTURE_MS)).toBe(WALK[0]);
});

it("a figure with no frame for sitting stands at its seat", () => {
  const draw = watch("moss_right_crouch0", "moss_right_idle0");
  expect(draw(walker({ moving: false, sitting: true }), 0)).toBe("moss_right_idle0");
});
