// The game's back end.

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { accounts } from "./accounts.js";
import { catalogue } from "./catalogue.js";
import { cardPass, isFromPlaza, loginToken } from "./plaza.js";

/** @typedef {import("node:http").IncomingMessage} Request */
/** @typedef {(request: Request, query: URLSearchParams) => unknown} Route */

const BODY_BYTES_MAX = 1 << 20;
const FILES = { "index.html": "text/html", "game.js": "text/javascript", "game.css": "text/css" };

class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {number} status @param {string} message @returns {never} */
function refuse(status, message) {
  throw new Refusal(status, message);
}

/**
 * @param {{ server: string, tokenKey: string, webhookKey: string }} plaza
 * @returns {import("node:http").RequestListener}
 */
export function backEnd({ server, tokenKey, webhookKey }) {
  const sessions = new Map(accounts.map((account) => [String(randomUUID()), account]));
  /** @param {Request} request */
  const player = ({ headers }) => sessions.get(headers.authorization ?? "") ?? refuse(401, "Sign in first.");
  /** @param {URLSearchParams} query */
  const card = (query) => catalogue.find(({ item }) => item === query.get("item")) ?? refuse(404, "No such card.");
  /** A webhook may come more than once. */
  const delivered = new Set();

  /** @type {Record<string, Route>} */
  const routes = {
    "GET /api/start": () => ({
      server,
      catalogue: catalogue.map(({ item, name, kind, price }) => ({ item, name, kind, price })),
      // A real game would ask for a password before it gave out a session.
      sessions: [...sessions].map(([session, { label }]) => ({ session, label })),
    }),

    "GET /api/me": (request) => player(request),

    "POST /api/token"(request) {
      if (player(request).suspended) refuse(403, "This account is suspended.");
      return loginToken(player(request), tokenKey);
    },

    "POST /api/pass"(request, query) {
      if (!player(request).items.includes(card(query).item)) refuse(403, "That card is not yours.");
      return cardPass(player(request), card(query), tokenKey);
    },

    "POST /api/buy"(request, query) {
      const [account, { item, price }] = [player(request), card(query)];
      if (account.items.includes(item)) return account;
      if (account.coins < price) refuse(402, "You have too few coins.");
      account.coins -= price;
      account.items.push(item);
      return account;
    },

    async "POST /webhooks/plaza"(request) {
      if (!(Number(request.headers["content-length"]) <= BODY_BYTES_MAX)) refuse(413, "That is too long.");
      const body = await text(request);
      if (!isFromPlaza(request.headers, body, webhookKey)) refuse(401, "That is not the plaza's signature.");
      const { type, data } = JSON.parse(body);
      if (type !== "report.created" || delivered.has(data.id)) return null;
      delivered.add(data.id);
      console.log(`${data.reporter.handle} reported ${data.reported.handle} for ${data.reason}.`);
      return null;
    },
  };

  const files = new Map(catalogue.map(({ item, picture }) => [`/cards/${item}.svg`, ["image/svg+xml", picture]]));
  for (const [name, type] of Object.entries(FILES)) {
    const content = readFileSync(new URL(`../game/${name}`, import.meta.url), "utf8");
    files.set(`/${name.replace("index.html", "")}`, [`${type}; charset=utf-8`, content]);
  }

  return async (request, response) => {
    const [path, query] = `${request.url}`.split("?");
    const [type, content] = files.get(path) ?? ["application/json"];
    response.setHeader("content-type", type);
    if (content) return void response.end(content);
    try {
      const route = routes[`${request.method} ${path}`] ?? refuse(404, "Not found.");
      response.end(JSON.stringify(await route(request, new URLSearchParams(query))));
    } catch (error) {
      if (!(error instanceof Refusal)) console.error(error);
      const { status, message } = error instanceof Refusal ? error : { status: 500, message: "Something went wrong." };
      response.writeHead(status).end(JSON.stringify(message));
    }
  };
}
