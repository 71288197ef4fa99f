// Runs the example game and a plaza for it: node services/web/example/start.js [FLAGS FOR plaza serve]

import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { backEnd } from "./back-end/routes.js";

// Your own would come from your secret store. The back end and the plaza both have the first two.
const keys = {
  PLAZA_TOKEN_KEY: randomBytes(32).toString("hex"),
  PLAZA_WEBHOOK_KEY: `whsec_${randomBytes(32).toString("base64")}`,
  PLAZA_ADMIN_KEY: randomBytes(32).toString("hex"),
};

const game = createServer().listen(Number(process.env.PORT ?? 8000), "127.0.0.1");
await once(game, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (game.address());
const home = `http://127.0.0.1:${port}`;

const data = mkdtempSync(join(tmpdir(), "plaza-example-"));
const manifest = fileURLToPath(new URL("../../../Cargo.toml", import.meta.url));
const { PLAZA_BIN } = process.env;
const [program, ...before] = PLAZA_BIN ? [PLAZA_BIN] : ["cargo", "run", "--release", "--manifest-path", manifest, "--"];
const flags = [
  ["--require-age"],
  ["--frame-ancestors", `${home},http://localhost:${port}`],
  ["--reports", "named"],
  ["--webhook-url", `${home}/webhooks/plaza`],
  ["--data-dir", data],
];
const plaza = spawn(program, [...before, "serve", ...flags.flat(), ...process.argv.slice(2)], {
  env: { ...process.env, ...keys },
  stdio: ["ignore", "pipe", "inherit"],
});
plaza.on("error", (error) => console.error(`Could not run ${program}: ${error.message}`));
plaza.on("close", (code) => {
  rmSync(data, { recursive: true });
  process.exit(code ?? 0);
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => plaza.kill());

createInterface({ input: plaza.stdout }).on("line", (line) => {
  const [, server, admin] = /open at (\S+) \(admin (\S+)\)/.exec(line) ?? [];
  if (!server) return;
  game.on("request", backEnd({ server, tokenKey: keys.PLAZA_TOKEN_KEY, webhookKey: keys.PLAZA_WEBHOOK_KEY }));
  console.log(`The game is at ${home}. Open it in two tabs to be two players.`);
  console.log(`Its staff act on reports at ${admin}/console, with the key ${keys.PLAZA_ADMIN_KEY}`);
});
