import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{app,components,lib}/**/*.test.{ts,tsx}"],
    // Some tests start Postgres or Python, which takes seconds on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    // Loading Prisma and the routes anew for each file would take longer than most files' tests.
    isolate: false,
    setupFiles: ["lib/base/shared/after-each-file.fixture.ts"],
  },
});
