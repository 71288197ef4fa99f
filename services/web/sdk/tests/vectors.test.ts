import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Clock } from "../src/clock.js";
import { decodeMessage, encodeMessage } from "../src/connection.js";
import { Track } from "../src/track.js";

const vectors = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../../../shared/protocol/vectors/${name}.json`, import.meta.url), "utf8"));

describe("the shared presence vectors", () => {
  const { clock, buffer, tolerance } = vectors("presence");

  for (const { name, script } of clock) {
    it(name, () => {
      const estimate = new Clock();
      for (const line of script) {
        if (line.do === "observe") estimate.observe(line.clock, line.local);
        else expect(Math.abs(estimate.at(line.local) - line.clock), `at ${line.local}`).toBeLessThan(tolerance);
      }
    });
  }

  for (const { name, start, script } of buffer) {
    it(name, () => {
      const track = new Track(start, "down");
      for (const line of script) {
        if (line.do === "step") {
          track.step(line.to, line.run, line.at, line.drawn);
        } else {
          const { x, y } = track.at(line.drawn);
          expect(Math.hypot(x - line.x, y - line.y), `at ${line.drawn}: ${x}, ${y}`).toBeLessThan(tolerance);
        }
      }
    });
  }
});

describe("the shared message vectors", () => {
  const { from_client, to_client } = vectors("messages");

  it("are what the SDK writes, byte for byte", () => {
    expect(from_client.length).toBeGreaterThan(9);
    for (const { name, json, hex } of from_client)
      expect(Buffer.from(encodeMessage(json)).toString("hex"), name).toBe(hex);
  });

  it("are read as their JSON", () => {
    expect(to_client.length).toBeGreaterThan(20);
    for (const { name, json, hex } of to_client) expect(decodeMessage(Buffer.from(hex, "hex")), name).toEqual(json);
  });
});
