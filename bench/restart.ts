import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import type { Row } from "./row";
import { median, trials } from "./statistics";

async function secondsToServe(data: string, cwd = ".", env = {}): Promise<number> {
  const began = performance.now();
  // A group of its own, so that the signal reaches the server behind npm.
  const npm = spawn("npm", ["start", "--", "--port", "0", "--data", data], {
    detached: true,
    cwd,
    env: { ...process.env, ...env, DATABASE_URL: "" },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const closed = once(npm, "close");
  for await (const line of createInterface(npm.stdout)) {
    const url = /is serving (\S+)/.exec(line)?.[1];
    if (!url || !npm.pid) continue;
    const { ok } = await fetch(`${url}/s/need-help`);
    const seconds = (performance.now() - began) / 1000;
    process.kill(-npm.pid, "SIGTERM");
    npm.stdout.resume();
    await closed;
    if (ok) return seconds;
    break;
  }
  throw new Error("npm start did not serve the study");
}

export async function measureRestart(): Promise<Row[]> {
  const data = await mkdtemp(path.join(tmpdir(), "interject-"));
  const [, ...later] = await trials(4, () => secondsToServe(data)).finally(() =>
    rm(data, { recursive: true }),
  );
  const seconds = median(later);
  return [
    {
      what: "A second npm start → the study's page",
      figure: `${seconds.toFixed(1)} s`,
      target: "≤ 10 s",
      met: seconds <= 10,
    },
  ];
}

/** In a fresh clone of the last commit, with npm's cache empty. */
async function secondsToFirstStart(checkout: string): Promise<number> {
  const folder = await mkdtemp(path.join(tmpdir(), "interject-"));
  const clone = path.join(folder, "clone");
  execFileSync("git", ["clone", "--quiet", checkout, clone]);
  const env = { npm_config_cache: path.join(folder, "cache") };
  return secondsToServe(path.join(folder, "data"), clone, env).finally(() => rm(folder, { recursive: true }));
}

export async function measureFirstStart(): Promise<Row[]> {
  const seconds = await secondsToFirstStart(".");
  const other = process.env.BENCH_BESIDE ? await secondsToFirstStart(process.env.BENCH_BESIDE) : 0;
  return [
    {
      what: "The first npm start in a fresh clone → the study's page",
      figure: `${seconds.toFixed(0)} s; ${other ? `beside it ${other.toFixed(0)} s` : "set BENCH_BESIDE to compare"}`,
      target: "Half",
      met: seconds <= other / 2,
    },
  ];
}
