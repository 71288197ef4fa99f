import { expect, it } from "vitest";
import { noteFor, runsOf } from "../src/words.js";

it("folds a deed that is repeated in a row, and keeps the order", () => {
  const deeds = [..."aaba"].map((text, n) => ({ text, at: 10_000 * n }));
  expect(runsOf({ at: 29_000, deeds })).toEqual([
    { text: "a", times: 2, from: 29, to: 19 },
    { text: "b", times: 1, from: 9, to: 9 },
    { text: "a", times: 1, from: 0, to: 0 },
  ]);
});

it("writes a note that the API will take, with each reason once", () => {
  const reports = ["being_unkind", "pestering", "being_unkind"].map((reason) => ({ reason }));
  expect(noteFor(reports)).toBe("Reported for: being unkind, pestering");
  expect(noteFor([{ reason: "long".repeat(100) }])).toHaveLength(200);
});
