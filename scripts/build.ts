import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { compressFolder } from "./build/compress";
import { buildMonaco } from "./build/monaco";
import { buildPython } from "./build/python";
import { runTool } from "./run";

const SOURCES = [
  "app",
  "components",
  "lib",
  "prisma",
  "scripts",
  "tasks",
  "next.config.mjs",
  "package.json",
  "package-lock.json",
];
const NOT_SOURCE = /\.test\.tsx?$|\.fixture\.ts$|[\\/](generated|fixtures|__pycache__)[\\/]/;
const OUTPUTS = [".next/BUILD_ID", "public/vendor", "lib/base/db/generated"];
const STAMP = "dist/sources.sha256";

function fingerprint(): string {
  const files = SOURCES.filter(existsSync).flatMap((source) =>
    statSync(source).isFile()
      ? [source]
      : readdirSync(source, { recursive: true, encoding: "utf8" }).map((name) => path.join(source, name)),
  );
  const hash = createHash("sha256");
  for (const file of files.sort()) {
    if (!NOT_SOURCE.test(file) && statSync(file).isFile()) hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

async function buildCommandLine(): Promise<void> {
  rmSync("dist/cli", { recursive: true, force: true });
  await build({
    entryPoints: ["lib/startup/cli/main.ts"],
    outdir: "dist/cli",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    jsx: "automatic",
    logLevel: "warning",
  });
}

const sources = fingerprint();
if (![STAMP, ...OUTPUTS].every(existsSync) || readFileSync(STAMP, "utf8") !== sources) {
  console.error("Building Interject. This takes a minute or two, and only after a change.");
  rmSync(STAMP, { force: true });
  // Generating needs no schema engine, but Prisma downloads one unless this names an executable.
  runTool("prisma/build/index.js", ["generate", "--no-hints"], {
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  });
  await Promise.all([buildPython(), buildMonaco(), buildCommandLine()]);
  await compressFolder("public/vendor");
  if (!process.argv.includes("--no-web")) {
    // Turbopack's output relies on symbolic links, which a packed tarball loses.
    runTool("next/dist/bin/next", ["build", "--webpack"]);
    await compressFolder(".next/static");
    writeFileSync(STAMP, sources);
  }
}
