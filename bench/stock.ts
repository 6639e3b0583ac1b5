import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { readRuntime } from "@/lib/base/python/server/runtime";
import { median, trials } from "./statistics";

const SCRIPT = `
  const began = performance.now();
  const { loadPyodide } = await import("pyodide");
  const python = await loadPyodide({ packageCacheDir: process.argv[1] });
  await python.loadPackage("numpy", { messageCallback() {} });
  python.runPython("import numpy");
  console.log(performance.now() - began);`;

/** The yardstick for Python's start: plain Pyodide loading and importing numpy in Node. */
export async function stockPyodideMs(): Promise<number> {
  const args = ["--input-type=module", "-e", SCRIPT, readRuntime().folder];
  return median(
    await trials(5, async () => Number((await promisify(execFile)(process.execPath, args)).stdout)),
  );
}
