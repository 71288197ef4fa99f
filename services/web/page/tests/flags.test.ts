import { describe, expect, it } from "vitest";
import { readFlags } from "../src/flags.js";

const options = (query: string) => readFlags(new URL(`http://127.0.0.1/${query}`)).options;

describe("the page's address", () => {
  it("turns a flag on by naming it, and off only in so many words", () => {
    const queries = ["", "?underage", "?underage=1", "?underage=yes", "?underage=0", "?underage=false"];
    expect(queries.map((query) => options(query).underage)).toEqual([false, true, true, true, false, false]);
  });

  it("takes an age as a band or a number", () => {
    const ages = ["12", "13", "15", "16", "under_13"].map((age) => options(`?age=${age}`).age);
    expect(ages).toEqual(["under_13", "13_to_15", "13_to_15", "16_plus", "under_13"]);
  });

  it("refuses an age that it cannot read", () => {
    expect(() => options("?age=under13")).toThrow("under_13, 13_to_15, 16_plus");
  });

  it("takes the stricter of a flag that is given twice", () => {
    expect(options("?age=30&age=9&underage=0&underage")).toMatchObject({ age: "under_13", underage: true });
  });

  it("holds a restriction however its name is spelt", () => {
    for (const name of ["Multiplayer-Restricted", "%20MULTIPLAYER_RESTRICTED=yes"]) {
      expect(options(`?${name}`).multiplayer_restricted).toBe(true);
    }
    expect(options("?age=30&AGE=12").age).toBe("under_13");
  });

  it("takes a token from the fragment alone", () => {
    expect([options("#token=a.b.c").token, options("?token=a.b.c").token]).toEqual(["a.b.c", undefined]);
  });
});
