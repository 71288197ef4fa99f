import { expect, it } from "vitest";
import { readFlags } from "../src/flags.js";

const options = (query: string) => readFlags(new URL(`http://127.0.0.1/?${query}`)).options;

it("a restriction holds however its name is spelt", () => {
  for (const name of ["multiplayer_restricted", "Multiplayer-Restricted", "%20MULTIPLAYER_RESTRICTED=yes"]) {
    expect(options(name).multiplayer_restricted).toBe(true);
  }
  expect(options("multiplayer_restricted=false").multiplayer_restricted).toBe(false);
});

it("the strictest of several values wins", () => {
  expect(options("age=30&AGE=12").age).toBe("under_13");
  expect(options("underage=0&underage").underage).toBe(true);
});

it("a mistyped age is an error, and not an adult", () => {
  expect(() => options("age=under13")).toThrow(/age=under13/);
});
