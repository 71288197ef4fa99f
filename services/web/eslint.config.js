import js from "@eslint/js";
import ts from "typescript-eslint";

export default ts.config(
  { ignores: ["**/dist", "**/node_modules"] },
  js.configs.recommended,
  ts.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: { process: "readonly", console: "readonly" } } },
  // The type checker knows which names exist.
  { files: ["example/**"], rules: { "no-undef": "off" } },
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }] } },
  {
    // Text from a town's files or the server must never be parsed as markup.
    files: ["console/src/**", "page/src/**", "example/game/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
);
