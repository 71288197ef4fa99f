import { describe, expect, it } from "vitest";
import { modeOf } from "../../sdk/src/index.js";
import { memoryStorage } from "../../sdk/src/profile.js";
import { readFlags } from "../src/flags.js";
import { Restrictions } from "../src/restrictions.js";

const options = (query: string) => readFlags(new URL(`http://127.0.0.1/${query}`)).options;

describe("the page's address", () => {
  it("turns a flag on by naming it, and off only in so many words", () => {
    const queries = ["", "?underage", "?underage=1", "?underage=yes", "?underage=0", "?underage=false"];
    expect(queries.map((query) => options(query).underage)).toEqual([undefined, true, true, true, false, false]);
  });

  it("takes an age as a band or a number", () => {
    const ages = ["12", "13", "15", "16", "under_13"].map((age) => options(`?age=${age}`).age);
    expect(ages).toEqual(["under_13", "13_to_15", "13_to_15", "16_plus", "under_13"]);
  });

  it("refuses an age that it cannot read", () => {
    expect(readFlags(new URL("http://127.0.0.1/?age=under13")).fault).toContain("under_13, 13_to_15, 16_plus");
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

  it.each([
    ...["?under-age", "?underAge=1", "?underaged", "?undrage", "?is_underage", "?amp;underage", "?debug?underage"],
    ...["?zone=UTC?underage", "#underage", "#token=a.b.c&underage", "?communicationRestricted", "?restricted"],
    ...["?communications_restriced", "?multiplayer=0", "?under13", "?age=", "?age", "?age=undefined", "?age=-1"],
    ...["?age_band=under_13", "?userAge=9", "?age:9", "?age=30&age=", "?token=a.b.c", "#token="],
  ])("gives no chat for %s", (query) => {
    const restrictions = new Restrictions(memoryStorage());
    restrictions.give(options(query));
    expect(modeOf(restrictions.login).chat).toBe(false);
  });

  it("lets no misspelling lift anything, and leaves other names alone", () => {
    expect(options("?undrage=0").underage).toBeUndefined();
    expect(options("?page=2&agent=x&utm_source=y&language=en&usage&room=UTC:1-00ff").unsure).toBeUndefined();
  });

  it("takes a token from the fragment alone", () => {
    expect([options("#token=a.b.c").token, options("?token=a.b.c").token]).toEqual(["a.b.c", undefined]);
  });
});
