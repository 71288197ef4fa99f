// The real server, on free loopback ports, serving a fresh build of the page.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import WebSocket from "ws";
import { connect, type Options, type Plaza } from "../../sdk/src/index.js";

export const WEB = fileURLToPath(new URL("../..", import.meta.url));
export const ROOT = join(WEB, "../..");
/** A weekday in no routine's list of dates. */
export const NOON = "2031-05-14T12:00:00Z";
export const NIGHT = "2031-05-14T23:00:00Z";

export function binary(): string {
  const path = process.env.PLAZA_BIN;
  if (!path) throw new Error("Set PLAZA_BIN to the plaza binary, such as target/debug/plaza.");
  return path;
}

export const scratch = (): string => mkdtempSync(join(tmpdir(), "plaza-web-"));

export class Server {
  url = "";
  admin = "";
  log = "";
  #child: ChildProcess | undefined;
  readonly #page = scratch();
  readonly #data = scratch();
  readonly #bots: Plaza[] = [];

  /** `prelude` is put at the top of each of the page's scripts. */
  static async start(
    flags: Record<string, string> = {},
    env: Record<string, string> = {},
    prelude = "",
  ): Promise<Server> {
    const server = new Server();
    execFileSync(process.execPath, [join(WEB, "build.mjs"), server.#page]);
    for (const name of readdirSync(server.#page).filter((name) => prelude && name.endsWith(".js"))) {
      const script = join(server.#page, name);
      writeFileSync(script, `${prelude};\n${readFileSync(script, "utf8")}`);
    }
    await server.run(flags, env);
    return server;
  }

  /** After `halt`, it comes back at the same address. A flag that takes no value is given an empty one. */
  async run(flags: Record<string, string> = {}, env: Record<string, string> = {}): Promise<void> {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const all = { listen, "admin-listen": "127.0.0.1:0", page: this.#page, zones: "UTC", "start-at": NOON, ...flags };
    const args = Object.entries(all).flatMap(([name, value]) => (value ? [`--${name}`, value] : [`--${name}`]));
    const child = (this.#child = spawn(binary(), ["serve", ...args], {
      env: { PLAZA_SECRET: "a secret for tests and for nothing else", PLAZA_DATA_DIR: this.#data, ...env },
    }));
    child.stderr.on("data", (text: Buffer) => (this.log += text.toString()));
    await once(child, "spawn");
    for await (const line of createInterface({ input: child.stdout })) {
      const found = /open at (\S+) \(admin (\S+)\)/.exec(line);
      if (!found) continue;
      [, this.url, this.admin] = found;
      child.stdout.resume();
      return;
    }
    throw new Error(`The server did not start:\n${this.log}`);
  }

  async halt(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (!child || child.exitCode !== null) return;
    child.kill(signal);
    await once(child, "exit");
  }

  /** Another collector, by way of the SDK. Unless told otherwise, they are too young to leave an echo. */
  async bot(options: Options = {}): Promise<Plaza> {
    const bot = await connect(this.url, { age: "13_to_15", platform: { WebSocket }, ...options });
    this.#bots.push(bot);
    return bot;
  }

  async stop(): Promise<void> {
    for (const bot of this.#bots) bot.close();
    await this.halt("SIGKILL");
    for (const folder of [this.#page, this.#data]) rmSync(folder, { recursive: true, force: true });
  }
}
