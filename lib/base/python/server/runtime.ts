import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { AppError } from "@/lib/base/shared/errors";
import { packagePath } from "@/lib/base/shared/server/package-path";
import {
  type BuiltFiles,
  type Catalogue,
  IMAGES,
  imageFor,
  notInstalled,
  PYTEST,
  wheelsFor,
} from "../packages";

export const MANIFEST = "dist/grader/manifest.json";
export const CHILD = "dist/grader/child.cjs";

const manifestSchema = z.object({
  pyodideVersion: z.string(),
  folder: z.string(),
  workerUrl: z.string(),
  built: z.record(z.enum(["stdlib", ...IMAGES]), z.string()),
});

/** The Pyodide that the build put in place, for both browsers and the grader. */
export interface Runtime {
  pyodideVersion: string;
  folder: string;
  workerUrl: string;
  built: BuiltFiles;
  catalogue: Catalogue;
}

export function readRuntime(): Runtime {
  if (!existsSync(packagePath(MANIFEST))) {
    throw new AppError("unavailable", 'Python has not been built. Run "npm run build".');
  }
  const manifest = manifestSchema.parse(JSON.parse(readFileSync(packagePath(MANIFEST), "utf8")));
  const folder = packagePath(manifest.folder);
  return { ...manifest, folder, catalogue: readCatalogue(folder) };
}

export function readCatalogue(folder: string): Catalogue {
  return JSON.parse(readFileSync(path.join(folder, "pyodide-lock.json"), "utf8"));
}

export function requireInstalled(runtime: Runtime, packages: readonly string[]): void {
  if (packages.includes(PYTEST) && !existsSync(path.join(runtime.folder, runtime.built[imageFor(packages)])))
    throw notInstalled(PYTEST);
  for (const name of packages) {
    const wheels = wheelsFor(runtime.catalogue, [name]);
    if (wheels.some(({ file }) => !existsSync(path.join(runtime.folder, file)))) throw notInstalled(name);
  }
}
