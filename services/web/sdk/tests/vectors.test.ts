import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Account } from "../src/account.js";
import { Acquaintance } from "../src/acquaintance.js";
import { BackOff } from "../src/back-off.js";
import { Clock } from "../src/clock.js";
import { decodeMessage, encodeMessage } from "../src/connection.js";
import { Emitter } from "../src/emitter.js";
import { apart, Grid } from "../src/grid.js";
import { modeOf } from "../src/mode.js";
import { Outbox } from "../src/outbox.js";
import { defaults } from "../src/platform.js";
import { Stage } from "../src/stage.js";
import { Track } from "../src/track.js";
import { jwt, TOWN } from "./scene.js";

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

describe("the shared mode vectors", () => {
  const { modes, tokens } = vectors("modes");

  it.each(modes)("give $signals its mode", ({ signals, mode }) => expect(modeOf(signals)).toEqual(mode));

  it.each(tokens)("read the claims $claims", ({ claims, signals, account }) => {
    const read = new Account({});
    read.adopt(jwt(claims));
    expect([read.signals, read.key ?? null]).toEqual([signals, account]);
  });
});

describe("the shared back-off vectors", () => {
  const { scripts, waking, tolerance } = vectors("back_off");

  it.each([...scripts, ...waking])("$name", ({ script }) => {
    const backOff = new BackOff();
    for (const { do: what, after, restarting, chance, wait } of script) {
      if (what === "woken") backOff.woken();
      else expect(Math.abs(backOff[what](restarting ? Infinity : after, chance) - wait)).toBeLessThan(tolerance);
    }
  });
});

describe("the shared path vectors", () => {
  it.each(vectors("paths").maps)("$name", ({ rows, ways }) => {
    for (const { from, to, ...expected } of ways) {
      const found = { end: from, straight: 0, diagonal: 0 };
      for (const [x, y] of new Grid(rows).path(from, to)) {
        const [lastX, lastY] = found.end;
        expect([apart(found.end, [x, y]), rows[y][x], rows[lastY][x], rows[y][lastX]]).toEqual([1, ".", ".", "."]);
        found[x === lastX || y === lastY ? "straight" : "diagonal"]++;
        found.end = [x, y];
      }
      expect(found, `${from} to ${to}`).toEqual(expected);
    }
  });
});

describe("the shared limit vectors", () => {
  it.each(vectors("limits").scripts)("$name", ({ script }) => {
    const sent: unknown[] = [];
    const outbox = new Outbox((message) => sent.push(message));
    for (const { do: what, at, message, goes, ...line } of script) {
      if (what === "answered") outbox.answered(line.what, at);
      else if (what === "refused") outbox.refused(line.what, line.reason, at);
      else if (what === "reconnected") outbox.settle(at);
      else if (message.t === "report") outbox.report(message.id, message.reason, at);
      else if (message.t === "enter") outbox.enter(message, at);
      else if (message.t === "face" || message.t === "hide") outbox.latest(message);
      else outbox.offer(message, at);
      outbox.flush(at);
      expect(sent.splice(0), `at ${at}`).toEqual(goes ? [message] : []);
    }
  });
});

describe("the shared talk vectors", () => {
  const { townspeople, lines, scripts } = vectors("talks");

  it.each(scripts)("$name", ({ profile, retired, script }) => {
    const account = new Account({});
    account.profile.update((own) => Object.assign(own, profile));
    const town = { ...TOWN, lines: lines.filter(({ id }) => !retired.includes(id)) };
    const events = new Emitter();
    const stage = new Stage(town, { kind: "you", id: "you", handle: "", figure: "" }, events);
    const platform = { ...defaults, random: () => 0 };
    const acquaintance = new Acquaintance(account, stage, platform, events);
    for (const { do: what, today, to, level, ...expected } of script) {
      platform.today = () => today;
      const person = townspeople.find(({ id }) => id === to);
      const talk = what === "talk" ? acquaintance.talk(person) : { unlocked: acquaintance.reachLevel(level) };
      const ids = { lines: talk.lines?.map(({ id }) => id), unlocked: talk.unlocked?.id ?? null };
      expect({ ...talk, ...ids }, today).toEqual(expected);
    }
  });
});
