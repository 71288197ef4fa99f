import { expect, it } from "vitest";
import type { Figure } from "../../sdk/src/index.js";
import { PassersBy } from "../src/passers-by.js";

const at = (id: string, x: number, more = {}) => ({ kind: "collector", id, x, y: 0, ...more }) as Figure;
const you = at("me", 0, { kind: "you" });

it("keeps for ten minutes those who came near or spoke up, and for one player alone", () => {
  const passers = new PassersBy();
  const gone = (now: number) => passers.gone(now).map(({ id }) => id);
  passers.update(
    [you, at("near", 2), at("far", 20), at("loud", 20, { emote: {} }), at("echo", 1, { kind: "echo" })],
    0,
  );
  passers.update([you, at("loud", 30)], 1_000);
  expect(gone(1_000)).toEqual(["near"]);
  passers.update([you], 2_000);
  expect([gone(2_000), gone(600_500)]).toEqual([["loud", "near"], ["loud"]]);
  passers.update([{ ...you, id: "my sister" }], 3_000);
  expect(gone(3_000)).toEqual([]);
});
