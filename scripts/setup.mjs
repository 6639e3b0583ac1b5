// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

process.chdir(path.dirname(import.meta.dirname));

/** @param {string} command @param {string[]} args @param {boolean} shell */
function run(command, args, shell = false) {
  // What set-up prints goes to stderr, so that `npm pack --json` and the like stay readable.
  const { status } = spawnSync(command, args, { stdio: ["ignore", 2, 2], shell });
  if (status !== 0) process.exit(status ?? 1);
}

const stamp = "node_modules/.interject-lock";
const lock = existsSync("package-lock.json")
  ? createHash("sha256").update(readFileSync("package-lock.json")).digest("hex")
  : "";
const installed =
  process.argv.includes("--installed") || (existsSync(stamp) && readFileSync(stamp, "utf8") === lock);
if (!installed) {
  console.error("Installing dependencies. This takes about a minute, and the build follows.");
  // No dependency needs its install script, and Prisma's would download an engine.
  run(
    "npm",
    ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"],
    process.platform === "win32",
  );
}
writeFileSync(stamp, lock);
run(process.execPath, ["--import", "tsx", "scripts/build.ts", ...process.argv.slice(2)]);
