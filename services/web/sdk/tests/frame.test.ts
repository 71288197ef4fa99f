import { afterEach, expect, it, vi } from "vitest";
import { PageFrame } from "../src/embed/frame.js";
import { pass, useTurnedClock } from "./scene.js";

useTurnedClock();
afterEach(() => void vi.unstubAllGlobals());

it("a frame whose page has not started is loaded again when the network or the tab comes back", async () => {
  const window = new EventTarget();
  const load = vi.fn();
  const frame = { style: {}, contentWindow: {}, addEventListener() {} };
  const document = { hidden: true, createElement: () => Object.defineProperty(frame, "src", { set: load }) };
  vi.stubGlobal("document", document);
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  new PageFrame({ append() {} }, "http://127.0.0.1:1", { started() {}, message() {}, failed() {} });
  const loadsAfter = async (type: string, fields = {}) => {
    window.dispatchEvent(Object.assign(new Event(type), fields));
    await pass(1_000);
    return load.mock.calls.length;
  };

  expect(await loadsAfter("visibilitychange")).toBe(1);
  document.hidden = false;
  expect([await loadsAfter("visibilitychange"), await loadsAfter("online")]).toEqual([2, 3]);
  await loadsAfter("message", {
    origin: "http://127.0.0.1:1",
    source: frame.contentWindow,
    data: { method: "settings" },
  });
  expect(await loadsAfter("online")).toBe(3);
});
