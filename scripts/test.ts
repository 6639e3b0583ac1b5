import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findBrowser } from "./browser";
import { runTool } from "./run";

const PLAYWRIGHT = "@playwright/test/cli.js";

async function installBrowser(): Promise<void> {
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    console.error("No Chrome or Chromium was found. Installing Debian's chromium package.");
    execFileSync("apt-get", ["update", "-qq"], { stdio: "inherit" });
    execFileSync("apt-get", ["install", "-y", "-qq", "chromium"], { stdio: "inherit" });
  } else {
    console.error("No Chrome or Chromium was found. Downloading Playwright's.");
    await runTool(PLAYWRIGHT, ["install", "--no-shell", "chromium"]);
  }
}

if (!findBrowser()) await installBrowser();
if (!process.env.TEST_DATABASE_URL) {
  console.error(
    "Testing on the embedded database. Set TEST_DATABASE_URL to add the tests that need a Postgres server.",
  );
}
await runTool("vitest/vitest.mjs", ["run"], {
  env: process.argv.includes("--full") ? { FULL_TESTS: "1" } : {},
});
await runTool(PLAYWRIGHT, ["test"]);
