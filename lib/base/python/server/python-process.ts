import { type ChildProcess, spawn } from "node:child_process";
import { realpathSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { imageFor } from "../packages";
import type { Jobs, Reply, Request } from "./child/protocol";
import { CHILD, type Runtime } from "./runtime";

/** Low enough that the web server goes first, high enough that grading still moves on a busy machine. */
const NICENESS = 5;
/** A child reports between steps. This is for one that is stuck, not for slow code. */
const SILENCE_LIMIT_MS = 10 * 60_000;

/** Node's flags for a process that may read the given paths and nothing else. */
export function confinementFlags(readable: string[]): string[] {
  return [
    process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
    ...readable.map((allowed) => `--allow-fs-read=${allowed}`),
    "--disallow-code-generation-from-strings",
    "--max-old-space-size=512",
    // In kB, of the 8 MB that a main thread has. The grader must recurse at least as deep as any browser.
    "--stack-size=7000",
    "--expose-gc",
    "--no-warnings",
  ];
}

/** One confined child, which does one job at a time. */
export class PythonProcess {
  alive = true;
  readonly exited: Promise<void>;
  private readonly child: ChildProcess;
  private onReply: ((reply: Reply) => void) | undefined;
  private lastWords = "";

  constructor({ folder, built }: Runtime, packages: string[]) {
    const script = realpathSync(packagePath(CHILD));
    const runtime = realpathSync(folder) + path.sep;
    const flags = confinementFlags([script, `${runtime}*`]);
    this.child = spawn(
      process.execPath,
      [...flags, script, runtime, built.stdlib, built[imageFor(packages)], ...packages],
      {
        env: { TZ: "UTC" } as unknown as NodeJS.ProcessEnv,
        stdio: ["ignore", "ignore", "pipe", "ipc"],
        serialization: "advanced",
      },
    );
    this.child.stderr?.on("data", (bytes) => {
      this.lastWords = (this.lastWords + String(bytes)).slice(-1000);
    });
    this.child.on("message", (reply: Reply) => this.onReply?.(reply));
    this.exited = new Promise((resolve) => {
      const end = (cause: unknown): void => {
        this.alive = false;
        this.onReply?.({ type: "failed", message: `its process ended (${cause}). ${this.lastWords}`.trim() });
        resolve();
      };
      this.child.on("error", end).on("close", (status, signal) => end(signal ?? status));
    });
    if (this.child.pid) os.setPriority(this.child.pid, Math.min(os.getPriority() + NICENESS, 19));
  }

  /** Any failure ends the child, so that the next job starts on a sound one. */
  run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
  ): Promise<ReturnType<Jobs[Name]>> {
    return new Promise<unknown>((resolve, reject) => {
      const watchdog = setTimeout(() => void this.stop(), SILENCE_LIMIT_MS);
      this.onReply = (reply) => {
        if (reply.type === "working") return void watchdog.refresh();
        clearTimeout(watchdog);
        this.onReply = undefined;
        if (reply.type === "failed" || reply.spent) void this.stop();
        if (reply.type === "done") resolve(reply.output);
        else reject(new Error(`The grader failed: ${reply.message}`));
      };
      this.child.send({ name, input } satisfies Request, (error) => error && void this.stop());
    }) as Promise<ReturnType<Jobs[Name]>>;
  }

  stop(): Promise<void> {
    this.alive = false;
    this.child.kill("SIGKILL");
    return this.exited;
  }
}
