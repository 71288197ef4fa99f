import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Each browser test runs Chromium, a server and some bots.
    maxWorkers: 2,
    projects: [
      { test: { name: "unit", include: ["{sdk,page,console,forge}/**/*.test.ts"], testTimeout: 60_000 } },
      { test: { name: "browser", include: ["tests/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 120_000 } },
    ],
  },
});
