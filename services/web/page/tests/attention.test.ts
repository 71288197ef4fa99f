import { expect, it } from "vitest";
import type { Figure } from "../../sdk/src/index.js";
import { Attention } from "../src/attention.js";

const at = (id: string, x: number, more = {}) => ({ kind: "collector", id, x, y: 0, ...more }) as Figure;
const you = at("me", 0, { kind: "you", facing: "right" });

function scene() {
  const attention = new Attention();
  return (now: number, ...figures: Figure[]) => (attention.update(figures, [], now) as Figure | undefined)?.id;
}

it("stays with someone while others come nearer, until you turn", () => {
  const target = scene();
  expect(target(0, you, at("friend", 2))).toBe("friend");
  expect(target(60_000, you, at("friend", 2), at("stranger", -1))).toBe("friend");
  expect(target(60_001, { ...you, facing: "left" }, at("friend", 2), at("stranger", -1))).toBe("stranger");
});

it("passes over echoes, and collectors who are only walking by", () => {
  expect(scene()(0, you, at("walker", 1, { moving: true }), at("echo", 1, { kind: "echo" }))).toBeUndefined();
});

it("holds someone who walks off for a while, and leaves a gap before the next", () => {
  const target = scene();
  target(0, you, at("friend", 1));
  const later = [4_000, 5_000, 5_500, 6_000].map((now) => target(now, you, at("friend", 9), at("stranger", 1)));
  expect(later).toEqual(["friend", undefined, undefined, "stranger"]);
});
