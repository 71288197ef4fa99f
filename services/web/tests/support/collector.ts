// A collector for the Swift package's tests to meet. Each line of input is `[name, ...arguments]`, for one of `Plaza`'s
// calls or properties or for `heard`, and each line of output is one's result.

import { createInterface } from "node:readline";
import WebSocket from "ws";
import { connect } from "../../sdk/src/index.js";

const plaza = await connect(process.argv[2], { zone: "UTC", platform: { WebSocket } });
const heard: string[] = [];
plaza.on("said", ({ who, line }) => heard.push(`${who.id} ${line.id}`));
plaza.on("status", (status) => heard.push(status));

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  const member = name === "heard" ? heard : plaza[name];
  console.log(JSON.stringify((await (typeof member === "function" ? member.apply(plaza, given) : member)) ?? null));
}
plaza.close();
