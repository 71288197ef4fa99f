import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** Serves one page from another site than the plaza's, so that the browser keeps a frame's storage apart. */
export async function site(html: () => string): Promise<string> {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(html()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://localhost:${(server.address() as AddressInfo).port}`;
}
