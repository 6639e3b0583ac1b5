import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import { type Wheel, wheelsFor } from "../packages";
import type { Runtime } from "./runtime";

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

export type WheelSource = (wheel: Wheel) => Promise<Uint8Array>;

/** Adds packages and their dependencies to the runtime, and returns the names of those that were new. */
export async function installPackages(
  runtime: Pick<Runtime, "folder" | "catalogue">,
  packages: readonly string[],
  source: WheelSource,
): Promise<string[]> {
  const missing = wheelsFor(runtime.catalogue, packages).filter(
    ({ file }) => !existsSync(path.join(runtime.folder, file)),
  );
  for (const wheel of missing) {
    const bytes = await source(wheel);
    if (createHash("sha256").update(bytes).digest("hex") !== wheel.sha256) {
      throw new AppError(
        "invalid",
        `${wheel.file} does not match Pyodide's checksum, and was not installed.`,
      );
    }
    await writeWhole(path.join(runtime.folder, wheel.file), bytes);
  }
  return missing.map(({ name }) => name);
}

/** Pyodide's official distribution, or the mirror of it that INTERJECT_PYODIDE_URL names. */
export function distribution(pyodideVersion: string): WheelSource {
  const base =
    process.env.INTERJECT_PYODIDE_URL || `https://cdn.jsdelivr.net/pyodide/v${pyodideVersion}/full`;
  return async ({ file }) => {
    const url = `${base.replace(/\/$/, "")}/${file}`;
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
      if (!response.ok) throw new Error(`status ${response.status}`);
      return new Uint8Array(await response.arrayBuffer());
    } catch (error) {
      throw new AppError(
        "unavailable",
        `Could not download ${url} (${messageOf(error)}). On a closed network, set INTERJECT_PYODIDE_URL to a mirror.`,
      );
    }
  };
}

/** A reader sees the whole file or none of it. */
export async function writeWhole(file: string, contents: Uint8Array | string): Promise<void> {
  const draft = `${file}.${randomUUID()}.part`;
  await writeFile(draft, contents);
  await rename(draft, file);
}
