import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Output } from "../../src/sound/output";

vi.mock("../../src/sound/synth", () => ({
  Synth: class {
    hush = vi.fn();
  },
}));

/** As on iOS, where a call interrupts a context, and `resume` is refused until it is over. */
class PhoneContext extends EventTarget {
  static made: PhoneContext[] = [];
  state = "suspended";
  inCall = false;

  constructor() {
    super();
    PhoneContext.made.push(this);
  }

  become(state: string): void {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("statechange"));
  }

  resume = (): Promise<void> => (this.inCall ? Promise.reject() : Promise.resolve().then(() => this.become("running")));
  suspend = (): Promise<void> => Promise.resolve().then(() => this.become("suspended"));
}

const listeners = new Map<string, (event: { isTrusted: boolean }) => void>();
const addEventListener = listeners.set.bind(listeners);
const tab = { hidden: false, addEventListener };
const states = (): string[] => PhoneContext.made.map(({ state }) => state);

async function fire(name: string, isTrusted = true): Promise<void> {
  listeners.get(name)?.({ isTrusted });
  await vi.runAllTimersAsync();
}

function wanted(): Output {
  const output = new Output();
  output.want(true);
  return output;
}

beforeEach(() => {
  PhoneContext.made = [];
  tab.hidden = false;
  vi.useFakeTimers();
  vi.stubGlobal("AudioContext", PhoneContext).stubGlobal("document", tab);
  vi.stubGlobal("addEventListener", addEventListener);
});
afterEach(() => void vi.useRealTimers().unstubAllGlobals());

it("no context is made before the player's own gesture, or while sound is off", async () => {
  const output = wanted();
  await fire("focus");
  await fire("click", false);
  output.want(false);
  await fire("touchend");
  expect(states()).toEqual([]);
  output.want(true);
  await vi.runAllTimersAsync();
  expect(states()).toEqual(["running"]);
});

it("a hidden tab is silent at once, and sounds again when it is back", async () => {
  const output = wanted();
  await fire("keydown");
  tab.hidden = true;
  expect(output.synth).toBeUndefined();
  await fire("visibilitychange");
  expect(states()).toEqual(["suspended"]);
  tab.hidden = false;
  await fire("visibilitychange");
  expect(states()).toEqual(["running"]);
});

it("an interruption drops what was sounding, and the next touch after it resumes", async () => {
  const output = wanted();
  await fire("touchend");
  const [{ synth }, context] = [output, PhoneContext.made[0]];
  context.inCall = true;
  context.become("interrupted");
  await fire("touchend");
  expect(output.synth).toBeUndefined();
  expect(synth?.hush).toHaveBeenCalled();
  context.inCall = false;
  await fire("touchend");
  expect(states()).toEqual(["running"]);
});

it("a switch that is flicked off and on stays on", async () => {
  const output = wanted();
  await fire("click");
  output.want(false);
  output.want(true);
  await vi.runAllTimersAsync();
  expect(states()).toEqual(["running"]);
});

it("a browser without Web Audio is silent", async () => {
  vi.stubGlobal("AudioContext", undefined);
  const output = wanted();
  await fire("click");
  expect(output.synth).toBeUndefined();
});
