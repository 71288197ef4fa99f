// Node 20 has no WebSocket of its own.
import WebSocket from "ws";
import { defaults } from "./dist/platform.js";

defaults.WebSocket = WebSocket;

export * from "./dist/index.js";
