import { describe, expect, it } from "vitest";
import { memoryStorage } from "../../sdk/src/profile.js";
import { jwt } from "../../sdk/tests/scene.js";
import type { PageLogin } from "../src/options.js";
import { Restrictions, SIGNALS_KEY } from "../src/restrictions.js";

function device(storage = memoryStorage()) {
  return (login: PageLogin = {}) => {
    const tab = new Restrictions(storage);
    tab.give(login);
    return tab;
  };
}

describe("a device's restrictions", () => {
  it("each last until that very signal is given another value", () => {
    const open = device();
    open({ age: 14, underage: true, multiplayer_restricted: true });
    expect(open().login).toEqual({ age: "13_to_15", underage: true, multiplayer_restricted: true });
    expect(open({ age: 30, multiplayer_restricted: false }).login).toEqual({ age: "16_plus", underage: true });
    open({ underage: false });
    expect(open().login).toEqual({ age: "16_plus" });
  });

  it("are set by any token, and lifted only by one that the server took", () => {
    const open = device();
    const token = jwt({ sub: "kim" });
    open({ token }).learn({ underage: true }, false);
    open({ token }).learn({}, false);
    expect(open().login).toEqual({ underage: true });
    open({ token }).learn({}, true);
    expect(open().login).toEqual({});
  });

  it("reach a tab that is already open, which another tab never loosens", () => {
    const open = device();
    const first = open();
    open({ underage: true });
    expect([first.catchUp(), first.login]).toEqual([true, { underage: true }]);
    open({ underage: false });
    expect([first.catchUp(), first.login]).toEqual([false, { underage: true }]);
  });

  it("give no chat where they are damaged or can't be kept, unless a signal is stated", () => {
    const damaged = memoryStorage();
    damaged.setItem(SIGNALS_KEY, "{oops");
    const shut = { getItem: () => null, setItem: () => JSON.parse("") };
    for (const open of [device(damaged), device(shut)]) {
      expect([open().login, open({ age: 30 }).login]).toEqual([{ underage: true }, { age: "16_plus" }]);
    }
  });
});
