// One tab of a browser that Playwright can't drive. WebDriver and WebDriver BiDi both give this much.

import { expect } from "vitest";

export interface Driver {
  version: string;
  go(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** The value of an expression that gives a promise of a string. */
  evaluate(expression: string): Promise<string>;
  /** One input source, as both protocols describe it. */
  act(source: object): Promise<unknown>;
  /** A PNG, in base 64. */
  screenshot(): Promise<string>;
}

export const VIEW = { width: 640, height: 600 };
export const KEYS = { up: "\uE013", right: "\uE014", down: "\uE015" };

export class Tab {
  constructor(readonly driver: Driver) {}

  /** The function runs in the page, so it sees nothing of the test but `args`. Both ways go by JSON. */
  async run<Args extends unknown[], T>(action: (...args: Args) => T, ...args: Args): Promise<Awaited<T>> {
    const answer = await this.driver.evaluate(`(async () => (${action})(...${JSON.stringify(args)}))().then(
      (value) => JSON.stringify({ value }),
      (error) => JSON.stringify({ error: String(error) }))`);
    const { value, error } = JSON.parse(answer) as { value: Awaited<T>; error?: string };
    if (error) throw new Error(`In the page: ${error}`);
    return value;
  }

  soon<Args extends unknown[], T>(read: (...args: Args) => T, ...args: Args) {
    return expect.poll(() => this.run(read, ...args), { timeout: 30_000, interval: 50 });
  }

  async clickAt({ x, y }: { x: number; y: number }): Promise<void> {
    const move = { type: "pointerMove", x: Math.round(x), y: Math.round(y) };
    const press = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    await this.driver.act({ type: "pointer", id: "mouse", actions: [move, ...press] });
  }

  /** Waits until the first match with that text is at rest and uncovered, and clicks its middle. */
  async click(selector: string, text = ""): Promise<void> {
    const middle = async (selector: string, text: string) => {
      const target = [...document.querySelectorAll(selector)].find((found) => found.textContent.includes(text));
      if (!target) return "missing";
      target.scrollIntoView({ block: "nearest" });
      const before = target.getBoundingClientRect();
      for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
      const box = target.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      if (box.x !== before.x || box.y !== before.y) return "moving";
      return target.contains(document.elementFromPoint(x, y)) ? { x, y } : "covered";
    };
    let point: Awaited<ReturnType<typeof middle>> = "missing";
    const find = async () => (point = await this.run(middle, selector, text));
    await expect.poll(find, { timeout: 30_000, message: `${selector} ${text}` }).toHaveProperty("x");
    await this.clickAt(point as never);
  }

  async key(type: "keyDown" | "keyUp", value: string): Promise<void> {
    await this.driver.act({ type: "key", id: "keyboard", actions: [{ type, value }] });
  }
}
