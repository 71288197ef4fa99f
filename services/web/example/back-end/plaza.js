// All that a back end does for Plaza: it signs tokens and passes, and checks webhooks. Any JWT library and any
// Standard Webhooks library would do the same.

import { createHmac, timingSafeEqual } from "node:crypto";

const VALID_SECS = 60;
const WEBHOOK_AGE_SECS_MAX = 300;

/** @param {object} claims @param {string} key */
function sign(claims, key) {
  const exp = Math.floor(Date.now() / 1000) + VALID_SECS;
  const parts = [{ alg: "HS256" }, { ...claims, exp }];
  const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${text}.${createHmac("sha256", key).update(text).digest("base64url")}`;
}

/** Says who is playing, and what they may do. @param {import("./accounts.js").Account} account @param {string} key */
export function loginToken({ id, age, parental }, key) {
  return sign({ sub: id, age, ...parental }, key);
}

/**
 * Says that this account owns this card.
 * @param {import("./accounts.js").Account} account @param {import("./catalogue.js").Card} card @param {string} key
 */
export function cardPass({ id }, { kind, item }, key) {
  return sign({ sub: id, use: "card", card: kind, item }, key);
}

/** @param {import("node:http").IncomingHttpHeaders} headers @param {string} body @param {string} key */
export function isFromPlaza(headers, body, key) {
  const { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signatures } = headers;
  const mac = createHmac("sha256", Buffer.from(key.replace("whsec_", ""), "base64"));
  const expected = Buffer.from(`v1,${mac.update(`${id}.${timestamp}.${body}`).digest("base64")}`);
  const given = `${signatures}`.split(" ").map((signature) => Buffer.from(signature));
  const fresh = Math.abs(Date.now() / 1000 - Number(timestamp)) < WEBHOOK_AGE_SECS_MAX;
  return (
    fresh && given.some((signature) => signature.length === expected.length && timingSafeEqual(signature, expected))
  );
}
