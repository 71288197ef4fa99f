import { createHmac } from "node:crypto";

export const TOKEN_KEY = "a token key for tests and for nothing else";
export const TOKENS = { PLAZA_TOKEN_KEY: TOKEN_KEY };

/** A login token or a pass. It lasts for years, since the tests' server is set to a date of its own. */
export function sign(claims: object, key = TOKEN_KEY): string {
  const parts = [{ alg: "HS256" }, { exp: 4_000_000_000, ...claims }];
  const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${text}.${createHmac("sha256", key).update(text).digest("base64url")}`;
}
