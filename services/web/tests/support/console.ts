// The operator's side: a moderated server, the console, and a whole cluster.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { BrowserContext, Page } from "playwright-core";
import { binary, ROOT } from "./server.js";

export const ADMIN_KEY = "an admin key for tests and for nothing else";
export const MODERATED = { PLAZA_ADMIN_KEY: ADMIN_KEY, PLAZA_REPORTS: "named" };

export async function signIn(device: BrowserContext, admin: string): Promise<Page> {
  const page = await device.newPage();
  await page.goto(`${admin}/console`);
  await page.getByLabel("Admin key").fill(ADMIN_KEY);
  await page.keyboard.press("Enter");
  await heading(page, "Queue").waitFor();
  return page;
}

export const heading = (page: Page, name: string) => page.getByRole("heading", { level: 1, name, exact: true });

export async function operate(admin: string, route: string, body?: object) {
  const [method, path] = route.split(" ");
  const headers = { authorization: `Bearer ${ADMIN_KEY}` };
  const answer = await fetch(admin + path, { method, headers, body: body && JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${route}: ${await answer.text()}`);
  return answer.status === 204 ? undefined : answer.json();
}

/** Redis, nodes and two gateways, from deploy/local-cluster. */
export async function cluster(env: Record<string, string>) {
  const script = spawn(join(ROOT, "deploy/local-cluster"), ["--port", "0"], {
    env: { PATH: process.env.PATH, PLAZA_BIN: binary(), ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(script, "exit");
  const gateways: { url: string; admin: string }[] = [];
  for await (const line of createInterface({ input: script.stdout })) {
    const [name, , url, admin] = line.split(/ +/);
    if (name.startsWith("gateway-")) gateways.push({ url, admin });
    if (gateways.length < 2) continue;
    script.stdout.resume();
    return { gateways, stop: async () => void (script.kill(), await ended) };
  }
  throw new Error("The cluster did not start.");
}
