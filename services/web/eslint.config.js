import js from "@eslint/js";
import ts from "typescript-eslint";

/** Text from a town's files or the server must never be parsed as markup. */
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

// TypeScript's `lib` keeps out the language's newer parts, but has one DOM for all years.
const message = "Safari 15.0 does not have it.";
const newGlobals = ["structuredClone", "BroadcastChannel", "requestIdleCallback", "reportError", "CompressionStream"];
const newProperties = [
  ...["timeout", "any"].map((property) => ({ object: "AbortSignal", property })),
  ...["canParse", "parse"].map((property) => ({ object: "URL", property })),
  ...[
    ...["randomUUID", "throwIfAborted", "showModal", "showPopover", "inert", "roundRect", "checkVisibility"],
    ...["requestSubmit", "userActivation", "wakeLock", "startViewTransition", "adoptedStyleSheets"],
  ].map((property) => ({ property })),
].map((rule) => ({ ...rule, message }));

export default ts.config(
  { ignores: ["**/dist", "**/node_modules"] },
  js.configs.recommended,
  ts.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: { process: "readonly", console: "readonly" } } },
  // The type checker knows which names exist.
  { files: ["example/**"], rules: { "no-undef": "off" } },
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }] } },
  {
    files: ["console/src/**", "example/game/**"],
    rules: { "no-restricted-properties": ["error", ...markup] },
  },
  {
    files: ["page/src/**", "sdk/src/**"],
    rules: {
      "no-restricted-globals": ["error", ...newGlobals.map((name) => ({ name, message }))],
      "no-restricted-properties": ["error", ...markup, ...newProperties],
    },
  },
);
