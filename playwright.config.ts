import { defineConfig } from "@playwright/test";
import { browserOptions } from "./scripts/browser";

export default defineConfig({
  testDir: "e2e",
  testIgnore: ["install/**", "firefox/**"],
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  // Generous, since Python starts in each page and a busy machine must not fail a test.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    // Emulating a GPU, and optimising Python's WebAssembly anew in each page, would take much of a test's time.
    launchOptions: browserOptions("--disable-gpu", "--js-flags=--liftoff-only"),
  },
});
