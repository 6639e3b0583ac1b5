import { defineConfig } from "@playwright/test";

/** An ordinary Firefox, driven over WebDriver BiDi. */
export default defineConfig({
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  outputDir: "../../test-results",
  use: {
    browserName: "firefox",
    channel: "moz-firefox",
    viewport: { width: 1280, height: 720 },
    actionTimeout: 60_000,
    launchOptions: { executablePath: process.env.FIREFOX_PATH ?? "/usr/bin/firefox-esr" },
  },
});
