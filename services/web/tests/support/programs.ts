import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(...names: string[]): string | undefined {
  const paths = (process.env.PATH ?? "").split(delimiter).flatMap((dir) => names.map((name) => join(dir, name)));
  return paths.find((path) => existsSync(path));
}

/** A program in a process group of its own, so that its children stop with it. */
export function startProgram(path: string, args: string[], env: Record<string, string> = {}) {
  const child = spawn(path, args, { env: { ...process.env, ...env }, detached: true });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text: Buffer) => (output += text.toString()));
  const running = (): boolean => child.exitCode === null && child.signalCode === null;
  const kill = (): void => void (running() && process.kill(-child.pid!, "SIGTERM"));
  process.once("exit", kill);
  return {
    /** Tries until there is a result, for as long as the program runs. */
    async until<T>(read: (output: string) => T | undefined | Promise<T | undefined>): Promise<T> {
      for (const deadline = Date.now() + 60_000; running() && Date.now() < deadline;) {
        const result = await read(output);
        if (result !== undefined) return result;
        await new Promise((done) => setTimeout(done, 50));
      }
      throw new Error(`${path} did not start:\n${output}`);
    },
    async stop(): Promise<void> {
      process.off("exit", kill);
      kill();
      if (running()) await once(child, "exit");
    },
  };
}

export type Cleanup = (step: () => unknown) => void;
