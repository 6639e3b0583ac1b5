import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { type BuildOptions, build } from "esbuild";
import { unzipSync, zipSync } from "fflate";
import { type BuiltFiles, IMAGES } from "@/lib/base/python/packages";
import { distribution, installPackages, writeWhole } from "@/lib/base/python/server/install-packages";
import { CHILD, MANIFEST, readCatalogue } from "@/lib/base/python/server/runtime";
import { messageOf } from "@/lib/base/shared/errors";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { loadTask } from "@/lib/definitions/tasks/server/read-task-folder";
import { installPytest } from "./pytest";

const PYODIDE = packagePath("node_modules/pyodide");
const CORE_FILES = ["pyodide.asm.wasm", "pyodide-lock.json"];
/** Pyodide's npm package has no wheels. This one carries a few, which we check against Pyodide's own list. */
const BUNDLED_WHEELS = packagePath("node_modules/@galaxyproject/vintent/static/pyodide");
const BUNDLED_PACKAGES = ["numpy", "pandas"];
const VENDOR = "public/vendor";

/** Puts Pyodide, its packages, the browser's workers and the grader's child in place. */
export async function buildPython(): Promise<{ workerUrl: string }> {
  const { version } = JSON.parse(await readFile(path.join(PYODIDE, "package.json"), "utf8"));
  const pyodideFolder = `pyodide-${version}-${digest(await readFile(path.join(PYODIDE, "pyodide-lock.json")))}`;
  const folder = `${VENDOR}/${pyodideFolder}`;
  await installPyodide(packagePath(folder), version);
  const built = await saveImages(packagePath(folder), await installPytest(packagePath(folder)));

  const [launcher, python, child] = await Promise.all([
    bundle("lib/base/python/browser/worker/launcher.ts", {
      format: "esm",
      minify: true,
      define: { PYODIDE_FOLDER: JSON.stringify(pyodideFolder), BUILT_FILES: JSON.stringify(built) },
    }),
    bundle("lib/base/python/browser/worker/python.ts", {
      format: "iife",
      minifyWhitespace: true,
      external: ["node:*", "fs", "path", "crypto", "child_process", "ws"],
    }),
    bundle("lib/base/python/server/child/main.ts", {
      platform: "node",
      minifyWhitespace: true,
      external: ["ws"],
    }),
  ]);
  const workerFolder = `python-${digest(launcher + python)}`;
  const workerUrl = `/vendor/${workerFolder}/worker.js`;
  await update(`${VENDOR}/${workerFolder}/python.js`, python);
  await update(`${VENDOR}/${workerFolder}/worker.js`, launcher);
  await update(CHILD, child);
  await update(MANIFEST, JSON.stringify({ pyodideVersion: version, folder, workerUrl, built }));

  for (const name of await readdir(packagePath(VENDOR))) {
    if (/^(python|pyodide)-/.test(name) && name !== workerFolder && name !== pyodideFolder) {
      await rm(packagePath(VENDOR, name), { recursive: true, force: true });
    }
  }
  return { workerUrl };
}

async function installPyodide(folder: string, version: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const name of CORE_FILES.filter((file) => !existsSync(path.join(folder, file)))) {
    await writeWhole(path.join(folder, name), await readFile(path.join(PYODIDE, name)));
  }
  const runtime = { folder, catalogue: readCatalogue(folder) };
  await installPackages(runtime, BUNDLED_PACKAGES, ({ file }) => readFile(path.join(BUNDLED_WHEELS, file)));

  // One unfinished task must not keep the server from starting. Checking or grading it says what is wrong.
  for (const entry of await readdir(packagePath("tasks"), { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    await loadTask(packagePath("tasks", entry.name))
      .then((task) => installPackages(runtime, task.packages, distribution(version)))
      .catch((error) => console.error(`Task ${entry.name}: ${messageOf(error)}`));
  }
}

/** Starts Python with and without numpy and pytest, and saves each as an image. */
async function saveImages(folder: string, pytest: string | null): Promise<BuiltFiles> {
  const script = await bundle("scripts/build/save-image.ts", {
    platform: "node",
    minifyWhitespace: true,
    external: ["ws"],
  });
  const suffix = `${digest(script + pytest)}.image`;
  const built = Object.fromEntries(
    ["stdlib", ...IMAGES].map((name) => [name, `${name}-${suffix}`]),
  ) as BuiltFiles;
  const wheels = { numpy: readCatalogue(folder).packages.numpy?.file_name ?? "", pytest: pytest ?? "" };
  const images = IMAGES.filter((name) => pytest !== null || !name.includes("pytest"));
  if (images.every((name) => existsSync(path.join(folder, built[name])))) return built;

  for (const name of await readdir(folder))
    if (/\.image\b|^python_stdlib/.test(name)) await rm(path.join(folder, name));
  // Stored without compression, so that imports need not inflate it and Brotli can make it smaller.
  const stdlib = unzipSync(await readFile(path.join(PYODIDE, "python_stdlib.zip")));
  await writeWhole(path.join(folder, built.stdlib), zipSync(stdlib, { level: 0, mtime: "2000-01-01T00:00" }));
  const program = packagePath("node_modules/.cache/save-image.cjs");
  await update(path.relative(packagePath(), program), script);
  await Promise.all(
    images.map(async (name) => {
      const out = path.join(folder, built[name]);
      const own = Object.entries(wheels).flatMap(([part, file]) => (name.includes(part) ? file : []));
      const args = [program, folder + path.sep, built.stdlib, `${out}.part`, ...own];
      await promisify(execFile)(process.execPath, args, {
        env: { TZ: "UTC" } as unknown as NodeJS.ProcessEnv,
      });
      await rename(`${out}.part`, out);
    }),
  );
  return built;
}

async function bundle(entry: string, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    ...options,
    absWorkingDir: packagePath(),
    entryPoints: [entry],
    bundle: true,
    write: false,
    target: "es2022",
    loader: { ".py": "text" },
    logLevel: "error",
  });
  return outputFiles.map((file) => file.text).join("");
}

/** Leaves a file alone when it is current, so that its date stays too. */
async function update(name: string, text: string): Promise<void> {
  const file = packagePath(name);
  if ((await readFile(file, "utf8").catch(() => null)) === text) return;
  await mkdir(path.dirname(file), { recursive: true });
  await writeWhole(file, text);
}

function digest(contents: Uint8Array | string): string {
  return createHash("sha256").update(contents).digest("hex").slice(0, 10);
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  buildPython().then(({ workerUrl }) => console.log(workerUrl));
}
